"""Admits table sockets. All who are waiting are looked up together: a whole room may be."""

import asyncio
import contextvars
import logging
from collections.abc import Collection
from typing import NamedTuple

from channels.db import database_sync_to_async

from accounts import door, socket_auth
from accounts.models import DoorPolicy
from accounts.socket_auth import SocketLogin
from core.sql import DATABASE_DOWN
from games.access import floors_open_to
from games.engine.game import AnyGame
from games.models import Table

logger = logging.getLogger(__name__)


class Applicant(NamedTuple):
    session_key: str
    slug: str


class Admission(NamedTuple):
    login: SocketLogin
    table_id: int
    game: AnyGame
    commands_per_second: int


class Admitter:
    def __init__(self) -> None:
        self._waiting: list[tuple[Applicant, asyncio.Future[Admission | None]]] = []
        self._task: asyncio.Task[None] | None = None

    async def admit(self, applicant: Applicant) -> Admission | None:
        answer: asyncio.Future[Admission | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((applicant, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._look_up_waiting(), context=contextvars.Context())
        return await answer

    async def _look_up_waiting(self) -> None:
        while waiting := self._waiting:
            self._waiting, admissions = [], {}
            try:
                admissions = await database_sync_to_async(look_up)(
                    {applicant for applicant, _ in waiting}
                )
            except DATABASE_DOWN:
                pass  # the writer reports it, and pages try again
            except Exception:
                logger.exception("Sockets cannot be admitted")
            for applicant, answer in waiting:
                if not answer.cancelled():
                    answer.set_result(admissions.get(applicant))


def look_up(applicants: Collection[Applicant]) -> dict[Applicant, Admission]:
    tables = Table.objects.in_bulk({applicant.slug for applicant in applicants}, field_name="slug")
    players = socket_auth.logged_in(
        {applicant.session_key for applicant in applicants if applicant.slug in tables}
    )
    door.notice(*{*players.values()})
    logins = {key: SocketLogin.of(player, key) for key, player in players.items()}
    admitted, pace = socket_auth.admitted(logins.values()), DoorPolicy.current().commands_per_second
    floors = floors_open_to(players.values())
    return {
        applicant: Admission(login, table.pk, table.rules, pace)
        for applicant in applicants
        if (table := tables.get(applicant.slug))
        and (login := logins.get(applicant.session_key))
        and login in admitted
        and (login.player_id, table.night_id) in floors
    }
