"""Decides when a table needs a tick. Every process runs one; the table's lock does the rest."""

import time
from collections.abc import Collection
from datetime import datetime
from itertools import islice

from django.utils import timezone

from core.sql import Prepared
from core.steady_clock import ClockReading, SteadyClock
from games.live.writer.cache import TableCache
from games.live.writer.jobs import Job, Resume, Retime, Tick
from games.models import Table

# How soon a change made elsewhere is noticed: by another process, the admin or a command.
POLL_SECONDS = 0.2
STALL_SECONDS = 2.0  # after which the casino is held up, and nobody is timed out for it
SECONDS_OF_REST = 2  # after a failure
# Tables are caught up with a few at a time, so that commands and pages get in between.
TABLES_IN_A_STEP = 16

_STEPS = Prepared(lambda: Table.objects.values_list("pk", "step"))


class Scheduler:
    def __init__(self, cache: TableCache) -> None:
        self._cache, self._steady = cache, SteadyClock()
        self._next_poll = self._next_step = time.monotonic()
        self._backlog: dict[int, None] = {}  # tables to look at, in order
        self._is_stepping = False
        self._resting: dict[int, float] = {}
        self._resumed: set[int] = set()  # since the start, or the last interruption
        self._was_interrupted = False
        self._to_retime: set[int] = set()
        self._seconds_to_write = 0.0  # in the last batch that did

    def seconds_to_wait(self) -> float:
        steady, now = time.monotonic(), timezone.now()
        waits = [self._next_poll - steady, *([self._next_step - steady] if self._backlog else [])]
        if wakes := [wake for pk, wake in self._cache.wakes.items() if pk not in self._resting]:
            waits.append((min(wakes) - now).total_seconds())
        return max(0, min(waits))

    def due(self) -> list[Job]:
        now, steady = self._read().now, time.monotonic()
        self._resting = {pk: end for pk, end in self._resting.items() if end > steady}
        if steady >= self._next_poll:
            self._next_poll = steady + POLL_SECONDS
            self._backlog |= dict.fromkeys(self._behind())
        table_ids = {pk for pk, wake in self._cache.wakes.items() if wake <= now}
        if self._backlog and steady >= self._next_step:
            step = list(islice(self._backlog, TABLES_IN_A_STEP))
            self._backlog = dict.fromkeys(islice(self._backlog, TABLES_IN_A_STEP, None))
            self._is_stepping = True
            table_ids.update(step)
        return [Tick(pk) for pk in table_ids | self._to_retime if pk not in self._resting]

    def begin_batch(self, table_ids: Collection[int]) -> tuple[datetime, list[Job]]:
        """Once its tables are locked: the batch's moment, and what must come before its jobs."""
        now, first = self._read().now, list[Job]()
        for pk in table_ids:
            if pk not in self._resumed:
                first.append(Resume(pk, keeps_seats=self._was_interrupted))
            elif pk in self._to_retime:
                first.append(Retime(pk))
        return now, first

    def end_batch(self, table_ids: Collection[int], *, wrote: bool) -> None:
        """Once it is committed."""
        self._resumed.update(table_ids)
        self._to_retime.difference_update(table_ids)
        for pk in table_ids:
            self._backlog.pop(pk, None)
        # On a disk that is always slow, starting afresh would itself be the next hold-up.
        reading = self._read(patience=max(STALL_SECONDS, 2 * self._seconds_to_write))
        if wrote:
            self._seconds_to_write = reading.seconds_passed
        if self._is_stepping:  # as long a pause, in which others can have SQLite's lock
            pause = min(reading.seconds_passed, POLL_SECONDS)
            self._is_stepping, self._next_step = False, time.monotonic() + pause

    def start_over(self) -> None:
        """Nobody could play for a while, so every clock starts afresh and every seat is kept."""
        self._resumed, self._was_interrupted = set(), True
        self._resting, self._next_poll = {}, time.monotonic()
        self._backlog = dict.fromkeys(self._cache.wakes) | self._backlog  # those in play first

    def rest(self, table_id: int) -> None:
        """Leave a failing table alone for a moment, so that it does not hold up the others."""
        self._resting[table_id] = time.monotonic() + SECONDS_OF_REST

    def _read(self, patience: float = STALL_SECONDS) -> ClockReading:
        reading = self._steady.read()
        if reading.jump:
            self._cache.shift(reading.jump)
            self._to_retime.update(self._cache.wakes)
        if reading.may_have_slept(patience):
            self.start_over()
        return reading

    def _behind(self) -> list[int]:
        cached = self._cache.tables
        return [
            pk
            for pk, step in _STEPS.rows()
            if pk not in cached or cached[pk].row.step != step or pk not in self._resumed
        ]
