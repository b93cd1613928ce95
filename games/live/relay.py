"""The sockets of this process, and the delivery of news to them, in order."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import cast

from django.utils import translation

from accounts.badges import Badge
from accounts.refusals import Refusal
from games.engine.game import Json
from games.live.messages import encode, refused
from games.live.news import News

logger = logging.getLogger(__name__)

# Close codes. Daphne allows only 1000 and 3000 to 4999.
NOT_ADMITTED = 4403
TRY_AGAIN = 4503


@dataclass(eq=False, slots=True)
class Socket:
    badge: Badge
    table_id: int
    send: Callable[[str], Awaitable[None]]
    close: Callable[[int], Awaitable[None]]
    # Set while no snapshot is on its way.
    in_step: asyncio.Event = field(default_factory=asyncio.Event)
    heard_at: float = field(default_factory=time.monotonic)
    language: str | None = field(default_factory=translation.get_language)
    chips_version: int = 0
    is_gone: bool = False


@dataclass(eq=False, slots=True)
class Onlooker:
    """A socket that is no player's, and hears only what the whole table does."""

    table_id: int
    send: Callable[[str], Awaitable[None]]
    close: Callable[[int], Awaitable[None]]
    in_step: asyncio.Event = field(default_factory=asyncio.Event)
    is_gone: bool = False


Listener = Socket | Onlooker


class Relay:
    def __init__(self) -> None:
        self.at_table: defaultdict[int, set[Socket]] = defaultdict(set)
        self.of_player: dict[int, set[Socket]] = {}
        self.onlookers: defaultdict[int, set[Onlooker]] = defaultdict(set)
        self._outbox: asyncio.Queue[tuple[Collection[Listener], str | int]] = asyncio.Queue()

    def sockets_of(self, player_id: int, table_id: int | None = None) -> list[Socket]:
        sockets = self.of_player.get(player_id, ())
        return [socket for socket in sockets if table_id in {None, socket.table_id}]

    def remove(self, socket: Socket) -> None:
        socket.is_gone = True
        self.at_table[socket.table_id].discard(socket)
        others = self.of_player.get(socket.badge.player_id, set())
        others.discard(socket)
        if not others:
            self.of_player.pop(socket.badge.player_id, None)

    def remove_onlooker(self, onlooker: Onlooker) -> None:
        onlooker.is_gone = True
        self.onlookers[onlooker.table_id].discard(onlooker)

    def tell(self, socket: Listener, message: Json) -> None:
        self._post([socket], encode(message))

    def close(self, socket: Listener, code: int) -> None:
        self._post([socket], code)

    def tell_balance(self, sockets: list[Socket], balance: Json) -> None:
        for socket in sockets:
            socket.chips_version = max(socket.chips_version, balance["version"])
        self._post(sockets, encode({"type": "balance", **balance}))

    def deliver(self, news: News) -> None:
        for order, answer in news.answers:
            socket = cast(Socket, order.caller)
            if isinstance(answer, Refusal):
                with translation.override(socket.language):
                    answer = refused(order.command.id, answer)
            self.tell(socket, answer)
        for table_id, player_id, text, is_chat in news.messages:
            if player_id is None:
                onlookers = () if is_chat else self.onlookers[table_id]
                self._post((*self.at_table[table_id], *onlookers), text)
            else:
                self._post(self.sockets_of(player_id, table_id), text)
        for player_id, balance in news.balances.items():
            self.tell_balance(self.sockets_of(player_id), balance)
        for look, snapshot in news.snapshots:
            self._join(cast(Socket, look.caller), snapshot)
        for watch, snapshot in news.public_snapshots:
            self._let_watch(cast(Onlooker, watch.onlooker), snapshot)

    async def send_forever(self) -> None:
        """One task serves every socket: Daphne buffers a send and never makes it wait."""
        while True:
            sockets, item = await self._outbox.get()
            for socket in sockets:
                try:
                    await (socket.send(item) if isinstance(item, str) else socket.close(item))
                except Exception:
                    logger.debug("A socket closed while it was being sent to", exc_info=True)

    def _join(self, socket: Socket, snapshot: Json | None) -> None:
        """A socket hears events only from its snapshot on, so it misses and repeats none."""
        if snapshot is None:
            self.close(socket, TRY_AGAIN)
        elif not socket.is_gone:
            self.tell(socket, snapshot)
            socket.chips_version = snapshot["you"]["version"]
            self.at_table[socket.table_id].add(socket)
            self.of_player.setdefault(socket.badge.player_id, set()).add(socket)
        socket.in_step.set()

    def _let_watch(self, onlooker: Onlooker, snapshot: Json | None) -> None:
        if snapshot is None:
            self.close(onlooker, TRY_AGAIN)
        elif not onlooker.is_gone:
            self.tell(onlooker, snapshot)
            self.onlookers[onlooker.table_id].add(onlooker)
        onlooker.in_step.set()

    def _post(self, sockets: Iterable[Listener], item: str | int) -> None:
        if recipients := tuple(sockets):
            self._outbox.put_nowait((recipients, item))
