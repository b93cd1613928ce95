"""Decides when a table needs a tick. Every process runs one; the table's lock does the rest."""

import time
from datetime import datetime, timedelta

from django.utils import timezone

from accounts.plain_sql import Prepared
from games.live.jobs import Job, Resume, Tick
from games.live.store import Store
from games.models import Table

# How soon a change made elsewhere is noticed: by another process, the admin or a command.
POLL_SECONDS = 0.2
REST_AFTER_FAILURE = timedelta(seconds=2)

_STEPS = Prepared(lambda: Table.objects.values_list("pk", "step"))


class Clock:
    def __init__(self, cache: Store) -> None:
        self._cache = cache
        self._next_poll = time.monotonic()
        self._unresumed: set[int] | None = None
        self._resting: dict[int, datetime] = {}

    def seconds_to_wait(self) -> float:
        now = timezone.now()
        waits = [(wake - now).total_seconds() for wake in self._wakes().values()]
        return max(0, min([self._next_poll - time.monotonic(), *waits]))

    def due(self) -> list[Job]:
        now = timezone.now()
        if self._unresumed is None:
            self._unresumed = set(Table.objects.values_list("pk", flat=True))
        self._unresumed -= self._cache.tables.keys()  # only a committed batch leaves one there
        table_ids = {pk for pk, wake in self._wakes().items() if wake <= now}
        if time.monotonic() >= self._next_poll:
            self._next_poll = time.monotonic() + POLL_SECONDS
            table_ids |= self._behind()
        awake = (pk for pk in table_ids | self._unresumed if self._resting.get(pk, now) <= now)
        return [Resume(pk) if pk in self._unresumed else Tick(pk) for pk in awake]

    def start_over(self) -> None:
        """Running rounds get a fresh clock, as nobody could play without the database."""
        self._cache.forget(list(self._cache.tables))
        self._unresumed, self._resting = None, {}

    def rest(self, table_id: int) -> None:
        """Leave a failing table alone for a moment, so that it does not hold up the others."""
        self._resting[table_id] = timezone.now() + REST_AFTER_FAILURE

    def _wakes(self) -> dict[int, datetime]:
        tables = self._cache.tables.items()
        return {
            pk: max(wake, self._resting.get(pk, wake))
            for pk, table in tables
            if (wake := table.wakes_at())
        }

    def _behind(self) -> set[int]:
        cached = {pk: table.row.step for pk, table in self._cache.tables.items()}
        return {pk for pk, step in _STEPS.rows() if cached.get(pk) != step}
