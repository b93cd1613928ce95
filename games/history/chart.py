"""The geometry of a fortune's chart: a line of steps, with marks for the cashier and the desk."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.utils.timezone import localtime

from cashier.models import Transfer
from core.chart_axis import AxisLabel, Scale
from games.history.fortune import AT_THE_DESK, Fortune, Moment

SIDE = 1000  # of the line's own square, which is stretched over the plot
COLUMNS = 100  # each is drawn with three steps and two marks at most
SHORTEST_SPAN = timedelta(seconds=2)
SPAN_IN_SECONDS = timedelta(minutes=3)  # under it, labels in minutes could repeat
SLOWEST_REVEAL = timedelta(minutes=1)
MARGIN = 1.04  # leaves the last step something to stand on
MARKED = (Transfer.Kind.PURCHASE, Transfer.Kind.CASH_OUT, *AT_THE_DESK)


class Mark(NamedTuple):
    kind: str
    x: str
    y: str


class FortuneChart:
    def __init__(self, fortune: Fortune) -> None:
        self._fortune = fortune = Fortune(list(_never_back(fortune.moments)))
        self._span = max(fortune.last.at - fortune.first.at, SHORTEST_SPAN) * MARGIN
        self._scale = Scale(min(0, fortune.lowest.chips), fortune.highest.chips)
        self.grid = self._scale.grid

    @property
    def line(self) -> str:
        """As SVG path data."""
        steps = (
            f"H{self._across(moment.at) * SIDE:.0f}V{self._down(moment)}"
            for column in self._columns(self._fortune.moments)
            for moment in _outline(column)
        )
        return f"M0 {self._down(self._fortune.first)}{''.join(steps)}H{SIDE}"

    @property
    def marks(self) -> list[Mark]:
        return [
            Mark(kind, f"{self._across(last.at):.2%}", self._scale.y(last.chips))
            for kind in MARKED
            for *_, last in self._columns(m for m in self._fortune.moments if m.cause == kind)
        ]

    @property
    def labels(self) -> list[AxisLabel]:
        shares = (0, 0.5 / MARGIN, 1 / MARGIN)
        times = (localtime(self._fortune.first.at + self._span * share) for share in shares)
        form = "%H:%M:%S" if self._span < SPAN_IN_SECONDS else "%H:%M"
        return [AxisLabel(at.strftime(form), f"{self._across(at):.2%}") for at in times]

    def _columns(self, moments: Iterable[Moment]) -> Iterator[list[Moment]]:
        columns = groupby(moments, lambda moment: int(self._across(moment.at) * COLUMNS))
        return (list(column) for _, column in columns)

    def _across(self, at: datetime) -> float:
        return (at - self._fortune.first.at) / self._span

    def _down(self, moment: Moment) -> int:
        return round(self._scale.depth(moment.chips) * SIDE)


def chart_of(fortune: Fortune) -> FortuneChart | None:
    return FortuneChart(fortune) if len(fortune.moments) > 1 else None


def _never_back(moments: list[Moment]) -> Iterator[Moment]:
    """By the clock as it was at the opening. A reveal may also come just after a purchase."""
    latest, put_back = moments[0].at, timedelta(0)
    for moment in moments:
        if (behind := latest - moment.at - put_back) > SLOWEST_REVEAL:
            put_back += behind
        latest = max(latest, moment.at + put_back)
        yield moment._replace(at=latest)


def _outline(column: list[Moment]) -> list[Moment]:
    """Its peak, its trough and its end: thinning the line must hide no swing."""
    extremes = {pick(column, key=attrgetter("chips")) for pick in (min, max)} - {column[-1]}
    return [*sorted(extremes), column[-1]]
