"""A table that overflows opens another like it when all are full, and closes those to spare."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from accounts.models import Player
from core.sql import Prepared
from games.models import Seat, Table
from games.tables import lock_tables, set_up_table
from nights.models import Night, Overflow
from nights.planning.tables import MOST_ALIKE

# A guest who has just come to a table has no seat there until they bet.
KEPT_WHILE_EMPTY = timedelta(seconds=20)

Chore = Callable[[], object]


@Prepared
def _rows_at(night: int) -> QuerySet[Overflow]:
    return Overflow.objects.filter(table__night=night).select_related("table").order_by("pk")


_ORIGINALS = Prepared(
    lambda night: Overflow.objects.filter(table__night=night).values_list("table", "original")
)
_SEATS_OF = Prepared(
    lambda player: Seat.objects.filter(player=player).order_by("pk").values_list("table")
)
_SEATED = Prepared(
    lambda tables: Seat.objects.filter(table__in=tables).values_list("table").annotate(Count("pk"))
)


def originals_at(night_id: int) -> dict[int, int | None]:
    """By each table that overflows, None. By each spare, the table that it is like."""
    return dict(_ORIGINALS.rows(night=night_id))


def groups(night: Night) -> list[list[Table]]:
    """Its open tables in the lobby's order, each followed by its open spares."""
    originals, grouped = originals_at(night.pk), dict[int, list[Table]]()
    for table in night.open_tables():
        grouped.setdefault(originals.get(table.pk) or table.pk, []).append(table)
    return list(grouped.values())


def table_for(player: Player, table: Table) -> Table:
    """Of those like it: where they sit already, or else the fullest with a free seat."""
    if not any(map((alike := _Alike.of(table)).free_seats, alike.tables)):
        keep_enough_tables()
        alike = _Alike.of(table)
    still_open = {each.pk: each for each in alike.tables if each.is_open}
    for (table_id,) in _SEATS_OF.rows(player=player.pk):
        if table_id in still_open:
            return still_open[table_id]
    with_room = filter(alike.free_seats, alike.tables)
    return min(with_room, key=alike.free_seats, default=alike.original)


def keep_enough_tables() -> None:
    """Any number of processes may. With nothing to do, it takes no lock."""
    if (night := Night.running()) and any(_chores(night)):
        with transaction.atomic():
            night.lock()
            lock_tables()
            for chore in list(_chores(night)):
                chore()


def _chores(night: Night) -> Iterator[Chore]:
    if night.is_open:
        rows = _rows_at.objects(night=night.pk)
        for table_id in sorted({row.original_id or row.table_id for row in rows}):
            if (alike := _Alike.among(rows, table_id)).original.rules.seats:
                yield from alike.chores(timezone.now())


@dataclass(frozen=True)
class _Alike:
    """A table, and the spares that it has ever had."""

    original: Table
    overflows: bool  # the host may have turned that off since
    spares: list[Overflow]
    seated: dict[int, int]

    @classmethod
    def of(cls, table: Table) -> "_Alike":
        rows = _rows_at.objects(night=table.night_id) if table.night_id else []
        original_id = next((row.original_id for row in rows if row.table_id == table.pk), None)
        return cls.among(rows, original_id or table.pk)

    @classmethod
    def among(cls, rows: list[Overflow], original_id: int) -> "_Alike":
        own = [row.table for row in rows if row.table_id == original_id]
        (original,) = own or Table.with_ids([original_id])
        spares = [row for row in rows if row.original_id == original_id]
        seated = _SEATED.rows(tables=[original_id, *(each.table_id for each in spares)])
        return cls(original, original.is_open and bool(own), spares, dict(seated))

    @property
    def tables(self) -> list[Table]:
        return [self.original, *(each.table for each in self.spares)]

    def free_seats(self, table: Table) -> int:
        if table.fault or not table.is_open:
            return 0
        seats = table.seats_in_all
        return max(0, seats - self.seated.get(table.pk, 0)) if seats else 1

    def chores(self, now: datetime) -> Iterator[Chore]:
        # A fault would most likely halt the next table too.
        is_sound = not any(table.fault for table in self.tables)
        if self.overflows and is_sound and not any(map(self.free_seats, self.tables)):
            if closed := [table for table in self.tables if not table.is_open]:
                yield partial(self._set_up, closed[0], is_open=True)
            elif number := self._next_number():
                yield partial(self._add, number)
        for spare in self.spares:
            if spare.table.is_open:
                yield from self._chores_of(spare, now)

    def _chores_of(self, spare: Overflow, now: datetime) -> Iterator[Chore]:
        is_to_spare = self._is_to_spare(table := spare.table)
        if is_to_spare != (spare.spare_since is not None):
            row = Overflow.objects.filter(pk=spare.pk)
            yield partial(row.update, spare_since=now if is_to_spare else None)
        # Either way, since the clock may have been put back.
        is_due = spare.spare_since and abs(now - spare.spare_since) >= KEPT_WHILE_EMPTY
        if (is_to_spare and is_due) or not self.original.is_open:
            yield partial(self._set_up, table, is_open=False)
        elif table.settings != self.original.settings:
            yield partial(self._set_up, table, is_open=True)

    def _is_to_spare(self, table: Table) -> bool:
        """It is empty, and its next guest has a seat at a table that will stay."""
        if table.pk in self.seated:
            return False
        staying = [each for each in self.tables if each.pk in self.seated or each.pk < table.pk]
        return not self.overflows or any(map(self.free_seats, staying))

    def _next_number(self) -> int | None:
        stem = f"{self.original.slug}-"
        taken = set(Table.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
        return next((n for n in range(2, MOST_ALIKE + 1) if f"{stem}{n}" not in taken), None)

    def _add(self, number: int) -> None:
        original = self.original
        spare = Table(slug=f"{original.slug}-{number}", name=f"{original.name[:56]} {number}")
        self._set_up(spare, is_open=True)
        Overflow.objects.create(table=Table.objects.get(slug=spare.slug), original=original)

    def _set_up(self, spare: Table, *, is_open: bool) -> None:
        set_up_table(
            spare.slug,
            name=spare.name,
            game=self.original.game,
            settings=self.original.read_settings(),
            is_open=is_open,
            night_id=self.original.night_id,
        )
        Overflow.objects.filter(table__slug=spare.slug).update(spare_since=None)
