"""Lock tables, and load those that this process does not hold as they now are."""

import math
from collections import deque
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta

from accounts.models import Player
from core.sql import Prepared, placeholder
from games import log
from games.engine.game import Guest
from games.last_orders import opens_no_rounds
from games.live.dealing.chat import Chat
from games.live.dealing.seats import Seats
from games.live.dealing.table import LiveRound, LiveTable, Owner
from games.live.protocol import payloads
from games.live.protocol.parts import RecentPart
from games.live.writer import stored
from games.models import Round, Table

_LOCK = Prepared(
    lambda: (
        Table.objects.select_for_update()
        .filter(pk__in=placeholder("ids"))
        .order_by("pk")
        .values_list("pk", "step")
    )
)


def lock_tables(table_ids: Collection[int]) -> dict[int, int]:
    """And give each table's step."""
    return dict(_LOCK.rows(ids=table_ids))


class TableCache:
    """One process's cache of the tables, valid while each one's `step` matches its row."""

    def __init__(self) -> None:
        self.tables: dict[int, LiveTable] = {}
        self.wakes: dict[int, datetime] = {}  # when each of them next needs a tick, if ever
        self._events_told: dict[int, int] = {}  # outlives the cache, so sockets miss no event

    def load(self, steps: Mapping[int, int], now: datetime) -> list[LiveTable]:
        """The tables that have been locked at these steps."""
        for table_id, step in steps.items():
            cached = self.tables.get(table_id)
            if cached is None or cached.row.step != step:
                (row,) = Table.with_ids([table_id])
                self.tables[table_id] = self._load(row, cached, now)
        return [self.tables[table_id] for table_id in steps]

    def committed(self, tables: Iterable[LiveTable]) -> None:
        for table in tables:
            self._events_told[table.row.pk] = table.row.events_stored
            if wake := table.wakes_at():
                self.wakes[table.row.pk] = wake
            else:
                self.wakes.pop(table.row.pk, None)

    def forget(self, table_ids: Iterable[int]) -> None:
        for table_id in table_ids:
            self.tables.pop(table_id, None)
            self.wakes.pop(table_id, None)

    def shift(self, jump: timedelta) -> None:
        """The wall clock has been changed. Each timer keeps the time that it had left."""
        for table in self.tables.values():
            table.shift(jump)
        self.wakes = {table_id: wake + jump for table_id, wake in self.wakes.items()}

    def _load(self, row: Table, cached: LiveTable | None, now: datetime) -> LiveTable:
        chat = Chat.load(row, cached.chat if cached else None)
        table = LiveTable(
            row, _load_rounds(row, cached, now), _load_seats(row, now), _recent(row), now, chat
        )
        table.waiting = _load_waiting(row)
        table.last_orders = opens_no_rounds(row)
        told = self._events_told.setdefault(row.pk, row.events_stored)
        table.untold.events += stored.events_since.objects(table=row.pk, serial=told)
        table.changed_for(*_guests_affected(table, cached))
        return table


def _load_rounds(table: Table, cached: LiveTable | None, now: datetime) -> dict[Owner, LiveRound]:
    if table.fault:
        return {}  # replaying them may be just what fails
    held = {each.row.id: each for each in cached.rounds.values()} if cached else {}
    since = cached.row.step if cached else 0
    moved = {pk for pk, *_ in stored.moves_since.rows(table=table.pk, step=since)} if held else ()
    rounds = {}
    for row in _current_rounds(table, now):
        if row.id not in held or row.void_reason or _has_an_old_name(held[row.id]):
            state = log.state_of(table, row)
        else:
            known = held[row.id].state
            state = log.replayed(known, row, since) if row.id in moved else known
        rounds[row.id] = LiveRound(row, state, owner_of(row))
    # A finished round's row cannot change, so only memory takes its pause through a clock's jump.
    for each in held.values():
        if each.is_over and not each.is_due(now) and (each.owner or each.row.id in rounds):
            state = rounds[each.row.id].state if table.inherits else each.state
            rounds[each.row.id] = LiveRound(each.row, state, each.owner)
    in_order = sorted(rounds.values(), key=lambda each: each.row.number or math.inf)
    return {each.owner: each for each in in_order}


def _current_rounds(table: Table, now: datetime) -> list[Round]:
    if table.machine:
        return stored.rounds_at_a_machine.objects(table=table.pk, now=now)
    return stored.shared_round.objects(round_id=table.round_id or "")


def _load_waiting(table: Table) -> Round | None:
    if not table.remembers or table.fault:
        return None
    return table.rounds.unfinished().exclude(pk__in=[table.round_id or ""]).first()


def _has_an_old_name(held: LiveRound) -> bool:
    """A standing stake would carry a nickname on from round to round, though it was erased."""
    if held.row.memory is None:
        return False
    known = {(each.id, each.nickname) for each in (*held.state.inherited, *held.state.stakes)}
    players = Player.objects.filter(pk__in={pk for pk, _nickname in known})
    return known != set(players.values_list("pk", "nickname"))


def _recent(table: Table) -> deque[RecentPart]:
    most = table.rules.recent_results
    rows = stored.recent_rounds(most).objects(table=table.pk)
    return deque((payloads.listing(row, owner_of(row)) for row in rows), most)


def owner_of(row: Round) -> Owner:
    return Guest(row.player.pk, row.player.nickname) if row.player else None


def _load_seats(table: Table, now: datetime) -> Seats:
    seats = stored.seats.objects(table=table.pk)
    for seat in seats:
        seat.guest = Guest(seat.player_id, seat.player.nickname)
    return Seats(table.pk, seats, now, frees_the_quiet=not table.is_cash)


def _guests_affected(table: LiveTable, cached: LiveTable | None) -> set[Guest]:
    """Whose part may have changed while the cache was behind."""
    guests: set[Guest] = set()
    if cached:
        moves = stored.moves_since.rows(table=table.row.pk, step=cached.row.step)
        guests |= {Guest(pk, nickname) for _round, pk, nickname in moves if pk}
        unseated = cached.seats.taken.keys() - table.seats.taken.keys()
        guests |= cached.untold.guests | {cached.seats.taken[pk].guest for pk in unseated}
    # Credit may have been collected at the cashier.
    if table.untold.events or table.row.funding.credit or not cached:
        for current in (*table.rounds.values(), *(cached.rounds.values() if cached else ())):
            guests.update([current.owner] if current.owner else current.state.stakes.keys())
    if table.row.is_cash:  # a reminder sits a player out without a move
        guests.update(seat.guest for seat in table.seats.taken.values())
    return guests
