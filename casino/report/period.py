"""Which business days a report covers."""

from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from cashier.days import open_day
from core.refusals import Refusal, gettext_noop, quoted

EARLIEST_DAY = date(1900, 1, 1)
LONGEST_RANGE = 366


class Period(NamedTuple):
    first: date
    last: date

    @classmethod
    def ending(cls, last: date, days: int = 1) -> "Period":
        return cls(last - timedelta(days=days - 1), last)

    @property
    def length(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def is_one_day(self) -> bool:
        return self.first == self.last

    @property
    def dates(self) -> list[date]:
        return [self.first + timedelta(days=offset) for offset in range(self.length)]

    @property
    def query(self) -> str:
        """The query string that asks for it."""
        return f"date={self.first}" if self.is_one_day else f"from={self.first}&to={self.last}"

    def before(self) -> "Period | None":
        earlier = Period.ending(self.first - timedelta(days=1), self.length)
        return earlier if earlier.first >= EARLIEST_DAY else None

    def after(self, today: date) -> "Period | None":
        last = min(self.last + timedelta(days=self.length), today)
        return Period.ending(last, self.length) if self.last < today else None


def chosen_period(day: str | None, first: str | None, last: str | None) -> Period:
    """The day or range that someone asked for. What they leave out is the open day."""
    if day and (first or last):
        raise Refusal("invalid_date", gettext_noop("Ask for one date or for a range, not both."))
    today = open_day()
    end = _begun_day(day or last, today) or today
    period = Period(_begun_day(first, today) or end, end)
    _check_order(period)
    if period.length > LONGEST_RANGE:
        message = gettext_noop("That is %(days)s days. A report covers at most %(most)s.")
        raise Refusal("invalid_date", message, days=period.length, most=LONGEST_RANGE)
    return period


def open_ended_period(first: str | None, last: str | None) -> Period:
    """A range of any length, for an export. An end that is left out is no end."""
    today = open_day()
    period = Period(_read_day(first, today) or EARLIEST_DAY, _read_day(last, today) or date.max)
    _check_order(period)
    return period


def _check_order(period: Period) -> None:
    if period.first > period.last:
        message = gettext_noop("The range ends on %(last)s, before it starts on %(first)s.")
        first, last = (day.isoformat() for day in period)
        raise Refusal("invalid_date", message, first=first, last=last)


def _read_day(text: str | None, today: date) -> date | None:
    if not text:
        return None
    day = date.min
    with suppress(ValueError):
        day = date.fromisoformat(text.strip())
    if day < EARLIEST_DAY:
        message = gettext_noop("%(text)s is not a date. Write it like %(example)s.")
        raise Refusal("invalid_date", message, text=quoted(text), example=today.isoformat())
    return day


def _begun_day(text: str | None, today: date) -> date | None:
    if (day := _read_day(text, today)) and day > today:
        message = gettext_noop("The business day %(day)s has not begun. The open day is %(today)s.")
        raise Refusal("invalid_date", message, day=day.isoformat(), today=today.isoformat())
    return day
