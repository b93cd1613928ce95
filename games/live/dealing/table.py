"""A table as one process holds it in memory. The database remains the authority."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Self

from core.drafts import draft
from core.json_text import as_json
from core.refusals import Refusal
from core.schema import Settings
from core.steady_clock import LEEWAY
from games.engine.game import Guest, Json
from games.engine.rounds import RoundState
from games.live.dealing.chat import Chat
from games.live.dealing.seats import Seats
from games.live.protocol.events import EventStamp, GameEvent, TableEvent
from games.live.protocol.messages import milliseconds
from games.live.protocol.parts import RecentPart
from games.models import Event, Move, Round, Share, StandingStake, Table

TOTALS_EVERY = timedelta(milliseconds=250)
TIME_TO_SETTLE_IN = timedelta(seconds=15)  # for a round whose clock ran out while it was halted

Owner = Guest | None  # of a round: its player at a machine, and nobody where it is shared


@dataclass
class LiveRound:
    row: Round
    state: RoundState
    owner: Owner

    @property
    def is_over(self) -> bool:
        return self.row.finished_at is not None

    def is_due(self, now: datetime) -> bool:
        row = self.row
        is_from_another_time = row.finished_at is not None and row.finished_at > now + LEEWAY
        return is_from_another_time or (row.deadline is not None and row.deadline <= now)

    def shift(self, jump: timedelta) -> None:
        for name in ("deadline", "finished_at", "reveal_at"):
            if moment := getattr(self.row, name):
                setattr(self.row, name, moment + jump)


@dataclass
class Unsaved:
    """What the present batch has done at a table."""

    row: bool = False
    rounds: dict[str, Round] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    shares: list[Share] = field(default_factory=list)
    standing: list[StandingStake] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.row or self.rounds or self.moves or self.events)


@dataclass
class Untold:
    """What this process's sockets have yet to hear of a table."""

    events: list[Event] = field(default_factory=list)
    totals: bool = False
    guests: set[Guest] = field(default_factory=set)  # whose own part has changed


@dataclass
class LiveTable:
    row: Table
    rounds: dict[Owner, LiveRound]  # each owner's latest
    seats: Seats
    recent: deque[RecentPart]
    totals_due_at: datetime
    chat: Chat = field(default_factory=Chat)
    last_orders: bool = False
    waiting: Round | None = None  # the next round, if it holds stakes before it has opened
    next_unseating: datetime | None = None  # at a cash table
    unsaved: Unsaved = field(default_factory=Unsaved)
    untold: Untold = field(default_factory=Untold)

    @classmethod
    def bare(cls, row: Table, now: datetime) -> Self:
        """With nothing loaded, for changing a table whose game may not run."""
        return cls(row, {}, Seats(row.pk, [], now), deque(), now)

    @cached_property
    def settings(self) -> Settings:
        return self.row.read_settings()

    @cached_property
    def seats_in_all(self) -> int | None:
        return self.row.rules.seats and self.row.rules.seats_at(self.settings)

    @property
    def is_in_service(self) -> bool:
        return self.row.is_open and not (self.row.fault or self.last_orders)

    def is_in_a_hand(self, guest: Guest) -> bool:
        current = self.running_round(None)
        return current is not None and guest in current.state.dealt_in

    def owner_for(self, guest: Guest) -> Owner:
        return guest if self.row.machine else None

    def running_round(self, owner: Owner) -> LiveRound | None:
        current = self.rounds.get(owner)
        return None if current is None or current.row.finished_at else current

    def unrevealed(self, player_ids: Collection[int], now: datetime) -> list[str]:
        """These players' rounds that are still being shown. Stored times miss a clock's jump."""
        return [
            each.row.id
            for owner, each in self.rounds.items()
            if (owner is None or owner.id in player_ids) and (each.row.reveal_at or now) > now
        ]

    def stoppage(self) -> Refusal | None:
        machine = self.row.machine
        if machine is None or self.row.fault:
            return None
        return machine.stoppage(self.settings, self.row.memory)

    def wakes_at(self) -> datetime | None:
        moments = (
            *(current.row.deadline for current in self.rounds.values()),
            self.seats.next_lapse,
            self.next_unseating,
            self.totals_due_at if self.untold.totals else None,
        )
        return min((moment for moment in moments if moment), default=None)

    def shift(self, jump: timedelta) -> None:
        self.totals_due_at += jump
        for current in self.rounds.values():
            current.shift(jump)

    def set_round(self, owner: Owner, opened: LiveRound | None) -> None:
        if opened:
            self.rounds[owner] = opened
            self.unsaved.rounds[opened.row.id] = opened.row
        else:
            del self.rounds[owner]
        if owner is None:
            self.row.round = opened.row if opened else None

    def log(self, now: datetime, body: Json, **fields: object) -> Move:
        row = self.row
        row.step += 1
        move = draft(Move, table_id=row.id, step=row.step, at=now, body=body, **fields)
        self.unsaved.moves.append(move)
        return move

    def announce(
        self, fields: TableEvent | GameEvent, now: datetime, to: Guest | None = None
    ) -> None:
        """Store an event for the table's sockets, or for one player's."""
        stamp: EventStamp = {"now": milliseconds(now)}
        if to is None:
            self.row.seq = stamp["seq"] = self.row.seq + 1
        self.row.events_stored += 1
        event = draft(
            Event,
            table_id=self.row.pk,
            serial=self.row.events_stored,
            player_id=to.id if to else None,
            text=as_json({**fields, **stamp}),
            at=now,
        )
        self.unsaved.events.append(event)
        self.untold.events.append(event)
        self.changed_for(*([to] if to else []))

    def changed_for(self, *guests: Guest) -> None:
        self.untold.totals = True
        self.untold.guests.update(guests)
