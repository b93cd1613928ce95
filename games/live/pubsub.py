"""Tells the other workers, through Redis, to look at the database now, not at their next poll.

A nudge carries only ids and may be lost. Only this module's two threads ever wait for Redis.
"""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

if TYPE_CHECKING:
    from redis import Redis

logger = logging.getLogger(__name__)

MOST_IDS = 2_000  # of each kind in a nudge; the polls find the rest
GATHERING_SECONDS = 0.01  # after a nudge, so that a busy casino sends few and large ones
TIMEOUT_SECONDS = 5
RETRY_SECONDS = 1
# An idle process sends empty nudges, so that a long silence can only mean a dead connection.
HEARTBEAT_SECONDS = 3
LONGEST_SILENCE = 10


class Nudge(BaseModel):
    sender: str
    tables: set[int] = set()
    players: set[int] = set()

    def add(self, tables: Collection[int], players: Collection[int]) -> None:
        self.tables.update(islice(tables, MOST_IDS - len(self.tables)))
        self.players.update(islice(players, MOST_IDS - len(self.players)))


def redis_at(url: str) -> "Redis":
    from redis import Redis  # an extra
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    return Redis.from_url(
        url,
        socket_connect_timeout=TIMEOUT_SECONDS,
        socket_timeout=TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 1),  # for a connection that Redis's restart has left stale
    )


class PubSub:
    """Silent until it is started. `answer` gets the others' nudges, on a thread of its own."""

    def __init__(self, answer: Callable[[Nudge], None]) -> None:
        self._answer = answer
        self._name = secrets.token_hex(8)
        self._unsent = Nudge(sender=self._name)
        self._lock = threading.Lock()
        self._has_news, self._stopping = threading.Event(), threading.Event()
        self._is_started = self._is_lost = False

    def start(self, url: str, channel: str) -> None:
        self._is_started = True
        for name, work in (("publisher", self._send), ("subscriber", self._listen)):
            arguments = (work, redis_at(url), channel)
            threading.Thread(target=self._repeat, args=arguments, name=name, daemon=True).start()

    def stop(self) -> None:
        """Does not wait for the threads, which a stalled Redis may be holding."""
        self._stopping.set()
        self._has_news.set()

    def publish(self, *, tables: Collection[int] = (), players: Collection[int] = ()) -> None:
        """From any thread, after the commit: these tables moved, these players' lot changed."""
        if self._is_started and (tables or players):
            with self._lock:
                self._unsent.add(tables, players)
            self._has_news.set()

    def _repeat(self, work: Callable[["Redis", str], None], redis: "Redis", channel: str) -> None:
        with redis:
            while not self._stopping.is_set():
                try:
                    work(redis, channel)
                except Exception as error:
                    self._report_lost(error)
                    self._stopping.wait(RETRY_SECONDS)

    def _send(self, redis: "Redis", channel: str) -> None:
        self._has_news.wait(HEARTBEAT_SECONDS)
        self._has_news.clear()
        with self._lock:
            nudge, self._unsent = self._unsent, Nudge(sender=self._name)
        redis.publish(channel, nudge.model_dump_json())
        self._stopping.wait(GATHERING_SECONDS)

    def _listen(self, redis: "Redis", channel: str) -> None:
        with redis.pubsub() as subscription:
            subscription.subscribe(channel)
            heard_at = time.monotonic()
            while not self._stopping.is_set():
                message = subscription.get_message(timeout=RETRY_SECONDS)
                if message and message["type"] == "message":
                    heard_at = time.monotonic()
                    self._hear(message["data"])
                elif time.monotonic() - heard_at > LONGEST_SILENCE:
                    raise TimeoutError("It has gone silent.")

    def _hear(self, text: bytes) -> None:
        if self._is_lost:
            self._is_lost = False
            logger.warning("Redis is back")
        with suppress(ValidationError):  # not a casino's
            nudge = Nudge.model_validate_json(text)
            if nudge.sender != self._name and (nudge.tables or nudge.players):
                self._answer(nudge)

    def _report_lost(self, error: Exception) -> None:
        with self._lock:
            was_lost, self._is_lost = self._is_lost, True
        if not (was_lost or self._stopping.is_set()):
            logger.warning("Redis is away, so other workers' play shows a little later: %s", error)
