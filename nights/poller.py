"""One reading of the database a second, however many sockets are waiting for what it says."""

import asyncio
import contextvars
import logging
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from channels.db import database_sync_to_async

from core.crowd import paced

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1
TURN_SECONDS = 0.003

Reading = TypeVar("Reading")


class Poller(Generic[Reading]):
    def __init__(self, read: Callable[[], Reading], *, can_wait: bool = False) -> None:
        self._can_wait = can_wait
        # Not on Channels' one database thread, where it would keep players' sockets waiting.
        self._read = database_sync_to_async(read, thread_sensitive=False)
        self._listeners: set[Callable[[Reading], None]] = set()
        self._task: asyncio.Task[None] | None = None

    def join(self, listener: Callable[[Reading], None]) -> None:
        self._listeners.add(listener)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run(), context=contextvars.Context())

    def leave(self, listener: Callable[[Reading], None]) -> None:
        self._listeners.discard(listener)

    async def _run(self) -> None:
        while self._listeners:
            waiting = set(self._listeners)  # a reading must not be older than its listener
            try:
                reading = await self._read()
            except Exception:
                logger.exception("The night's news cannot be read")
            else:
                await self._hand_out(reading, waiting)
            await asyncio.sleep(paced(BEAT_SECONDS) if self._can_wait else BEAT_SECONDS)

    async def _hand_out(self, reading: Reading, waiting: set[Callable[[Reading], None]]) -> None:
        """In short turns, between which bets come in and their answers go out."""
        began = time.monotonic()
        for listener in waiting:
            if listener in self._listeners:
                listener(reading)
            if time.monotonic() - began > TURN_SECONDS:
                await asyncio.sleep(0)
                began = time.monotonic()
