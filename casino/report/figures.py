"""All of a report's figures, read at one moment."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from cashier.earnings import Earned
from casino.report.books import Reconciliation, books_of
from casino.report.corrections import Correction, corrections_on
from casino.report.days import Day, Status, days_in, earned_over, status_of
from casino.report.hours import Hour, hours_by_the_clock, hours_of, span_of
from casino.report.nights import NightHeld, nights_in
from casino.report.period import Period
from casino.report.play import GamePlay, PlayFigures, TablePlay, games_in, poker_in
from core.db_snapshot import read_snapshot

RECENT_DAYS = 14


@dataclass(frozen=True)
class Report:
    period: Period
    made_at: datetime
    days: list[Day]
    recent_days: list[Day]  # the days again or, to set a single day against, those up to it
    hours: list[Hour]
    span: tuple[datetime, datetime] | None  # this and the books: only for days in the ledger
    games: list[GamePlay]
    poker: list[TablePlay]  # in none of the other figures of play
    corrections: list[Correction]
    books: Reconciliation | None
    nights: list[NightHeld]

    @property
    def day(self) -> Day | None:
        return self.days[0] if self.period.is_one_day else None

    @property
    def status(self) -> Status:
        return status_of(self.days)

    @property
    def is_provisional(self) -> bool:
        return self.status == Status.OPEN

    @property
    def imported_days(self) -> int:
        return sum(day.status == Status.IMPORTED for day in self.days)

    @property
    def earned(self) -> Earned:
        return earned_over(self.days)

    @property
    def play(self) -> PlayFigures:
        return PlayFigures.together(game.play for game in self.games)

    @property
    def all_poker(self) -> PlayFigures:
        return PlayFigures.together(each.play for each in self.poker)

    @property
    def visitors(self) -> int | None:
        """Each player counts once for each day on which they came in."""
        return sum(day.visitors or 0 for day in self.days) if self.books else None

    @property
    def rates(self) -> list[int]:
        return _extremes({day.rate.rate for day in self.days if day.rate})

    @property
    def prices(self) -> list[int]:
        return _extremes({day.rate.price for day in self.days if day.rate and day.rate.price})


def report_on(period: Period) -> Report:
    with read_snapshot():
        recent = days_in(Period.ending(period.last, RECENT_DAYS) if period.is_one_day else period)
        days = recent[-period.length :]
        kept = [day for day in days if day.is_in_the_ledger]
        games, corrections = games_in(period), corrections_on([day.date for day in kept])
        return Report(
            period,
            made_at=timezone.now(),
            days=days,
            recent_days=recent,
            hours=_hours(period) if kept else [],
            span=(span_of(kept[0].date)[0], span_of(kept[-1].date)[1]) if kept else None,
            games=games,
            poker=poker_in(period),
            corrections=corrections,
            books=books_of(kept, games, corrections) if kept else None,
            nights=nights_in(period),
        )


def _hours(period: Period) -> list[Hour]:
    return hours_of(period.first) if period.is_one_day else hours_by_the_clock(period)


def _extremes(values: set[int]) -> list[int]:
    """The lowest and the highest: one value if they are the same, and none of nothing."""
    return sorted({min(values), max(values)}) if values else []
