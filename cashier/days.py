"""The business day: from 06:00 to 06:00 by the wall clock, named by the date it starts on."""

from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Min
from django.utils import timezone

from accounts.plain_sql import Prepared
from cashier.models import CashierPolicy, ClosedDay, DaySheet, Transfer

ONE_DAY = timedelta(days=1)

_LATEST = Prepared(lambda: Transfer.objects.order_by("-day").values_list("day")[:1])
_LAST_CLOSED = Prepared(lambda: ClosedDay.objects.order_by("-date").values_list("date")[:1])


def day_of(moment: datetime, starts: time) -> date:
    local = timezone.localtime(moment)
    return local.date() - timedelta(days=local.time() < starts)


def hour_of(moment: datetime) -> datetime:
    """The start of the wall clock's hour. In UTC, where a repeated hour is two different ones."""
    return timezone.localtime(moment).replace(minute=0, second=0, microsecond=0).astimezone(UTC)


def clock_day(now: datetime | None = None) -> date:
    """The day that the clock is in. It is not the open day if it was closed early."""
    return day_of(now or timezone.now(), CashierPolicy.current().day_starts)


def open_day(now: datetime | None = None) -> date:
    """The day that entries go to. It never runs backwards, even if the clock or settings do."""
    latest: date | None = _LATEST.first()
    return max(clock_day(now), latest or date.min, _day_after_the_closed())


def first_day() -> date | None:
    """The day of the casino's first transfer."""
    day: date | None = Transfer.objects.aggregate(day=Min("day"))["day"]
    return day


def next_to_close() -> date:
    """The oldest day that is not closed: the open day, unless some have ended unclosed."""
    return max(first_day() or open_day(), _day_after_the_closed())


def due_to_start(day: date) -> datetime:
    starts = CashierPolicy.current().day_starts
    return datetime.combine(day, starts, timezone.get_current_timezone()).astimezone(UTC)


def start_of(day: date) -> datetime:
    """When the day began, which is before it was due if the one before was closed early."""
    eve = DaySheet.objects.filter(day=day - ONE_DAY).first()
    return eve.ended_at if eve else due_to_start(day)


def _day_after_the_closed() -> date:
    last: date | None = _LAST_CLOSED.first()
    return last + ONE_DAY if last else date.min
