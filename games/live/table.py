"""A table as one process holds it in memory. The database remains the authority."""

from collections import deque
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from games.engine.game import Guest, Json
from games.engine.rounds import RoundState
from games.live.seats import Seats
from games.models import Event, Move, Round, Table

TOTALS_EVERY = timedelta(milliseconds=250)
RECENT_RESULTS = 18


@dataclass
class LiveRound:
    row: Round
    state: RoundState

    @property
    def is_over(self) -> bool:
        return self.row.finished_at is not None


@dataclass
class Unsaved:
    """What the present batch has done at a table."""

    rounds: dict[str, Round] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.rounds or self.moves or self.events)


@dataclass
class Untold:
    """What this process's sockets have yet to hear of a table."""

    events: list[str] = field(default_factory=list)
    totals: bool = False
    guests: set[Guest] = field(default_factory=set)  # whose own part has changed


@dataclass
class LiveTable:
    row: Table
    round: LiveRound | None
    seats: Seats
    recent: deque[Json]
    totals_due_at: datetime
    unsaved: Unsaved = field(default_factory=Unsaved)
    untold: Untold = field(default_factory=Untold)

    def changed_for(self, *guests: Guest) -> None:
        self.untold.totals = True
        self.untold.guests.update(guests)

    def wakes_at(self) -> datetime | None:
        moments = (
            self.round.row.deadline if self.round else None,
            self.seats.next_lapse,
            self.totals_due_at if self.untold.totals else None,
        )
        return min((moment for moment in moments if moment), default=None)
