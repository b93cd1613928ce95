"""What all the casino's sockets have in common."""

from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import timezone

from core import crowd
from core.refusals import Refusal, gettext_noop
from games.engine.game import Json
from games.live.protocol import reading
from games.live.protocol.messages import ServerMessage, encode, milliseconds
from games.live.protocol.refusals import refused
from games.live.sockets.daphne_transport import transport_for
from games.live.sockets.frames import Frame
from games.live.sockets.transport import Transport


def with_transport(inner: Callable[..., Any]) -> Callable[..., Any]:
    """Must be the outermost middleware, where `send` is still the server's own."""

    async def connected(scope: Any, receive: Any, send: Any) -> None:
        await inner({**scope, "transport": transport_for(send)}, receive, send)

    return connected


class BaseConsumer(AsyncWebsocketConsumer):
    """Answers pings, and refuses what it cannot read. Nothing that it does waits for the client."""

    transport: Transport
    language: str
    plays = False  # a socket that only listens has little to say

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task and visits its one database thread for every message,
        # and skips `disconnect` when a handler raises.
        self.scope, self.base_send = scope, send
        self.transport, self.language = scope["transport"], scope["language"]
        crowd.open_sockets.add(self)
        try:
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            pass
        finally:
            crowd.open_sockets.discard(self)
            self.hang_up()

    @property
    def is_of_a_page(self) -> bool:
        """With `?page`, a socket asks for messages that a program may not expect."""
        return "page" in parse_qs(self.scope["query_string"].decode(), keep_blank_values=True)

    async def websocket_connect(self, message: Any) -> None:
        await self.connect()
        self.transport.listen(self.hear, plays=self.plays)

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.hear(text_data)

    def hear(self, text: str | None) -> None:
        fields: Json = {}
        try:
            fields = reading.read_fields(text)
            if fields.get("type") == reading.PING:
                self.tell({"type": "pong", "now": milliseconds(timezone.now())})
            else:
                self.answer(fields)
        except Refusal as refusal:
            self.refuse(reading.id_in(fields), refusal)

    def answer(self, fields: Json) -> None:
        raise Refusal("invalid_message", gettext_noop("This socket takes no commands."))

    def tell(self, message: ServerMessage) -> None:
        self.transport.write([Frame(encode(message))])

    def refuse(self, command_id: str | None, refusal: Refusal) -> None:
        self.tell(refused(command_id, refusal, self.language))

    def hang_up(self) -> None:
        """Let go of whatever the socket has joined."""
