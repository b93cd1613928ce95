"""The house's record of each day in a period."""

from dataclasses import dataclass
from datetime import date

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from cashier.commission import rate_on
from cashier.days import next_to_close, start_of
from cashier.earnings import Earned, earned_by_the_tallies
from cashier.models import ClosedDay, DayRate, DaySheet
from casino.closing import count_visitors
from casino.report.period import Period


class Status(TextChoices):
    OPEN = "open", _("provisional")
    CLOSED = "closed", _("closed")
    IMPORTED = "imported", _("imported")
    UNRECORDED = "unrecorded", _("no record")  # before the casino's first day


@dataclass(frozen=True)
class Day:
    date: date
    status: Status
    earned: Earned
    rate: DayRate | None = None
    visitors: int | None = None

    @property
    def is_in_the_ledger(self) -> bool:
        return self.status in {Status.OPEN, Status.CLOSED}


def days_in(period: Period) -> list[Day]:
    records = {day.date: day for day in ClosedDay.objects.filter(date__range=period)}
    rates = {rate.day: rate for rate in DayRate.objects.filter(day__range=period)}
    visitors = dict(DaySheet.objects.filter(day__date__range=period).values_list("day", "visitors"))
    first_open = next_to_close()

    def day_on(day: date) -> Day:
        if not (record := records.get(day)):
            return _open(day) if day >= first_open else Day(day, Status.UNRECORDED, Earned())
        earned = Earned(record.commissions, record.bets)
        if record.is_imported:
            return Day(day, Status.IMPORTED, earned)
        return Day(day, Status.CLOSED, earned, rates.get(day), visitors.get(day))

    return [day_on(day) for day in period.dates]


def earned_over(days: list[Day]) -> Earned:
    return Earned(*map(sum, zip(*(day.earned for day in days), strict=True)))


def status_of(days: list[Day]) -> Status:
    """That of the most telling day: an open one makes them all provisional."""
    statuses = {day.status for day in days}
    return next(status for status in Status if status in statuses)


def _open(day: date) -> Day:
    visitors = count_visitors(since=start_of(day))
    return Day(day, Status.OPEN, earned_by_the_tallies(day), rate_on(day), visitors)
