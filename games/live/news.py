"""What a committed batch has to tell the sockets of this process."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from accounts.refusals import Refusal
from games.engine.game import Json
from games.live import payloads
from games.live.books import Books
from games.live.jobs import Job, Look, Order, guest_of
from games.live.messages import encode, unavailable
from games.live.table import TOTALS_EVERY, LiveTable, Untold


@dataclass
class News:
    """The fields are in the order of delivery, so a balance never precedes its result."""

    answers: list[tuple[Order, Json | Refusal]] = field(default_factory=list)
    public: dict[int, list[str]] = field(default_factory=dict)  # by table
    private: dict[tuple[int, int], str] = field(default_factory=dict)  # by table and player
    balances: dict[int, Json] = field(default_factory=dict)  # by player
    snapshots: list[tuple[Look, Json | None]] = field(default_factory=list)  # None: it failed

    @classmethod
    def of_failure(cls, jobs: list[Job]) -> Self:
        return cls(
            answers=[(job, unavailable()) for job in jobs if isinstance(job, Order)],
            snapshots=[(job, None) for job in jobs if isinstance(job, Look)],
        )

    def add_changes(self, tables: list[LiveTable], books: Books, now: datetime) -> None:
        """Events go at once. Bets go as totals a few times a second, never one by one to all."""
        for table in tables:
            untold, table_id = table.untold, table.row.pk
            if not (untold.events or (untold.totals and now >= table.totals_due_at)):
                continue
            totals = encode({"type": "totals", **payloads.totals(table, now)})
            self.public[table_id] = [*untold.events, totals]
            for guest in untold.guests:
                own = {"type": "you", **payloads.position(table), **payloads.own_part(table, guest)}
                self.private[table_id, guest.id] = encode(own)
            table.untold, table.totals_due_at = Untold(), now + TOTALS_EVERY
        accounts = books.chips({player_id for _table_id, player_id in self.private})
        self.balances = {
            player_id: payloads.balance(chips) for player_id, chips in accounts.items()
        }

    def add_snapshots(
        self, looks: list[Look], tables: list[LiveTable], books: Books, now: datetime
    ) -> None:
        wanted = {look.table_id for look in looks}
        shared = {
            table.row.pk: (table, payloads.snapshot(table, now))
            for table in tables
            if table.row.pk in wanted
        }
        accounts = books.chips({look.caller.badge.player_id for look in looks})
        for look in looks:
            (table, public), guest = shared[look.table_id], guest_of(look.caller)
            you = payloads.own_part(table, guest) | payloads.balance(accounts[guest.id])
            self.snapshots.append((look, public | {"you": you}))
