"""The sockets of this process, and the delivery of what each batch has for them, in order."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import cast

from pydantic_core import PydanticSerializationError

from accounts.socket_auth import SocketLogin
from core.refusals import Refusal
from games.funding import Funding
from games.live.protocol.messages import (
    AckMessage,
    PublicSnapshotMessage,
    RefusedMessage,
    SnapshotMessage,
    encode,
)
from games.live.protocol.parts import ChipsPart
from games.live.protocol.refusals import refused
from games.live.sockets.frames import Frame
from games.live.sockets.translation import translated, worded_fields
from games.live.sockets.transport import Outlet
from games.live.writer.outgoing import Outgoing

logger = logging.getLogger(__name__)

# Close codes. Daphne allows only 1000 and 3000 to 4999.
NOT_ADMITTED = 4403
TOO_MANY = 4429
TRY_AGAIN = 4503


@dataclass(eq=False, slots=True)
class Socket:
    login: SocketLogin
    table_id: int
    outlet: Outlet
    language: str
    # Set while no snapshot is on its way.
    in_step: asyncio.Event = field(default_factory=asyncio.Event)
    heard_at: float = field(default_factory=time.monotonic)
    chips_version: int = 0
    is_gone: bool = False


@dataclass(eq=False, slots=True)
class Spectator:
    """A socket that is no player's, and hears only what the whole table does."""

    table_id: int
    outlet: Outlet
    language: str
    in_step: asyncio.Event = field(default_factory=asyncio.Event)
    is_gone: bool = False


Listener = Socket | Spectator


class Outbox:
    """Gathers each socket's frames, so that they leave in one write."""

    def __init__(self) -> None:
        self._frames: defaultdict[Listener, list[Frame]] = defaultdict(list)

    def add(self, listeners: Iterable[Listener], text: str) -> "Outbox":
        frame, worded, frames = Frame(text), worded_fields(text), self._frames
        for each in listeners:
            frames[each].append(translated(text, worded, each.language) if worded else frame)
        return self

    def add_answer(self, socket: Socket, answer: AckMessage | RefusedMessage) -> None:
        """Any words in it are in the socket's language already."""
        self._frames[socket].append(Frame(encode(answer)))

    def add_balance(self, sockets: list[Socket], balance: ChipsPart) -> "Outbox":
        for socket in sockets:
            socket.chips_version = max(socket.chips_version, balance["version"])
        return self.add(sockets, encode({"type": "balance", **balance}))

    def send(self) -> None:
        for listener, frames in self._frames.items():
            listener.outlet.write(frames)


class Relay:
    def __init__(self) -> None:
        self.at_table: defaultdict[int, set[Socket]] = defaultdict(set)
        self.of_player: dict[int, set[Socket]] = {}
        self.spectators: defaultdict[int, set[Spectator]] = defaultdict(set)
        self._fundings: dict[int, Funding] = {}
        self._is_in_service = True

    def sockets_of(self, player_id: int, table_id: int | None = None) -> list[Socket]:
        sockets = self.of_player.get(player_id, ())
        return [socket for socket in sockets if table_id is None or table_id == socket.table_id]

    def chips_shown_on(self, socket: Socket) -> str:
        """The name of that account, once the socket has had its snapshot."""
        return self._fundings[socket.table_id].chips(socket.login.player_id)

    def remove(self, socket: Socket) -> None:
        socket.is_gone = True
        self.at_table[socket.table_id].discard(socket)
        others = self.of_player.get(socket.login.player_id, set())
        others.discard(socket)
        if not others:
            self.of_player.pop(socket.login.player_id, None)

    def remove_spectator(self, spectator: Spectator) -> None:
        spectator.is_gone = True
        self.spectators[spectator.table_id].discard(spectator)

    def tell_of_service(self, is_available: bool) -> None:
        """Only a change is told."""
        if is_available != self._is_in_service:
            self._is_in_service = is_available
            everyone = chain[Listener](*self.at_table.values(), *self.spectators.values())
            Outbox().add(everyone, self._service()).send()

    def deliver(self, outgoing: Outgoing) -> None:
        outbox = Outbox()
        for order, answer in outgoing.answers:
            socket = cast(Socket, order.caller)
            if isinstance(answer, Refusal):
                outbox.add_answer(socket, refused(order.command.id, answer, socket.language))
            else:
                outbox.add_answer(socket, answer)
        for table_id, player_id, text, is_chat in outgoing.messages:
            if player_id is not None:
                outbox.add(self.sockets_of(player_id, table_id), text)
            else:
                outbox.add(self.at_table[table_id], text)
                outbox.add(() if is_chat else self.spectators[table_id], text)
        for (player_id, account), balance in outgoing.balances.items():
            sockets = self.sockets_of(player_id)
            outbox.add_balance([s for s in sockets if self.chips_shown_on(s) == account], balance)
        outbox.send()
        for table_id, player_id in outgoing.unserved:  # they would go on with a stale part
            for socket in self.sockets_of(player_id, table_id):
                self.remove(socket)
                socket.outlet.close(TRY_AGAIN)
        self._fundings |= outgoing.fundings
        for look, snapshot in outgoing.snapshots:
            self._join(cast(Socket, look.caller), snapshot)
        for spectate, public in outgoing.public_snapshots:
            self._join(cast(Spectator, spectate.spectator), public)

    def _join(self, listener: Listener, snapshot: PublicSnapshotMessage | None) -> None:
        """A socket hears events only from its snapshot on, so it misses and repeats none."""
        listener.in_step.set()
        if (text := snapshot and _encoded(snapshot)) is None:
            listener.outlet.close(TRY_AGAIN)
        if not (snapshot and text) or listener.is_gone:
            return
        outbox = Outbox().add([listener], text)
        outbox.add([] if self._is_in_service else [listener], self._service()).send()
        if isinstance(listener, Spectator):
            self.spectators[listener.table_id].add(listener)
        else:
            listener.chips_version = cast(SnapshotMessage, snapshot)["you"]["version"]
            self.at_table[listener.table_id].add(listener)
            self.of_player.setdefault(listener.login.player_id, set()).add(listener)

    def _service(self) -> str:
        return encode({"type": "service", "available": self._is_in_service})


def _encoded(snapshot: PublicSnapshotMessage) -> str | None:
    """One that a game has put something odd in must not keep the others from theirs."""
    try:
        return encode(snapshot)
    except PydanticSerializationError:
        logger.exception("A snapshot cannot be encoded")
        return None
