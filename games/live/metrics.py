"""What the live tables tell `/healthz` and `/metrics`. Nothing here runs once for each bet."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

LATE_SECONDS = 0.25  # about when a player would see a clock stand at zero
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, LATE_SECONDS, 0.5, 1, 2.5, 5, 10)

registry = CollectorRegistry()
# "livesum" adds up the workers that are alive.
sockets = Gauge(
    "casino_sockets", "Open sockets.", ["kind"], registry=registry, multiprocess_mode="livesum"
)
queue_depth = Gauge(
    "casino_queue_depth",
    "Jobs waiting for the writer.",
    registry=registry,
    multiprocess_mode="livesum",
)
_commit_seconds = Histogram(
    "casino_commit_seconds",
    "Time to lock, decide and commit a batch.",
    registry=registry,
    buckets=_SECONDS,
)
_jobs = Counter("casino_jobs", "Jobs in the batches that were committed.", registry=registry)
_failed_commits = Counter("casino_failed_commits", "Batches rolled back.", registry=registry)
_lateness = Histogram(
    "casino_deadline_lateness_seconds",
    "Time from a running round's deadline until it was acted on.",
    registry=registry,
    buckets=_SECONDS,
)
_late_deadlines = Counter(
    "casino_late_deadlines", f"Deadlines acted on over {LATE_SECONDS} s late.", registry=registry
)


@dataclass
class Pulse:
    """How this process's writer is doing. Only its thread writes here."""

    turned_at: float | None = None
    has_database: bool = True

    @property
    def seconds_still(self) -> float:
        return float("inf") if self.turned_at is None else time.monotonic() - self.turned_at


pulse = Pulse()


def scheduler_turned() -> None:
    pulse.turned_at = time.monotonic()


@contextmanager
def committing(jobs: int) -> Iterator[None]:
    started = time.perf_counter()
    try:
        yield
    except Exception:
        _failed_commits.inc()
        raise
    _commit_seconds.observe(time.perf_counter() - started)
    _jobs.inc(jobs)


def deadline_passed(deadline: datetime | None, now: datetime) -> None:
    """Counted after the commit, so once, whichever worker fires it and however often it tries."""
    seconds = (now - (deadline or now)).total_seconds()

    def count() -> None:
        _lateness.observe(seconds)
        if seconds > LATE_SECONDS:
            _late_deadlines.inc()

    transaction.on_commit(count)
