"""The live tables of this process: joins the writer's thread to the sockets' event loop."""

import asyncio
import contextvars
from collections.abc import Collection
from contextlib import suppress

from games.live.pubsub import Bell, Nudge
from games.live.sockets.rate_limits import Quotas
from games.live.sockets.relay import Relay
from games.live.sockets.revalidation import Usher
from games.live.writer.outgoing import News
from games.live.writer.thread import Writer

GLANCE_SECONDS = 0.25


class Pit:
    def __init__(self) -> None:
        self.relay = Relay()
        self.writer = Writer(publish=self._publish)
        self.bell = Bell(answer=self._answer)
        self.quotas = Quotas()
        self._usher = Usher(self.relay, self.quotas, self.writer.submit)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._tasks: list[asyncio.Task[None]] = []

    def attach(self) -> None:
        """Called by each new socket: Daphne sends no lifespan event that would give the loop."""
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            for duty in (self._watch_the_writer(), self._usher.walk_forever()):
                self._tasks.append(self._loop.create_task(duty, context=contextvars.Context()))

    def check_on(self, player_ids: Collection[int]) -> None:
        """From any thread: these players' standing or chips have changed."""
        self.bell.ring(players=player_ids)
        self._check_here(player_ids)

    def _answer(self, nudge: Nudge) -> None:
        self.writer.catch_up(nudge.tables)
        self._check_here(nudge.players)

    def _check_here(self, player_ids: Collection[int]) -> None:
        if self._loop and player_ids:
            # An empty context, or the check would belong to a request that is about to end.
            contextvars.Context().run(
                asyncio.run_coroutine_threadsafe, self._usher.check_on(player_ids), self._loop
            )

    async def _watch_the_writer(self) -> None:
        """From outside, since a writer that waits for a lock can say nothing."""
        while True:
            await asyncio.sleep(GLANCE_SECONDS)
            self.relay.tell_of_service(self.writer.is_in_service)

    def _publish(self, news: News) -> None:
        self.bell.ring(tables=news.moved)
        if self._loop:
            with suppress(RuntimeError):  # the loop has closed: the server is stopping
                self._loop.call_soon_threadsafe(self.relay.deliver, news)


pit = Pit()
