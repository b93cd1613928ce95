"""The table socket. It parses, and hands every command to the writer."""

import time
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import timezone

from accounts import badges, door
from accounts.badges import Badge
from accounts.refusals import Refusal
from games.engine.game import AnyGame, Json
from games.live import messages
from games.live.jobs import Attend, Look, Order, guest_of
from games.live.pit import pit
from games.live.relay import Socket
from games.live.seats import RELOAD_GRACE
from games.models import Table


class TableConsumer(AsyncWebsocketConsumer):
    socket: Socket | None = None
    game: AnyGame

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # Channels skips `disconnect` when a handler raises
            if self.socket:
                _hang_up(self.socket)

    async def dispatch(self, message: Any) -> None:
        # Channels would first visit its one database thread, for every message of every socket.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if not (admission := await _admit(self.scope)):
            await self.close()
            return
        badge, table = admission
        pit.attach()
        await self.accept()
        self.game, self.socket = table.rules, Socket(badge, table.pk, self.send, self.close)
        pit.writer.submit(Look(table.pk, self.socket))
        await self.socket.in_step.wait()  # the snapshot goes before any answer

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (socket := self.socket) is None:
            return
        socket.heard_at = time.monotonic()
        fields: Json = {}
        try:
            fields = messages.read_fields(text_data)
            self._handle(socket, fields)
        except Refusal as refusal:
            pit.relay.tell(socket, messages.refused(messages.id_in(fields), refusal))

    def _handle(self, socket: Socket, fields: Json) -> None:
        match fields.get("type"):
            case "ping":
                now = messages.milliseconds(timezone.now())
                pit.relay.tell(socket, {"type": "pong", "now": now})
            case "sync":
                if socket.in_step.is_set():
                    socket.in_step.clear()
                    pit.writer.submit(Look(socket.table_id, socket))
            case _:
                command = messages.read_command(fields, self.game)
                pit.writer.submit(Order(socket.table_id, socket, command))


@database_sync_to_async
def _admit(scope: Any) -> tuple[Badge, Table] | None:
    player = getattr(scope["user"], "player", None)
    table = Table.objects.filter(slug=scope["url_route"]["kwargs"]["slug"]).first()
    if player is None or table is None:
        return None
    door.notice(player)
    badge = Badge.of(player, scope["session"].session_key)
    return (badge, table) if badges.admitted([badge]) else None


def _hang_up(socket: Socket) -> None:
    pit.relay.remove(socket)
    guest = guest_of(socket)
    if not pit.relay.sockets_of(guest.id, socket.table_id):
        pit.writer.submit(Attend(socket.table_id, {guest: timezone.now() + RELOAD_GRACE}))
