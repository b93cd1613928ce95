"""The sockets of this process, and the delivery of news to them, in order."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import cast

from accounts.socket_auth import Badge
from core.refusals import Refusal
from games.engine.game import Json
from games.live.protocol.messages import encode, refused
from games.live.sockets.translation import interpreted, worded_fields
from games.live.sockets.transport import Letter, Outlet
from games.live.writer.outgoing import News

logger = logging.getLogger(__name__)

# Close codes. Daphne allows only 1000 and 3000 to 4999.
NOT_ADMITTED = 4403
TOO_MANY = 4429
TRY_AGAIN = 4503


@dataclass(eq=False, slots=True)
class Socket:
    badge: Badge
    table_id: int
    outlet: Outlet
    language: str
    # Set while no snapshot is on its way.
    in_step: asyncio.Event = field(default_factory=asyncio.Event)
    heard_at: float = field(default_factory=time.monotonic)
    chips_version: int = 0
    is_gone: bool = False


@dataclass(eq=False, slots=True)
class Onlooker:
    """A socket that is no player's, and hears only what the whole table does."""

    table_id: int
    outlet: Outlet
    language: str
    in_step: asyncio.Event = field(default_factory=asyncio.Event)
    is_gone: bool = False


Listener = Socket | Onlooker


class Mail:
    """Gathers each socket's letters, so that they leave in one write."""

    def __init__(self) -> None:
        self._letters: defaultdict[Listener, list[Letter]] = defaultdict(list)

    def add(self, listeners: Iterable[Listener], text: str) -> "Mail":
        letter, worded, letters = Letter(text), worded_fields(text), self._letters
        for each in listeners:
            letters[each].append(interpreted(text, worded, each.language) if worded else letter)
        return self

    def add_balance(self, sockets: list[Socket], balance: Json) -> "Mail":
        for socket in sockets:
            socket.chips_version = max(socket.chips_version, balance["version"])
        return self.add(sockets, encode({"type": "balance", **balance}))

    def send(self) -> None:
        for listener, letters in self._letters.items():
            listener.outlet.write(letters)


class Relay:
    def __init__(self) -> None:
        self.at_table: defaultdict[int, set[Socket]] = defaultdict(set)
        self.of_player: dict[int, set[Socket]] = {}
        self.onlookers: defaultdict[int, set[Onlooker]] = defaultdict(set)
        self._is_in_service = True

    def sockets_of(self, player_id: int, table_id: int | None = None) -> list[Socket]:
        sockets = self.of_player.get(player_id, ())
        return [socket for socket in sockets if table_id is None or table_id == socket.table_id]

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

    def tell_of_service(self, is_available: bool) -> None:
        """Only a change is told."""
        if is_available != self._is_in_service:
            self._is_in_service = is_available
            everyone = chain[Listener](*self.at_table.values(), *self.onlookers.values())
            Mail().add(everyone, self._service()).send()

    def deliver(self, news: News) -> None:
        mail = Mail()
        for order, answer in news.answers:
            socket = cast(Socket, order.caller)
            if isinstance(answer, Refusal):
                answer = refused(order.command.id, answer, socket.language)
            mail.add([socket], encode(answer))
        for table_id, player_id, text, is_chat in news.messages:
            if player_id is not None:
                mail.add(self.sockets_of(player_id, table_id), text)
            else:
                mail.add(self.at_table[table_id], text)
                mail.add(() if is_chat else self.onlookers[table_id], text)
        for player_id, balance in news.balances.items():
            mail.add_balance(self.sockets_of(player_id), balance)
        mail.send()
        for table_id, player_id in news.unserved:  # they would go on with a stale part
            for socket in self.sockets_of(player_id, table_id):
                self.remove(socket)
                socket.outlet.close(TRY_AGAIN)
        for look, snapshot in news.snapshots:
            self._join(cast(Socket, look.caller), snapshot)
        for watch, snapshot in news.public_snapshots:
            self._join(cast(Onlooker, watch.onlooker), snapshot)

    def _join(self, listener: Listener, snapshot: Json | None) -> None:
        """A socket hears events only from its snapshot on, so it misses and repeats none."""
        listener.in_step.set()
        if (text := snapshot and _encoded(snapshot)) is None:
            listener.outlet.close(TRY_AGAIN)
        if not (snapshot and text) or listener.is_gone:
            return
        mail = Mail().add([listener], text)
        mail.add([] if self._is_in_service else [listener], self._service()).send()
        if isinstance(listener, Onlooker):
            self.onlookers[listener.table_id].add(listener)
        else:
            listener.chips_version = snapshot["you"]["version"]
            self.at_table[listener.table_id].add(listener)
            self.of_player.setdefault(listener.badge.player_id, set()).add(listener)

    def _service(self) -> str:
        return encode({"type": "service", "available": self._is_in_service})


def _encoded(snapshot: Json) -> str | None:
    """One that a game has put something odd in must not keep the others from theirs."""
    try:
        return encode(snapshot)
    except (TypeError, ValueError):
        logger.exception("A snapshot cannot be encoded")
        return None
