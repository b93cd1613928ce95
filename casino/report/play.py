"""What was played, by game and by table."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from django.db.models import QuerySet, Sum
from django.utils.translation import gettext

from casino.report.period import Period
from games.catalog import GAMES
from games.engine.odds import as_percent
from games.luck import Luck, LuckTotals
from games.models import Table, TableTally


class PlayFigures(NamedTuple):
    """Some `TableTally` rows added up."""

    rounds: int = 0
    staked: int = 0
    paid: int = 0
    voided: int = 0
    refunded: int = 0
    rated: int = 0
    expected: int = 0
    foreseen: int = 0
    expected_win: float = 0
    variance: float = 0

    @classmethod
    def together(cls, plays: Iterable["PlayFigures"]) -> "PlayFigures":
        return cls(*map(sum, zip(*plays, strict=True)))

    @property
    def earned(self) -> int:
        return self.staked - self.paid

    @property
    def luck(self) -> Luck | None:
        return LuckTotals(*(getattr(self, name) for name in LuckTotals._fields)).luck

    @property
    def actual_return(self) -> Decimal | None:
        return _percent(self.paid, self.staked)

    @property
    def theoretical_return(self) -> Decimal | None:
        return _percent(self.expected, self.rated * TableTally.FINENESS)


class TablePlay(NamedTuple):
    table: Table
    play: PlayFigures


class GamePlay(NamedTuple):
    name: str
    tables: list[TablePlay]

    @property
    def title(self) -> str:
        return gettext(GAMES[self.name].title)

    @property
    def play(self) -> PlayFigures:
        return PlayFigures.together(each.play for each in self.tables)


def games_in(period: Period) -> list[GamePlay]:
    """The games and tables that were played, in the lobby's order."""
    games = {name: GamePlay(name, []) for name in GAMES}
    for each in _by_table(TableTally.objects.filter(day__range=period)):
        if each.table.funding.counts_for_earnings:
            games[each.table.game].tables.append(each)
    return [game for game in games.values() if game.tables]


def poker_in(period: Period) -> list[TablePlay]:
    """The house's tables at which players played each other, so that it earned nothing."""
    tables = Table.objects.of_the_house().cash()
    return _by_table(TableTally.objects.filter(day__range=period, table__in=tables))


def _by_table(tallies: QuerySet[TableTally]) -> list[TablePlay]:
    rows = tallies.values_list("table").annotate(*(Sum(name) for name in PlayFigures._fields))
    plays = {table: PlayFigures(*sums) for table, *sums in rows}
    played = [pk for pk, play in plays.items() if play.rounds or play.voided]
    return [TablePlay(table, plays[table.pk]) for table in Table.objects.filter(pk__in=played)]


def _percent(part: int, whole: int) -> Decimal | None:
    return as_percent(Fraction(part, whole)) if whole else None
