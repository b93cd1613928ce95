"""Admits table sockets. All who are waiting are looked up together: a whole room may be."""

import asyncio
import contextvars
import logging
from collections.abc import Collection
from typing import NamedTuple

from channels.db import database_sync_to_async

from accounts import door
from accounts import socket_auth as badges
from accounts.models import DoorPolicy
from accounts.socket_auth import Badge
from core.sql import AWAY
from games.engine.game import AnyGame
from games.models import Table

logger = logging.getLogger(__name__)


class Knock(NamedTuple):
    session_key: str
    slug: str


class Admission(NamedTuple):
    badge: Badge
    table_id: int
    game: AnyGame
    commands_per_second: int


class Reception:
    def __init__(self) -> None:
        self._waiting: list[tuple[Knock, asyncio.Future[Admission | None]]] = []
        self._clerk: asyncio.Task[None] | None = None

    async def admit(self, knock: Knock) -> Admission | None:
        answer: asyncio.Future[Admission | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((knock, answer))
        if self._clerk is None or self._clerk.done():
            self._clerk = asyncio.create_task(self._see_to_them(), context=contextvars.Context())
        return await answer

    async def _see_to_them(self) -> None:
        while waiting := self._waiting:
            self._waiting, admissions = [], {}
            try:
                admissions = await database_sync_to_async(look_up)({knock for knock, _ in waiting})
            except AWAY:
                pass  # the writer reports it, and pages try again
            except Exception:
                logger.exception("Sockets cannot be admitted")
            for knock, answer in waiting:
                if not answer.cancelled():
                    answer.set_result(admissions.get(knock))


def look_up(knocks: Collection[Knock]) -> dict[Knock, Admission]:
    tables = Table.objects.in_bulk({knock.slug for knock in knocks}, field_name="slug")
    players = badges.logged_in({knock.session_key for knock in knocks if knock.slug in tables})
    door.notice(*{*players.values()})
    worn = {key: Badge.of(player, key) for key, player in players.items()}
    admitted, pace = badges.admitted(worn.values()), DoorPolicy.current().commands_per_second
    return {
        knock: Admission(badge, table.pk, table.rules, pace)
        for knock in knocks
        if (table := tables.get(knock.slug))
        and (badge := worn.get(knock.session_key))
        and badge in admitted
    }
