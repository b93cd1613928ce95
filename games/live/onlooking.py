"""Sockets that only listen. They are nobody's, so they take no seat and no commands."""

from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import timezone

from accounts.refusals import Refusal, gettext_noop
from games.engine.game import Json
from games.live import messages
from games.live.jobs import Watch
from games.live.pit import pit
from games.live.relay import Onlooker


class ListeningConsumer(AsyncWebsocketConsumer):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # Channels skips `disconnect` when a handler raises
            self.hang_up()

    async def dispatch(self, message: Any) -> None:
        await getattr(self, get_handler_name(message))(message)  # with no visit to a thread

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        fields: Json = {}
        try:
            fields = messages.read_fields(text_data)
            await self.answer(fields.get("type"))
        except Refusal as refusal:
            await self.tell(messages.refused(messages.id_in(fields), refusal))

    async def answer(self, request: object) -> None:
        if request != "ping":
            raise Refusal("invalid_message", gettext_noop("This socket takes no commands."))
        await self.tell({"type": "pong", "now": messages.milliseconds(timezone.now())})

    async def tell(self, message: Json) -> None:
        await self.send(messages.encode(message))

    def hang_up(self) -> None:
        """Let go of whatever the socket has joined."""


class OnlookerConsumer(ListeningConsumer):
    """Hears what the whole table hears. A subclass decides who may `watch`, and what."""

    onlooker: Onlooker | None = None

    async def watch(self, table_id: int) -> None:
        pit.attach()
        self.onlooker = Onlooker(table_id, self.send, self.close)
        await self.start_over()

    async def start_over(self) -> None:
        """Send a snapshot."""
        if onlooker := self.onlooker:
            onlooker.in_step.clear()
            pit.writer.submit(Watch(onlooker.table_id, onlooker))
            await onlooker.in_step.wait()

    async def answer(self, request: object) -> None:
        await (self.start_over() if request == "sync" else super().answer(request))

    def hang_up(self) -> None:
        if self.onlooker:
            pit.relay.remove_onlooker(self.onlooker)
