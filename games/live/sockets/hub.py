"""What all of a process's table sockets share, and the way to them from other threads."""

import asyncio
import contextvars
import threading
from collections.abc import Collection
from contextlib import suppress

from games.live.runtime import runtime
from games.live.sockets.rate_limits import RateLimits
from games.live.sockets.relay import Relay
from games.live.sockets.revalidation import Revalidator
from games.live.writer.jobs import Job
from games.live.writer.outgoing import Outgoing

GLANCE_SECONDS = 0.25
LONGEST_WAY_GIVEN = 0.03  # seconds


class Hub:
    _loop: asyncio.AbstractEventLoop

    def __init__(self) -> None:
        self.relay, self.rate_limits = Relay(), RateLimits()
        self._jobs: list[Job] = []
        self._revalidator = Revalidator(self.relay, self.rate_limits, self.submit)
        self._tasks: list[asyncio.Task[None]] = []

    def attach(self) -> None:
        """Called by each new socket: Daphne sends no lifespan event that would give the loop."""
        if runtime.subscriber is not self:
            self._loop = asyncio.get_running_loop()
            runtime.subscriber = self
            for duty in (self._watch_the_writer(), self._revalidator.run_forever()):
                self._tasks.append(self._loop.create_task(duty, context=contextvars.Context()))

    def submit(self, job: Job) -> None:
        """The writer gets it once every socket that has something to say has been read.

        Woken sooner, it would commit a few bets at a time, and take turns with the reading.
        """
        if not self._jobs:
            self._loop.call_soon(self._hand_over)
        self._jobs.append(job)

    def _hand_over(self) -> None:
        jobs, self._jobs = self._jobs, []
        runtime.writer.submit(*jobs)

    def deliver(self, outgoing: Outgoing) -> None:
        with suppress(RuntimeError):  # the loop has closed: the server is stopping
            self._loop.call_soon_threadsafe(self.relay.deliver, outgoing)

    def give_way(self) -> None:
        """For the writer: wait until its answers have left, and the sockets have no more to say.

        Going on at once, it would take the interpreter at every socket that is written or read.
        """
        is_quiet = threading.Event()
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._listen_on, is_quiet, None)
            is_quiet.wait(LONGEST_WAY_GIVEN)
        is_quiet.set()

    def _listen_on(self, is_quiet: threading.Event, queued: int | None) -> None:
        if is_quiet.is_set() or queued == runtime.writer.queued:
            is_quiet.set()
        else:  # a turn of the loop to read, and one to hand over
            later = self._loop.call_soon
            later(later, later, self._listen_on, is_quiet, runtime.writer.queued)

    def check_on(self, player_ids: Collection[int]) -> None:
        # An empty context, or the check would belong to a request that is about to end.
        contextvars.Context().run(
            asyncio.run_coroutine_threadsafe, self._revalidator.check_on(player_ids), self._loop
        )

    async def _watch_the_writer(self) -> None:
        """From outside, since a writer that waits for a lock can say nothing."""
        while True:
            await asyncio.sleep(GLANCE_SECONDS)
            self.relay.tell_of_service(runtime.writer.is_in_service)


hub = Hub()
