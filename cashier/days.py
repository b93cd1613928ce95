"""The business day: from 06:00 to 06:00 by the wall clock, named by the date it starts on."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Min, Subquery
from django.utils import timezone

from accounts.plain_sql import Prepared
from cashier.models import CashierPolicy, ClosedDay, DaySheet, Transfer

ONE_DAY = timedelta(days=1)

# In one query, since every movement of chips asks. A casino has its settings before any entry.
_CALENDAR = Prepared(
    lambda: CashierPolicy.objects.values_list(
        "day_starts",
        Subquery(Transfer.objects.order_by("-day").values("day")[:1]),
        Subquery(ClosedDay.objects.order_by("-date").values("date")[:1]),
    )
)


class _Calendar(NamedTuple):
    day_starts: time
    last_entry: date | None = None
    last_closed: date | None = None

    @classmethod
    def read(cls) -> "_Calendar":
        rows = _CALENDAR.rows()
        return cls(*rows[0]) if rows else cls(CashierPolicy().day_starts)

    @property
    def first_unclosed(self) -> date:
        return self.last_closed + ONE_DAY if self.last_closed else date.min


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
    calendar = _Calendar.read()
    by_the_clock = day_of(now or timezone.now(), calendar.day_starts)
    return max(by_the_clock, calendar.last_entry or date.min, calendar.first_unclosed)


def first_day() -> date | None:
    """The day of the casino's first transfer."""
    day: date | None = Transfer.objects.aggregate(day=Min("day"))["day"]
    return day


def next_to_close() -> date:
    """The oldest day that is not closed: the open day, unless some have ended unclosed."""
    return max(first_day() or open_day(), _Calendar.read().first_unclosed)


def due_to_start(day: date) -> datetime:
    starts = CashierPolicy.current().day_starts
    return datetime.combine(day, starts, timezone.get_current_timezone()).astimezone(UTC)


def start_of(day: date) -> datetime:
    """When the day began, which is before it was due if the one before was closed early."""
    eve = DaySheet.objects.filter(day=day - ONE_DAY).first()
    return eve.ended_at if eve else due_to_start(day)
