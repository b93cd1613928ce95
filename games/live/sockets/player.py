"""The table socket. It parses, and hands every command to the writer."""

import time

from django.conf import settings
from django.utils import timezone

from core.refusals import Refusal
from games.engine.game import AnyGame, Json
from games.live.dealing.seats import RELOAD_GRACE
from games.live.protocol.reading import SYNC, read_command
from games.live.sockets.admission import Applicant, look_up
from games.live.sockets.base import BaseConsumer
from games.live.sockets.hub import hub
from games.live.sockets.look_ups import LookUps
from games.live.sockets.relay import TOO_MANY, Socket
from games.live.writer.jobs import Attend, Look, Order, guest_of

_admissions = LookUps(look_up)


class PlayerConsumer(BaseConsumer):
    socket: Socket | None = None
    game: AnyGame

    async def connect(self) -> None:
        session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        applicant = Applicant(session_key, self.scope["url_route"]["kwargs"]["slug"])
        if not (session_key.isalnum() and (admission := await _admissions.find(applicant))):
            await self.close()
            return
        login, table_id, self.game, hub.rate_limits.commands_per_second = admission
        hub.attach()
        await self.accept()
        socket = Socket(login, table_id, self.transport, self.language)
        try:
            hub.rate_limits.open(socket)
        except Refusal as refusal:  # after accepting, since a refused handshake has no words
            self.refuse(None, refusal)
            self.transport.close(TOO_MANY)
            return
        self.socket, self.plays = socket, True
        hub.submit(Look(table_id, socket))
        await socket.in_step.wait()  # the snapshot goes before any answer

    def hear(self, text: str | None) -> None:
        if self.socket:
            self.socket.heard_at = time.monotonic()
            super().hear(text)

    def answer(self, fields: Json) -> None:
        socket = self.socket
        assert socket
        hub.rate_limits.count_command(socket.login.player_id)
        if fields.get("type") != SYNC:
            command = read_command(fields, self.game)
            hub.submit(Order(socket.table_id, socket, command))
        elif socket.in_step.is_set():
            socket.in_step.clear()
            hub.submit(Look(socket.table_id, socket))

    def hang_up(self) -> None:
        if socket := self.socket:
            hub.rate_limits.close(socket)
            hub.relay.remove(socket)
            guest = guest_of(socket)
            if not hub.relay.sockets_of(guest.id, socket.table_id):
                hub.submit(Attend(socket.table_id, {guest: timezone.now() + RELOAD_GRACE}))
