"""A table that overflows opens another like it when all are full, and closes those to spare."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from accounts.models import Player
from games.models import Seat, Table
from games.tables import lock_tables, set_up_table
from nights.models import Night, Overflow
from nights.planning.tables import MOST_ALIKE

# A guest who has just come to a table has no seat there until they bet.
KEPT_WHILE_EMPTY = timedelta(seconds=20)

Chore = Callable[[], object]


def groups(night: Night) -> list[list[Table]]:
    """Its open tables in the lobby's order, each followed by its open spares."""
    spares = Overflow.objects.filter(table__night=night, original__isnull=False)
    originals = dict(spares.values_list("table", "original"))
    grouped: dict[int, list[Table]] = {}
    for table in night.tables.filter(is_open=True).select_related("round"):
        grouped.setdefault(originals.get(table.pk, table.pk), []).append(table)
    return list(grouped.values())


def table_for(player: Player, table: Table) -> Table:
    """Of those like it: where they sit already, or else the fullest with a free seat."""
    keep_enough_tables()
    row = Overflow.objects.filter(table=table).first()
    original = row.original if row and row.original else table
    alike = _Alike.read(original)
    still_open = [each for each in alike.tables if each.is_open]
    if own := Seat.objects.filter(player=player, table__in=still_open).order_by("pk").first():
        return own.table
    return min(filter(alike.free_seats, alike.tables), key=alike.free_seats, default=original)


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
        rows = Overflow.objects.filter(table__night=night).select_related("table", "original")
        for original in {row.original or row.table for row in rows}:
            if original.rules.seats:
                yield from _Alike.read(original).chores(timezone.now())


@dataclass(frozen=True)
class _Alike:
    """A table, and the spares that it has ever had."""

    original: Table
    overflows: bool  # the host may have turned that off since
    spares: list[Overflow]
    seated: dict[int, int]

    @classmethod
    def read(cls, original: Table) -> "_Alike":
        spares = list(
            Overflow.objects.filter(original=original).select_related("table").order_by("pk")
        )
        seats = Seat.objects.filter(table__in=[original, *(each.table for each in spares)])
        overflows = original.is_open and Overflow.objects.filter(table=original).exists()
        return cls(
            original, overflows, spares, dict(seats.values_list("table").annotate(Count("pk")))
        )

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
        table, row = spare.table, Overflow.objects.filter(pk=spare.pk)
        is_to_spare = self._is_to_spare(table)
        if is_to_spare != (spare.spare_since is not None):
            yield partial(row.update, spare_since=now if is_to_spare else None)
        # Either way, since the clock may have been put back.
        is_due = spare.spare_since and abs(now - spare.spare_since) >= KEPT_WHILE_EMPTY
        if (is_to_spare and is_due) or not self.original.is_open:
            yield partial(self._set_up, table, is_open=False)
        elif table.settings != self.original.settings:
            yield partial(self._set_up, table, is_open=True)

    def _is_to_spare(self, table: Table) -> bool:
        """It is empty, and its next guest has a seat at a table that will stay."""
        staying = [each for each in self.tables if each.pk in self.seated or each.pk < table.pk]
        is_needed = self.overflows and not any(map(self.free_seats, staying))
        return table.pk not in self.seated and not is_needed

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
