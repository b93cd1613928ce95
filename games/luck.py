"""What the house won, beside what it could expect and how far chance alone moves that."""

from collections.abc import Iterable
from datetime import datetime
from math import sqrt
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum
from django.utils.translation import gettext, gettext_noop

from core.db_snapshot import read_snapshot
from core.sql import Prepared
from games.engine.odds import Z_95
from games.forecasts import forecast_of
from games.models import Round, Share, Table, TableTally

_VERDICTS = {
    "above": gettext_noop("Above the band"),
    "within": gettext_noop("Within the band"),
    "below": gettext_noop("Below the band"),
}


class Luck(NamedTuple):
    """Of the house, in hundredths."""

    rounds: int
    won: int
    expected: int
    margin: int  # chance leaves it this near to what is expected, 95 times in 100

    @property
    def low(self) -> int:
        return self.expected - self.margin

    @property
    def high(self) -> int:
        return self.expected + self.margin

    @property
    def side(self) -> str:
        return "above" if self.won > self.high else "below" if self.won < self.low else "within"

    @property
    def verdict(self) -> str:
        return gettext(_VERDICTS[self.side])

    @property
    def place(self) -> int:
        """On a scale from 0 to 100, of which the band is the middle half."""
        return min(100, max(0, round(50 + 25 * (self.won - self.expected) / max(1, self.margin))))


class LuckTotals(NamedTuple):
    """Some `TableTally` rows added up. Rounds are independent, so their variances add too."""

    rounds: int = 0
    staked: int = 0
    paid: int = 0
    foreseen: int = 0
    expected_win: float = 0
    variance: float = 0

    @classmethod
    def together(cls, totals: Iterable["LuckTotals"]) -> "LuckTotals":
        return cls(*map(sum, zip(*totals, strict=True)))

    @property
    def luck(self) -> Luck | None:
        """None unless its game has said what to expect of every stake."""
        if not self.staked or self.foreseen != self.staked:
            return None
        margin = Z_95 * sqrt(max(0, self.variance))
        return Luck(self.rounds, self.staked - self.paid, round(self.expected_win), round(margin))


class TableLuck(NamedTuple):
    table: Table | None  # None for all of them together
    luck: Luck


def luck_at_night(night_id: int, now: datetime) -> list[TableLuck]:
    """For each banked table that was played, and then for all, by the results shown so far."""
    with read_snapshot():
        totals = {pk: [LuckTotals(*figures)] for pk, *figures in _tallied.rows(night=night_id)}
        tables = {table.pk: table for table in Table.with_ids(list(totals))}
        for row in _unshown.objects(night=night_id, now=now, tables=list(totals)):
            totals[row.table_id].append(_taken_back(tables[row.table_id], row))
    by_table = [(tables[pk], LuckTotals.together(totals[pk])) for pk in sorted(totals)]
    lines = [TableLuck(table, each.luck) for table, each in by_table if each.luck]
    in_all = LuckTotals.together(each for _table, each in by_table if each.luck).luck
    return [*lines, TableLuck(None, in_all)] if in_all and len(lines) > 1 else lines


def _taken_back(table: Table, row: Round) -> LuckTotals:
    shown = LuckTotals(-1, -row.staked, -row.returned)
    if not (forecast := forecast_of(table.game, row.record)):
        return shown
    return shown._replace(
        foreseen=-row.staked, expected_win=forecast.net, variance=-forecast.variance
    )


@Prepared
def _tallied(night: int) -> QuerySet[TableTally, Any]:
    tallies = TableTally.objects.filter(table__night=night).values_list("table")
    sums = tallies.annotate(*(Sum(name) for name in LuckTotals._fields))
    return sums.filter(foreseen__sum__gt=0)


@Prepared
def _unshown(night: int, now: datetime, tables: list[int]) -> QuerySet[Round]:
    held_back = Share.objects.filter(night=night).held_back(now).values("round")
    return Round.objects.filter(pk__in=held_back, table__in=tables)
