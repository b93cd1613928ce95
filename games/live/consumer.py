"""The table socket. It parses, and hands every command to the writer."""

import time
from typing import Any, NamedTuple

from channels.db import database_sync_to_async
from django.utils import timezone

from accounts import badges, door
from accounts.badges import Badge
from accounts.models import DoorPolicy
from accounts.refusals import Refusal
from games.engine.game import AnyGame, Json
from games.live import messages
from games.live.jobs import Attend, Look, Order, guest_of
from games.live.pit import pit
from games.live.relay import TOO_MANY, Socket
from games.live.seats import RELOAD_GRACE
from games.live.wired import WiredConsumer
from games.models import Table


class TableConsumer(WiredConsumer):
    socket: Socket | None = None
    game: AnyGame

    async def connect(self) -> None:
        if not (admission := await _admit(self.scope)):
            await self.close()
            return
        badge, table_id, self.game, pit.quotas.commands_per_second = admission
        pit.attach()
        await self.accept()
        socket = Socket(badge, table_id, self.wire, self.scope["language"])
        try:
            pit.quotas.open(socket)
        except Refusal as refusal:  # after accepting, since a refused handshake has no words
            self.refuse(None, refusal)
            self.wire.close(TOO_MANY)
            return
        self.socket = socket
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


class Admission(NamedTuple):
    badge: Badge
    table_id: int
    game: AnyGame
    commands_per_second: int


@database_sync_to_async
def _admit(scope: Any) -> Admission | None:
    player = getattr(scope["user"], "player", None)
    table = Table.objects.filter(slug=scope["url_route"]["kwargs"]["slug"]).first()
    if player is None or table is None:
        return None
    door.notice(player)
    badge = Badge.of(player, scope["session"].session_key)
    if not badges.admitted([badge]):
        return None
    return Admission(badge, table.pk, table.rules, DoorPolicy.current().commands_per_second)
