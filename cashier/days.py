"""The business day: from 06:00 to 06:00 by the wall clock, named by the date it starts on."""

from datetime import date, datetime, time, timedelta

from django.db.models import Max
from django.utils import timezone

from cashier.models import CashierPolicy, Transfer


def day_of(moment: datetime, starts: time) -> date:
    local = timezone.localtime(moment)
    return local.date() - timedelta(days=local.time() < starts)


def open_day(now: datetime | None = None) -> date:
    """The day that entries go to. It never runs backwards, even if the clock or settings do."""
    by_the_clock = day_of(now or timezone.now(), CashierPolicy.current().day_starts)
    latest: date | None = Transfer.objects.aggregate(day=Max("day"))["day"]
    return max(by_the_clock, latest or by_the_clock)
