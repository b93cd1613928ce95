"""What a committed batch has to tell the sockets of this process."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Concatenate, NamedTuple, ParamSpec, Self, TypeVar

from django.db import Error

from core.refusals import Refusal
from games.discretion import fit_for_the_log
from games.engine.game import Guest
from games.funding import Funding
from games.live.dealing.books import Books
from games.live.dealing.table import TOTALS_EVERY, LiveTable, Owner, Untold
from games.live.protocol import payloads
from games.live.protocol.messages import AckMessage, PublicSnapshotMessage, SnapshotMessage, encode
from games.live.protocol.parts import ChipsPart, TotalsPart, YouPart
from games.live.protocol.refusals import unavailable
from games.live.writer import snapshots
from games.live.writer.jobs import Job, Look, Order, Spectate, guest_of
from games.live.writer.last_rounds import last_rounds
from games.live.writer.unseatings import last_unseatings

logger = logging.getLogger(__name__)

Given = ParamSpec("Given")
Made = TypeVar("Made")
Looked = tuple[Look, SnapshotMessage | None]  # None: it failed


class Message(NamedTuple):
    table_id: int
    player_id: int | None  # None for everyone at the table
    text: str
    is_chat: bool = False  # which is only for players


@dataclass
class Outgoing:
    """The fields are in the order of delivery, so a balance never precedes its result."""

    answers: list[tuple[Order, AckMessage | Refusal]] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    balances: dict[tuple[int, str], ChipsPart] = field(
        default_factory=dict
    )  # by player and account
    snapshots: list[Looked] = field(default_factory=list)
    unserved: list[tuple[int, int]] = field(default_factory=list)  # by table and player
    public_snapshots: list[tuple[Spectate, PublicSnapshotMessage | None]] = field(
        default_factory=list
    )
    fundings: dict[int, Funding] = field(default_factory=dict)  # of the tables with a snapshot
    moved: set[int] = field(default_factory=set)  # tables that other processes should look at now
    wrote: bool = False

    @classmethod
    def of_failure(cls, jobs: list[Job]) -> Self:
        return cls(
            answers=[(job, unavailable()) for job in jobs if isinstance(job, Order)],
            snapshots=[(job, None) for job in jobs if isinstance(job, Look)],
            public_snapshots=[(job, None) for job in jobs if isinstance(job, Spectate)],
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
            totals = encode({"type": "totals", **snapshots.totals(table, books, now)})
            self.messages.append(Message(table_id, None, totals))
            table.totals_due_at = now + TOTALS_EVERY
        books.read_ahead((table.row.funding, untold.guests))
        for guest in untold.guests:
            if own := _unless_it_fails(table, _own_message, guest, books):
                self.messages.append(Message(table_id, guest.id, own))
            else:
                self.unserved.append((table_id, guest.id))
            chips = books.chips(table.row.funding, guest)
            self.balances[guest.id, chips.name] = payloads.balance(chips)
        table.untold = Untold(totals=not totals_go)

    def add_chat(self, table: LiveTable) -> None:
        if chat := table.chat.take_changes():
            self.messages.append(Message(table.row.pk, None, encode(chat), is_chat=True))

    def add_public_snapshot(
        self, table: LiveTable, spectate: Spectate, books: Books, now: datetime
    ) -> None:
        totals = snapshots.totals(table, books, now)
        snapshot = _unless_it_fails(table, snapshots.snapshot, None, totals, now)
        self.public_snapshots.append((spectate, snapshot))

    def add_snapshots(
        self, table: LiveTable, looks: list[Look], books: Books, now: datetime
    ) -> None:
        if looks:
            self.fundings[table.row.pk] = table.row.funding
            self._add_snapshots(table, looks, snapshots.totals(table, books, now), books, now)

    def _add_snapshots(
        self, table: LiveTable, looks: list[Look], totals: TotalsPart, books: Books, now: datetime
    ) -> None:
        """Together, to share the queries. If that fails, by halves, to find whose it is."""
        made = _unless_it_fails(table, _snapshots, looks, totals, books, now)
        if made or len(looks) == 1:
            self.snapshots += made or [(looks[0], None)]
            return
        for half in (looks[: len(looks) // 2], looks[len(looks) // 2 :]):
            self._add_snapshots(table, half, totals, books, now)


def _unless_it_fails(
    table: LiveTable,
    make: Callable[Concatenate[LiveTable, Given], Made],
    *given: Given.args,
    **named: Given.kwargs,
) -> Made | None:
    """Making a view changes nothing, so the table can go on without that viewer."""
    try:
        return make(table, *given, **named)
    except Error:  # the transaction may be lost, and must not pass for committed
        raise
    except Exception as error:
        fault = fit_for_the_log(error, table.row)
        logger.error("A view of table %s could not be made", table.row.pk, exc_info=fault)
        return None


def _own_message(table: LiveTable, guest: Guest, books: Books) -> str:
    where = snapshots.position(table, table.owner_for(guest))
    return encode({"type": "you", **where, **snapshots.own_part(table, guest, books)})


def _snapshots(
    table: LiveTable, looks: list[Look], totals: TotalsPart, books: Books, now: datetime
) -> list[Looked]:
    books.read_ahead((table.row.funding, [guest_of(look.caller) for look in looks]))
    player_ids = {look.caller.login.player_id for look in looks}
    on_show = table.unrevealed(player_ids, now)
    visits = snapshots.visits(player_ids, table.row.night_id, now, on_show)
    last = last_rounds(table.row, player_ids, now, on_show)
    unseatings = last_unseatings(table.row, player_ids)
    by_owner: dict[Owner, PublicSnapshotMessage] = {}
    made: list[Looked] = []
    for look in looks:
        guest = guest_of(look.caller)
        if (owner := table.owner_for(guest)) not in by_owner:
            by_owner[owner] = snapshots.snapshot(table, owner, totals, now)
        you: YouPart = {
            **snapshots.own_part(table, guest, books),
            **payloads.balance(books.chips(table.row.funding, guest)),
            "visit": visits[guest.id],
            "last": last.get(guest.id),
            **unseatings.get(guest.id, {}),
        }
        chat, turn = list(table.chat.lines), snapshots.next_turn(totals, guest)
        made.append((look, {**by_owner[owner], "you": you, "chat": chat, **turn}))
    return made
