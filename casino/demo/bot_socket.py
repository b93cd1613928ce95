"""A bot's connection to a table: to the writer and the relay it is a socket like any other."""

import asyncio
import json
import time
from collections.abc import Sequence
from contextlib import suppress

from django.conf import settings

from accounts.socket_auth import SocketLogin
from games.engine.commands import Command
from games.engine.game import Json
from games.live.sockets.frames import Frame
from games.live.sockets.hub import hub
from games.live.sockets.relay import Socket
from games.live.writer.jobs import Look, Order


class Inbox(asyncio.Queue[str | int]):
    """Texts, then a close code."""

    def write(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            self.put_nowait(frame.text)

    def close(self, code: int) -> None:
        self.put_nowait(code)


class BotSocket:
    """Any wait raises `ConnectionError` once the table has hung up."""

    def __init__(self, login: SocketLogin, table_id: int) -> None:
        self._inbox = Inbox()
        self._socket = Socket(login, table_id, self._inbox, settings.LANGUAGE_CODE)
        self.errors: set[str] = set()  # of the commands refused so far
        hub.attach()

    def send(self, command: Command) -> None:
        hub.submit(Order(self._socket.table_id, self._socket, command))

    async def look(self) -> Json:
        """A new snapshot. It comes after the answers to all that was sent before."""
        self._socket.heard_at = time.monotonic()
        hub.submit(Look(self._socket.table_id, self._socket))
        while (message := await self._receive())["type"] != "snapshot":
            pass
        return message

    async def wait_for_news(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._receive()

    def close(self) -> None:
        hub.relay.remove(self._socket)

    async def _receive(self) -> Json:
        if isinstance(text := await self._inbox.get(), int):
            raise ConnectionError(f"The table hung up with code {text}")
        message: Json = json.loads(text)
        if message["type"] == "refused":
            self.errors.add(message["error"])
        return message
