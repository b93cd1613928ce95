"""What the writer can be asked to do. Each job is at one table."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from accounts.socket_auth import SocketLogin
from games.engine.commands import Command
from games.engine.game import Guest


class Caller(Protocol):
    """The socket that a job's answer goes back to."""

    login: SocketLogin


def guest_of(caller: Caller) -> Guest:
    return Guest(caller.login.player_id, caller.login.nickname)


@dataclass(frozen=True, slots=True)
class Order:
    """Decide a player's command."""

    table_id: int
    caller: Caller
    command: Command

    @property
    def receipt(self) -> str:
        return f"{self.caller.login.player_id}:{self.command.id}"


@dataclass(frozen=True, slots=True)
class Look:
    """Take a snapshot."""

    table_id: int
    caller: Caller


@dataclass(frozen=True, slots=True)
class Spectate:
    """Take a snapshot for someone who is no player."""

    table_id: int
    spectator: object


@dataclass(frozen=True, slots=True)
class Attend:
    """Note until when these players' seats count as attended."""

    table_id: int
    until: Mapping[Guest, datetime]


@dataclass(frozen=True, slots=True)
class Tick:
    """Catch up with the database, and do whatever is due."""

    table_id: int


@dataclass(frozen=True, slots=True)
class Resume:
    """Give the running round a fresh clock, after a time in which nobody could play."""

    table_id: int
    keeps_seats: bool = False  # even where no clock runs. Those found at a start may be days old.


@dataclass(frozen=True, slots=True)
class Retime:
    """Store the table's timers as the wall clock now has them: it has been put back."""

    table_id: int


Job = Order | Look | Spectate | Attend | Tick | Resume | Retime
