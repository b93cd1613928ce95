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
        wait = self._next_poll - time.monotonic()
        if wakes := self._wakes():
            wait = min(wait, (min(wakes.values()) - timezone.now()).total_seconds())
        return max(0, wait)

    def due(self) -> list[Job]:
        now = timezone.now()
        if self._unresumed is None:
            self._unresumed = set(Table.objects.values_list("pk", flat=True))
        # Only a committed batch leaves a table in the cache.
        self._unresumed = {pk for pk in self._unresumed if pk not in self._cache.tables}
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
        wakes = self._cache.wakes
        return wakes | {pk: max(wakes[pk], end) for pk, end in self._resting.items() if pk in wakes}

    def _behind(self) -> set[int]:
        cached = {pk: table.row.step for pk, table in self._cache.tables.items()}
        return {pk for pk, step in _STEPS.rows() if cached.get(pk) != step}
