"""This process's writer, joined to its sockets and to the other processes."""

from collections.abc import Collection
from typing import Protocol

from games.live.pubsub import Nudge, PubSub
from games.live.writer.outgoing import Outgoing
from games.live.writer.thread import Writer


class Subscriber(Protocol):
    """Called from any thread, and only the last may wait."""

    def deliver(self, outgoing: Outgoing) -> None: ...

    def check_on(self, player_ids: Collection[int]) -> None: ...

    def give_way(self) -> None: ...


class Runtime:
    def __init__(self) -> None:
        self.writer = Writer(publish=self._publish, give_way=self._give_way)
        self.pubsub = PubSub(answer=self._answer)
        self.subscriber: Subscriber | None = None  # until the first socket opens

    def check_on(self, player_ids: Collection[int]) -> None:
        """From any thread: these players' standing or chips have changed."""
        self.pubsub.publish(players=player_ids)
        self._check_here(player_ids)

    def _answer(self, nudge: Nudge) -> None:
        self.writer.catch_up(nudge.tables)
        self._check_here(nudge.players)

    def _check_here(self, player_ids: Collection[int]) -> None:
        if self.subscriber and player_ids:
            self.subscriber.check_on(player_ids)

    def _give_way(self) -> None:
        if self.subscriber:
            self.subscriber.give_way()

    def _publish(self, outgoing: Outgoing) -> None:
        self.pubsub.publish(tables=outgoing.moved)
        if self.subscriber:
            self.subscriber.deliver(outgoing)


runtime = Runtime()
