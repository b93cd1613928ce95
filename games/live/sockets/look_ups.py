"""Sockets that are waiting to be looked up are looked up together: a whole room may be."""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Collection, Hashable, Mapping
from typing import Generic, TypeVar

from channels.db import database_sync_to_async

from core.sql import DATABASE_DOWN

logger = logging.getLogger(__name__)

Asked = TypeVar("Asked", bound=Hashable)
Found = TypeVar("Found")


class LookUps(Generic[Asked, Found]):
    def __init__(self, look_up: Callable[[Collection[Asked]], Mapping[Asked, Found]]) -> None:
        self._look_up = database_sync_to_async(look_up)
        self._waiting: list[tuple[Asked, asyncio.Future[Found | None]]] = []
        self._task: asyncio.Task[None] | None = None

    async def find(self, asked: Asked) -> Found | None:
        answer: asyncio.Future[Found | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((asked, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._look_up_waiting(), context=contextvars.Context())
        return await answer

    async def _look_up_waiting(self) -> None:
        while waiting := self._waiting:
            self._waiting = []
            found: Mapping[Asked, Found] = {}
            try:
                found = await self._look_up({asked for asked, _ in waiting})
            except DATABASE_DOWN:
                pass  # the writer reports it, and pages try again
            except Exception:
                logger.exception("Sockets cannot be admitted")
            for asked, answer in waiting:
                if not answer.cancelled():
                    answer.set_result(found.get(asked))
