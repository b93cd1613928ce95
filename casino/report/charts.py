"""The geometry of the report's bar charts.

Everything is in per cent of the plot, so the bars stretch to any width and the labels do not.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.formats import date_format

from cashier.earnings import Earned
from casino.report.days import Day, Status, earned_over, status_of
from casino.report.hours import Hour
from casino.report.period import Period
from core.chart_axis import AxisLabel, Scale

MOST_LABELS = 6  # along the bottom, so that they fit on a phone
MOST_DAYS = 92  # beyond it, a bar is a week: a day's would be too thin to see
BAR_SHARE = 0.72


class BarGroup(NamedTuple):
    name: str
    label: str
    earned: Earned
    status: Status = Status.CLOSED
    period: Period | None = None  # that has a report of its own


class Segment(NamedTuple):
    kind: str
    y: str
    height: str


class Bar(NamedTuple):
    column: BarGroup
    x: str
    segments: list[Segment]


class Chart:
    """Commissions stand on the axis. Bets stand on them, or hang below it if the house lost."""

    def __init__(self, columns: Sequence[BarGroup]) -> None:
        self.columns = columns
        highest = max(each.earned.commissions + max(each.earned.bets, 0) for each in columns)
        lowest = min(0, *(each.earned.bets for each in columns))
        self._scale = Scale(lowest, highest)
        self.grid = self._scale.grid
        self.bar_width = self._across(BAR_SHARE)

    @property
    def best(self) -> BarGroup:
        return max(self.columns, key=lambda column: column.earned.total)

    @property
    def worst(self) -> BarGroup:
        return min(self.columns, key=lambda column: column.earned.total)

    @property
    def bars(self) -> list[Bar]:
        return [
            Bar(column, self._across(place + (1 - BAR_SHARE) / 2), self._segments(column.earned))
            for place, column in enumerate(self.columns)
            if any(column.earned)
        ]

    @property
    def labels(self) -> list[AxisLabel]:
        every = -(-len(self.columns) // MOST_LABELS)
        places = range(0, len(self.columns), every)
        return [AxisLabel(self.columns[place].label, self._across(place + 0.5)) for place in places]

    def _segments(self, earned: Earned) -> list[Segment]:
        stack = [
            ("commissions", earned.commissions, earned.commissions),
            ("won", earned.total, earned.bets) if earned.bets > 0 else ("lost", 0, -earned.bets),
        ]
        return [
            Segment(kind, self._scale.y(top), self._scale.height(size))
            for kind, top, size in stack
            if size
        ]

    def _across(self, columns: float) -> str:
        return f"{columns / len(self.columns):.3%}"


def chart_of_days(days: list[Day]) -> Chart | None:
    size = 7 if is_by_week(days) else 1
    return _chart([_column_of(days[first : first + size]) for first in range(0, len(days), size)])


def is_by_week(days: list[Day]) -> bool:
    return len(days) > MOST_DAYS


def chart_of_hours(hours: list[Hour]) -> Chart | None:
    return _chart([BarGroup(hour.name, f"{hour.starts:%H:%M}", hour.earned) for hour in hours])


def _column_of(days: list[Day]) -> BarGroup:
    period = Period(days[0].date, days[-1].date)
    name = " – ".join(map(str, sorted(set(period))))
    label = date_format(period.first, "BRIEF_MONTH_DAY_FORMAT")
    return BarGroup(name, label, earned_over(days), status_of(days), period)


def _chart(columns: list[BarGroup]) -> Chart | None:
    return Chart(columns) if any(any(column.earned) for column in columns) else None
