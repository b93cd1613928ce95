"""The business day: from 06:00 to 06:00 by the wall clock, named by the date it starts on."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Exists, Min, Subquery
from django.utils import timezone

from cashier.models import CashierPolicy, ClosedDay, DaySheet, Transfer
from core.sql import Prepared

Kind = Transfer.Kind

OPENING_KINDS = (Kind.CAPITAL, Kind.TAKINGS)
PLAY_KINDS = (Kind.PURCHASE, Kind.COMMISSION, Kind.STAKE)
# What finishes earlier play. The casino posts these by itself, with nobody there.
SEQUEL_KINDS = (Kind.PAYOUT, Kind.REFUND, Kind.HOUSE_WIN, Kind.HOUSE_LOSS, Kind.COLLECT)

ONE_DAY = timedelta(days=1)
CLOCK_BELIEVED_FOR = timedelta(days=7)
# How far an unused casino follows a clock that is put back. Further, and its battery is dead.
OPENING_MOVES_BACK = timedelta(days=366)

# In one query, since every movement of chips asks. A casino has its settings before any entry.
_CALENDAR = Prepared(
    lambda: CashierPolicy.objects.values_list(
        "day_starts",
        Subquery(Transfer.objects.order_by("-pk").values("day")[:1]),
        Subquery(Transfer.objects.exclude(kind__in=SEQUEL_KINDS).order_by("-pk").values("day")[:1]),
        Subquery(ClosedDay.objects.order_by("-date").values("date")[:1]),
        Exists(Transfer.objects.exclude(kind__in=OPENING_KINDS)),
    )
)


class Calendar(NamedTuple):
    """Where the clock stands, and where the books do."""

    clock_day: date
    last_entry: date | None = None
    last_act: date | None = None  # of the last entry that is no sequel
    last_closed: date | None = None

    @classmethod
    def read(cls, now: datetime | None = None) -> "Calendar":
        now = now or timezone.now()
        if not (rows := _CALENDAR.rows()):
            return cls(day_of(now, CashierPolicy().day_starts))
        day_starts, last_entry, last_act, last_closed, has_been_used = rows[0]
        today = day_of(now, day_starts)
        if last_entry and not has_been_used and last_entry - today <= OPENING_MOVES_BACK:
            last_entry = last_act = min(last_entry, today)
        return cls(today, last_entry, last_act, last_closed)

    @property
    def first_unclosed(self) -> date:
        return self.last_closed + ONE_DAY if self.last_closed else date.min

    @property
    def books_day(self) -> date:
        """The earliest day that can still take an entry."""
        return max(self.last_entry or self.clock_day, self.first_unclosed)

    @property
    def open_day(self) -> date:
        return max(self.clock_day, self.books_day)

    @property
    def doubts_the_clock(self) -> bool:
        """A wrong date looks just like a long pause. Only play, or staff, can say which it is."""
        return self.clock_day - self.books_day > CLOCK_BELIEVED_FOR

    def day_for(self, kind: Kind) -> date:
        """Where an entry goes. The less it shows that people are there, the less far that is."""
        if kind in PLAY_KINDS:
            return self.open_day
        if self.doubts_the_clock:
            return self.books_day
        if kind in SEQUEL_KINDS and self.last_act:
            return max(self.books_day, min(self.clock_day, self.last_act + ONE_DAY))
        return self.open_day

    def after(self, kind: Kind) -> "Calendar":
        """Once such an entry has been made."""
        day = self.day_for(kind)
        last_act = self.last_act if kind in SEQUEL_KINDS else day
        return Calendar(self.clock_day, day, last_act, self.last_closed)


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
    """The day that play goes to: never before the last play, even if the clock or settings are."""
    return Calendar.read(now).open_day


def first_day() -> date | None:
    """The day on which the books begin, if they have any transfer."""
    if not (first_entry := Transfer.objects.aggregate(day=Min("day"))["day"]):
        return None
    first_closed = DaySheet.objects.aggregate(first=Min("day"))["first"]
    day: date = min(first_entry, first_closed or open_day())
    return day


def next_to_close() -> date:
    """The oldest day that is not closed: the open day, unless some have ended unclosed."""
    return max(first_day() or open_day(), Calendar.read().first_unclosed)


def due_to_start(day: date) -> datetime:
    starts = CashierPolicy.current().day_starts
    return datetime.combine(day, starts, timezone.get_current_timezone()).astimezone(UTC)


def start_of(day: date) -> datetime:
    """When the day began, which is before it was due if the one before was closed early."""
    eve = DaySheet.objects.filter(day=day - ONE_DAY).first()
    return eve.ended_at if eve else due_to_start(day)
