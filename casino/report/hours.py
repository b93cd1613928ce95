"""What was earned in each hour: of one day as it passed, or of many by the clock."""

from collections import Counter
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Sum
from django.utils import timezone

from cashier.days import ONE_DAY, due_to_start, hour_of, start_of
from cashier.earnings import Earned
from cashier.models import CashierPolicy, DaySheet, HourTally
from casino.report.period import Period

ONE_HOUR = timedelta(hours=1)


class Hour(NamedTuple):
    starts: time
    name: str
    earned: Earned


def span_of(day: date) -> tuple[datetime, datetime]:
    """When the day began, and when it ended or is due to."""
    sheet = DaySheet.objects.filter(day=day).first()
    return (
        (sheet.began_at, sheet.ended_at) if sheet else (start_of(day), due_to_start(day + ONE_DAY))
    )


def hours_of(day: date) -> list[Hour]:
    """23 or 25 when the clocks change, and more or fewer around an early close."""
    tallies = HourTally.objects.filter(day=day)
    earned = {hour.starts_at: Earned(hour.commissions, hour.bets) for hour in tallies}
    began, ended = span_of(day)
    moments, moment = set(earned), hour_of(began)
    while moment < ended:
        moments.add(moment)
        moment += ONE_HOUR
    local = {moment: timezone.localtime(moment) for moment in sorted(moments)}
    repeats = Counter(start.hour for start in local.values())
    return [
        Hour(start.time(), _name(start, repeats[start.hour] > 1), earned.get(moment, Earned()))
        for moment, start in local.items()
    ]


def hours_by_the_clock(period: Period) -> list[Hour]:
    tallies = HourTally.objects.filter(day__range=period).values_list("clock_hour")
    sums = tallies.annotate(Sum("commissions"), Sum("bets"))
    earned = {hour: Earned(commissions, bets) for hour, commissions, bets in sums}
    first = CashierPolicy.current().day_starts.hour
    starts = (time((first + offset) % 24) for offset in range(24))
    return [Hour(start, f"{start:%H:%M}", earned.get(start.hour, Earned())) for start in starts]


def _name(start: datetime, is_repeated: bool) -> str:
    return f"{start:%H:%M %Z} ({start:%Y-%m-%d})" if is_repeated else f"{start:%H:%M}"
