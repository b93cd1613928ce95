"""What a committed batch has to tell the sockets of this process."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, Self

from accounts.refusals import Refusal
from games.engine.game import Json
from games.live import payloads
from games.live.books import Books
from games.live.jobs import Job, Look, Order, Watch, guest_of
from games.live.last_rounds import last_rounds
from games.live.messages import encode, unavailable
from games.live.table import TOTALS_EVERY, LiveTable, Owner, Untold


class Message(NamedTuple):
    table_id: int
    player_id: int | None  # None for everyone at the table
    text: str
    is_chat: bool = False  # which is only for players


@dataclass
class News:
    """The fields are in the order of delivery, so a balance never precedes its result."""

    answers: list[tuple[Order, Json | Refusal]] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    balances: dict[int, Json] = field(default_factory=dict)  # by player
    snapshots: list[tuple[Look, Json | None]] = field(default_factory=list)  # None: it failed
    public_snapshots: list[tuple[Watch, Json | None]] = field(default_factory=list)
    moved: set[int] = field(default_factory=set)  # tables that other processes should look at now
    was_held_up: bool = False

    @classmethod
    def of_failure(cls, jobs: list[Job]) -> Self:
        return cls(
            answers=[(job, unavailable()) for job in jobs if isinstance(job, Order)],
            snapshots=[(job, None) for job in jobs if isinstance(job, Look)],
            public_snapshots=[(job, None) for job in jobs if isinstance(job, Watch)],
        )

    def add_changes(self, table: LiveTable, books: Books, now: datetime) -> None:
        """Events go at once. Bets go as totals a few times a second, never one by one to all."""
        untold, table_id = table.untold, table.row.pk
        is_public = any(event.player_id is None for event in untold.events)
        totals_go = is_public or (untold.totals and now >= table.totals_due_at)
        if not (totals_go or untold.events):
            return
        self.messages += [Message(table_id, each.player_id, each.text) for each in untold.events]
        if totals_go:
            totals = encode({"type": "totals", **payloads.totals(table, books, now)})
            self.messages.append(Message(table_id, None, totals))
            table.totals_due_at = now + TOTALS_EVERY
        books.read_ahead((table.row, guest) for guest in untold.guests)
        for guest in untold.guests:
            where = payloads.position(table, table.owner_for(guest))
            own = encode({"type": "you", **where, **payloads.own_part(table, guest, books)})
            self.messages.append(Message(table_id, guest.id, own))
            self.balances[guest.id] = payloads.balance(books.chips(guest))
        table.untold = Untold(totals=not totals_go)

    def add_chat(self, table: LiveTable) -> None:
        if chat := table.chat.take_news():
            self.messages.append(Message(table.row.pk, None, encode(chat), is_chat=True))

    def add_public_snapshot(
        self, table: LiveTable, watch: Watch, books: Books, now: datetime
    ) -> None:
        totals = payloads.totals(table, books, now)
        self.public_snapshots.append((watch, payloads.snapshot(table, None, totals, now)))

    def add_snapshots(
        self, table: LiveTable, looks: list[Look], books: Books, now: datetime
    ) -> None:
        if not looks:
            return
        totals = payloads.totals(table, books, now)
        books.read_ahead((table.row, guest_of(look.caller)) for look in looks)
        player_ids = {look.caller.badge.player_id for look in looks}
        visits, last = payloads.visits(player_ids, now), last_rounds(table.row, player_ids, now)
        by_owner: dict[Owner, Json] = {}
        for look in looks:
            guest = guest_of(look.caller)
            if (owner := table.owner_for(guest)) not in by_owner:
                by_owner[owner] = payloads.snapshot(table, owner, totals, now)
            you = payloads.own_part(table, guest, books) | payloads.balance(books.chips(guest))
            you |= {"visit": visits[guest.id], "last": last.get(guest.id)}
            snapshot = by_owner[owner] | {"you": you}
            snapshot["chat"] = list(table.chat.lines)
            if turns := totals.get("turns"):
                snapshot["turn"] = min(turns, key=lambda turn: turn["player"] != you["player"])
            self.snapshots.append((look, snapshot))
