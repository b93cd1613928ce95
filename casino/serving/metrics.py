"""Gathers what `games.live.metrics` measures, from this process or from all the workers."""

import os
import shutil
from collections.abc import Callable
from typing import Any

from daphne.server import twisted_loop
from django.conf import settings
from prometheus_client import CollectorRegistry, generate_latest, multiprocess

from casino.config.environment import data_dir
from games.live import metrics
from games.live.runtime import runtime

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
SAMPLE_SECONDS = 0.5


def exposition() -> bytes:
    if FOLDER_VARIABLE not in os.environ:
        return generate_latest(metrics.registry)
    everyones = CollectorRegistry()
    multiprocess.MultiProcessCollector(everyones)  # type: ignore[no-untyped-call]
    return generate_latest(everyones)


def counted(kind: str, consumer: Callable[..., Any]) -> Any:
    sockets = metrics.sockets.labels(kind)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        with sockets.track_inprogress():
            await consumer(scope, receive, send)

    return application


def watch_the_queue() -> None:
    """From the event loop, because the queue grows most while the writer is stuck."""

    def sample() -> None:
        metrics.queue_depth.set(runtime.writer.queued)
        twisted_loop.call_later(SAMPLE_SECONDS, sample)

    if settings.METRICS_TOKEN:
        twisted_loop.call_soon_threadsafe(sample)


def share_among_workers(port: int) -> None:
    """Before they start: each keeps its figures in a file there, and any can add them all up."""
    if settings.METRICS_TOKEN:
        folder = data_dir() / "metrics" / str(port)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        os.environ[FOLDER_VARIABLE] = str(folder)


def forget_worker(pid: int) -> None:
    """Its sockets and its queue went with it. What it counted stays."""
    multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
