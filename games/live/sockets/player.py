"""The table socket. It parses, and hands every command to the writer."""

import time

from django.conf import settings
from django.utils import timezone

from core.refusals import Refusal
from games.engine.game import AnyGame, Json
from games.live.dealing.seats import RELOAD_GRACE
from games.live.protocol import messages
from games.live.runtime import pit
from games.live.sockets.admission import Knock, Reception
from games.live.sockets.base import WiredConsumer
from games.live.sockets.relay import TOO_MANY, Socket
from games.live.writer.jobs import Attend, Look, Order, guest_of

_reception = Reception()


class TableConsumer(WiredConsumer):
    socket: Socket | None = None
    game: AnyGame

    async def connect(self) -> None:
        session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        knock = Knock(session_key, self.scope["url_route"]["kwargs"]["slug"])
        if not (session_key.isalnum() and (admission := await _reception.admit(knock))):
            await self.close()
            return
        badge, table_id, self.game, pit.quotas.commands_per_second = admission
        pit.attach()
        await self.accept()
        socket = Socket(badge, table_id, self.wire, self.language)
        try:
            pit.quotas.open(socket)
        except Refusal as refusal:  # after accepting, since a refused handshake has no words
            self.refuse(None, refusal)
            self.wire.close(TOO_MANY)
            return
        self.socket, self.plays = socket, True
        pit.writer.submit(Look(table_id, socket))
        await socket.in_step.wait()  # the snapshot goes before any answer

    def hear(self, text: str | None) -> None:
        if self.socket:
            self.socket.heard_at = time.monotonic()
            super().hear(text)

    def answer(self, fields: Json) -> None:
        socket = self.socket
        assert socket
        pit.quotas.count_command(socket.badge.player_id)
        if fields.get("type") != "sync":
            command = messages.read_command(fields, self.game)
            pit.writer.submit(Order(socket.table_id, socket, command))
        elif socket.in_step.is_set():
            socket.in_step.clear()
            pit.writer.submit(Look(socket.table_id, socket))

    def hang_up(self) -> None:
        if socket := self.socket:
            pit.quotas.close(socket)
            pit.relay.remove(socket)
            guest = guest_of(socket)
            if not pit.relay.sockets_of(guest.id, socket.table_id):
                pit.writer.submit(Attend(socket.table_id, {guest: timezone.now() + RELOAD_GRACE}))
