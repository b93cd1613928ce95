"""What the writer can be asked to do. Each job is at one table."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Protocol

from accounts.socket_auth import SocketLogin
from games.engine.commands import Command
from games.engine.game import Guest


class Caller(Protocol):
    """The socket that a job's answer goes back to."""

    login: SocketLogin


# The same object each time, which a dictionary finds without comparing.
_guest = lru_cache(maxsize=16_384)(Guest)


def guest_of(caller: Caller) -> Guest:
    login = caller.login
    return _guest(login.player_id, login.nickname)


class Order:
    """Decide a player's command."""

    __slots__ = ("caller", "command", "guest", "receipt", "table_id")

    def __init__(self, table_id: int, caller: Caller, command: Command) -> None:
        self.table_id, self.caller, self.command = table_id, caller, command
        self.guest = guest_of(caller)
        self.receipt = f"{self.guest.id}:{command.id}"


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
