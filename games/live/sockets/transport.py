"""A socket's connection, as the relay uses it: writing never waits, and keeps its order."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from games.engine.game import Json
from games.live.sockets.frames import Frame

logger = logging.getLogger(__name__)

Hear = Callable[[str | None], None]  # takes a message's text, or None for a binary one


class Outlet(Protocol):
    def write(self, frames: Sequence[Frame]) -> None: ...

    def close(self, code: int) -> None: ...


class Transport:
    """The public path, which needs nothing but ASGI."""

    def __init__(self, send: Callable[[Json], Awaitable[None]]) -> None:
        self._send = send
        self._waiting: deque[Json] | None = None
        self._sender: asyncio.Task[None] | None = None

    def write(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            self._post({"type": "websocket.send", "text": frame.text})

    def close(self, code: int) -> None:
        self._post({"type": "websocket.close", "code": code})

    def listen(self, hear: Hear, *, plays: bool = False) -> None:
        """Offer to take messages straight from the server. Here they all come through ASGI."""

    def _post(self, message: Json) -> None:
        if self._waiting is None:
            self._waiting = deque()
            self._sender = asyncio.create_task(self._send_all(self._waiting))
        self._waiting.append(message)

    async def _transmit(self, message: Json) -> None:
        await self._send(message)

    async def _send_all(self, waiting: deque[Json]) -> None:
        try:
            while waiting:
                await self._transmit(waiting.popleft())
        except Exception:
            logger.debug("A socket closed while it was being sent to", exc_info=True)
        finally:
            self._waiting = self._sender = None
