"""Group commit: one thread drains the queue of jobs and commits them as one transaction."""

import gc
import logging
import queue
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection, transaction

from core import page_line
from core.sql import DATABASE_DOWN, go_first
from games import tables
from games.discretion import ConcealedFault
from games.live import metrics
from games.live.writer import batch, halting
from games.live.writer.cache import TableCache
from games.live.writer.jobs import Job, Look, Spectate, Tick
from games.live.writer.outgoing import Outgoing
from games.live.writer.scheduler import STALL_SECONDS, Scheduler
from games.models import Table

logger = logging.getLogger(__name__)

LONGEST_QUEUE = 20_000
LARGEST_BATCH = 1_000
PAUSE_FOR_PAGES = 0.04  # seconds
LARGE_BATCH = 16  # jobs, after which the sockets have a turn to themselves
RETRY_SECONDS = 0.25


class Writer:
    def __init__(
        self, publish: Callable[[Outgoing], None], give_way: Callable[[], None] = lambda: None
    ) -> None:
        self._publish, self._give_way = publish, give_way
        self._queue: queue.SimpleQueue[Job] = queue.SimpleQueue()
        self._cache = TableCache()
        self._scheduler = Scheduler(self._cache)
        self._nudged: set[int] = set()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @property
    def queued(self) -> int:
        return self._queue.qsize()

    @property
    def is_in_service(self) -> bool:
        return metrics.pulse.has_database and metrics.pulse.seconds_still < STALL_SECONDS

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Finish the batch in hand. What is still queued was never acknowledged."""
        self._stopping.set()
        self._thread.join()

    def submit(self, *jobs: Job) -> None:
        room = max(0, LONGEST_QUEUE - self.queued) if metrics.pulse.has_database else 0
        for job in jobs[:room]:
            self._queue.put(job)
        if refused := jobs[room:]:
            self._publish(Outgoing.of_failure(list(refused)))

    def catch_up(self, table_ids: Collection[int]) -> None:
        """From any thread: another process has moved these tables. One tick each will do."""
        for table_id in table_ids:
            if table_id in self._cache.tables and table_id not in self._nudged:
                self._nudged.add(table_id)
                self.submit(Tick(table_id))

    def work(self) -> None:
        """Wait for something to do, and commit it."""
        try:
            if not metrics.pulse.has_database:
                self._try_the_database()
            due = self._scheduler.due()
            metrics.scheduler_turned()
            if jobs := due + self._drain(wait=0 if due else self._scheduler.seconds_to_wait()):
                self._commit(jobs)
                if page_line.waiting:  # the next batch is then larger, and so costs less a bet
                    self._stopping.wait(PAUSE_FOR_PAGES)
                elif len(jobs) >= LARGE_BATCH:
                    self._give_way()
        except DATABASE_DOWN as error:
            self._do_without_the_database(error)

    def _run(self) -> None:
        go_first()
        while not self._stopping.is_set():
            try:
                self.work()
            except Exception:
                logger.exception("The scheduler cannot read the tables")
                connection.close()
                self._publish(Outgoing.of_failure(self._drain(wait=0)))
                self._stopping.wait(1)
        connection.close()

    def _drain(self, wait: float) -> list[Job]:
        jobs: list[Job] = []
        with suppress(queue.Empty):
            jobs.append(self._queue.get(timeout=wait))
            while len(jobs) < LARGEST_BATCH:
                jobs.append(self._queue.get_nowait())
        self._nudged.clear()
        return jobs

    def _commit(self, jobs: list[Job]) -> None:
        if (error := self._try(jobs)) is None:
            return
        if len(jobs) == 1:
            self._give_up(jobs[0], error)
            return
        for job in jobs:  # so that one bad job does not take its neighbours with it
            if metrics.pulse.has_database:
                self._commit([job])
            else:
                self._publish(Outgoing.of_failure([job]))

    def _try(self, jobs: list[Job]) -> Exception | None:
        """Give what failed. Dealt with in the handler, its text would be logged with later ones."""
        try:
            with metrics.committing(len(jobs)), _collecting_nothing():
                outgoing = batch.commit(jobs, self._cache, self._scheduler.begin_batch)
        except DATABASE_DOWN as error:
            self._publish(Outgoing.of_failure(jobs))
            self._do_without_the_database(error)
        except Exception as error:
            return error
        else:
            self._publish(outgoing)
            self._scheduler.end_batch({job.table_id for job in jobs}, wrote=outgoing.wrote)
        return None

    def _give_up(self, job: Job, error: Exception) -> None:
        logger.error("A job failed at table %s", job.table_id, exc_info=_as_logged(error, job))
        self._publish(Outgoing.of_failure([job]))
        if isinstance(job, Look | Spectate) and isinstance(error, Error):
            return  # a query for this viewer. If the fault is the table's, its next tick will tell.
        self._scheduler.rest(job.table_id)
        try:
            halting.halt(job.table_id, error)
        except Exception as second:  # the fault will come again
            logger.error(
                "Table %s could not be halted", job.table_id, exc_info=_as_logged(second, job)
            )

    def _do_without_the_database(self, error: Exception) -> None:
        if metrics.pulse.has_database:
            logger.error("The database is unavailable: %s", error)
        metrics.pulse.has_database = False
        connection.close()
        while jobs := self._drain(wait=0):
            self._publish(Outgoing.of_failure(jobs))
        self._stopping.wait(RETRY_SECONDS)

    def _try_the_database(self) -> None:
        """With a write, since a full disk can still be read."""
        with transaction.atomic():
            tables.raise_steps(Table.objects.values_list("pk", flat=True)[:1])
        logger.warning("The database is back")
        self._cache.forget(list(self._cache.tables))
        self._scheduler.start_over()
        metrics.pulse.has_database = True


@contextmanager
def _collecting_nothing() -> Iterator[None]:
    """A batch makes thousands of objects, which are gone by its end and hold hardly any cycle."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _as_logged(error: Exception, job: Job) -> Exception:
    with suppress(Error):  # in doubt, it is concealed
        if not Table.objects.sealed().filter(pk=job.table_id).exists():
            return error
    return ConcealedFault.of(error)
