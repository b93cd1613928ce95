"""Keep several workers running on one port. The supervisor itself serves nothing."""

import logging
import os
import select
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from casino.serving.metrics import forget_worker
from core.refusals import Refusal, gettext_noop

logger = logging.getLogger(__name__)

BEAT_SECONDS = 0.1
STEADY_SECONDS = 10  # a worker that lasts this long is replaced at once
PAUSES = (0, 1, 2, 4, 8, 16, 30)  # before replacing one that did not, time after time
STOPPING_SECONDS = 15
SILENT_SECONDS = 30


class Worker:
    """A child process, and a socket to it. It reports there once ready, and ends if that closes."""

    def __init__(self, arguments: list[str]) -> None:
        self.lifeline, far_end = socket.socketpair()
        with far_end:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "casino.worker", *arguments],
                stdin=far_end.fileno(),
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},  # this same code
                process_group=0,  # Ctrl-C is for the supervisor, which passes it on
            )
        self._ready_at: float | None = None
        self._silent_beats = 0  # not seconds, which would go by while the whole machine sleeps

    def listen(self) -> None:
        """Once a beat."""
        with suppress(ConnectionError):  # it has just ended
            if select.select([self.lifeline], [], [], 0)[0] and self.lifeline.recv(1024):
                self._ready_at, self._silent_beats = self._ready_at or time.monotonic(), 0
            elif self.is_ready:
                self._silent_beats += 1

    @property
    def is_ready(self) -> bool:
        return self._ready_at is not None

    @property
    def is_frozen(self) -> bool:
        return self._silent_beats * BEAT_SECONDS > SILENT_SECONDS

    @property
    def is_steady(self) -> bool:
        return self._ready_at is not None and time.monotonic() - self._ready_at >= STEADY_SECONDS

    def end(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(max(0, deadline - time.monotonic()))
        self.process.kill()
        self.process.wait()
        self.lifeline.close()


class Respawner:
    """Keeps one worker running, and starts another whenever it ends."""

    def __init__(self, spawn: Callable[[], Worker]) -> None:
        self._spawn = spawn
        self.worker: Worker | None = None
        self._failures = 0
        self._spawn_at = 0.0

    def spawn_if_due(self) -> None:
        if self.worker is None and time.monotonic() >= self._spawn_at:
            try:
                self.worker = self._spawn()
            except OSError as error:  # out of memory or processes, which may pass
                logger.error("A worker cannot be started: %s", error)
                self._pause()

    def reap(self, worker: Worker) -> None:
        worker.end(deadline=0)
        forget_worker(worker.process.pid)
        self.worker = None
        if worker.is_steady:
            self._failures = 0
        pid, status = worker.process.pid, worker.process.returncode
        logger.error("Worker %s ended with status %s. Next in %s s.", pid, status, self._pause())

    def _pause(self) -> float:
        pause = PAUSES[min(self._failures, len(PAUSES) - 1)]
        self._failures += 1
        self._spawn_at = time.monotonic() + pause
        return pause


class Supervisor:
    def __init__(self, count: int, arguments: list[str]) -> None:
        self._respawners = [Respawner(lambda: Worker(arguments)) for _ in range(count)]
        self._is_open = self._is_stopping = False

    def run(self, on_ready: Callable[[], None]) -> None:
        """Until interrupted. `on_ready` is called once, when all the workers are serving."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._on_signal)
        try:
            while not self._is_stopping:
                ready = [self._check(respawner) for respawner in self._respawners]
                if all(ready) and not self._is_open:
                    self._is_open = True
                    on_ready()
                time.sleep(BEAT_SECONDS)
        finally:
            self._stop_all()

    def _on_signal(self, *_: object) -> None:
        self._is_stopping = True

    def _check(self, respawner: Respawner) -> bool:
        """Whether its worker is serving."""
        respawner.spawn_if_due()
        if (worker := respawner.worker) is None:
            return False
        if (status := worker.process.poll()) is None:
            worker.listen()
            if worker.is_frozen:  # Linux would go on dealing it connections
                logger.error(
                    "Worker %s has been silent for %s s", worker.process.pid, SILENT_SECONDS
                )
                respawner.reap(worker)
                return False
            return worker.is_ready
        if status > 0 and not self._is_open:
            message = gettext_noop("A worker could not start, so the casino has not opened.")
            raise Refusal("worker_failed", message)
        if not self._is_stopping:  # a service manager signals the workers too
            respawner.reap(worker)
        return False

    def _stop_all(self) -> None:
        workers = [respawner.worker for respawner in self._respawners if respawner.worker]
        for worker in workers:
            worker.process.terminate()
        deadline = time.monotonic() + STOPPING_SECONDS
        for worker in workers:
            worker.end(deadline)
