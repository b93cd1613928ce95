"""The house's record of each day in a period."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from accounts.visitors import count_visitors, entries_between
from cashier.commission import rates_on
from cashier.days import ONE_DAY, day_of, due_to_start, next_to_close, open_day, start_of
from cashier.earnings import Earned, earned_by_day
from cashier.models import CashierPolicy, ClosedDay, DayRate, DaySheet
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
    unclosed = _unclosed([day for day in period.dates if day >= first_open])

    def day_on(day: date) -> Day:
        if not (record := records.get(day)):
            return unclosed.get(day) or Day(day, Status.UNRECORDED, Earned())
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


def _unclosed(days: list[date]) -> dict[date, Day]:
    """The open day, and any before it that wait to be closed."""
    if not days:
        return {}
    earned, rates, visitors = earned_by_day(days[0], days[-1]), rates_on(days), _visitors(days)
    return {
        day: Day(day, Status.OPEN, earned.get(day, Earned()), rates[day], visitors[day])
        for day in days
    }


def _visitors(days: list[date]) -> Counter[date]:
    """As the close will count them."""
    began, starts = start_of(days[0]), CashierPolicy.current().day_starts
    today = open_day()
    ended = due_to_start(days[-1] + ONE_DAY) if days[-1] < today else None
    if len(days) == 1:
        return Counter({days[0]: count_visitors(began, ended)})
    visits = {
        (min(max(day_of(at, starts), days[0]), today), player)
        for at, player in entries_between(began, ended).values_list("at", "player")
    }
    return Counter(day for day, _player in visits)
