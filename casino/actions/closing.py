"""Closing business days, and `earnings.csv`, which holds them all.

A day is closed under the bank's lock. Every entry takes that lock before it asks which day is
open, so none can land on a closed day. A close is for good, so the clock alone, which may be
wrong, is not always enough for one.
"""

import logging
from datetime import date, datetime, timedelta
from enum import Enum, auto
from pathlib import Path

from django.utils import timezone

from accounts.audit_trail import Attribution
from accounts.visitors import count_visitors
from cashier.commission import rate_on
from cashier.days import (
    ONE_DAY,
    Calendar,
    clock_day,
    due_to_start,
    next_to_close,
    open_day,
    start_of,
)
from cashier.earnings import earned_by_the_ledger
from cashier.holdings import holdings_after
from cashier.ledger import open_ledger
from cashier.models import ClosedDay, DayRate, DaySheet
from casino.config.environment import data_dir, folder_lock
from core.csv_writing import csv_lines
from core.fsync import flush_file, flush_name
from core.money import as_decimal, format_amount
from core.refusals import Refusal, gettext_noop

logger = logging.getLogger(__name__)

EARNINGS_FILE = "earnings.csv"
SECONDS_FOR_THE_FOLDER = 5
JUST_ENDED = timedelta(minutes=10)


class Asked(Enum):
    """Who wants days closed, and so how far the clock is taken at its word."""

    BY_NOBODY = auto()
    BY_STAFF = auto()
    BY_STAFF_SURE_OF_THE_DATE = auto()


def close_ended_days(asked: Asked = Asked.BY_NOBODY) -> list[ClosedDay]:
    """Close the days known to have ended, and give them. If there is none, it takes no lock."""
    _forget_rates_of_days_to_come()
    if closed := _close_ended_days(asked):
        write_earnings_file()
    return closed


def close_early(
    day: date, attribution: Attribution, asked: Asked = Asked.BY_STAFF
) -> ClosedDay | None:
    """Close the day now, so that what follows belongs to the next. None if it was closed."""
    closed = close_early_in_the_books(day, attribution, asked)
    write_earnings_file()
    return closed


def close_early_in_the_books(
    day: date, attribution: Attribution, asked: Asked = Asked.BY_STAFF
) -> ClosedDay | None:
    """For a caller that is in a transaction, and so writes the file only after it."""
    _close_ended_days(Asked.BY_NOBODY)
    if day <= clock_day():
        _close_ended_days(asked, before=day)
    with open_ledger() as ledger:
        if day < next_to_close():
            return None
        if doubt := doubt_about(ledger.calendar, asked):
            raise doubt
        if day > min(ledger.calendar.clock_day, next_to_close()):
            message = gettext_noop(
                "The business day %(day)s has not begun, so it cannot be closed."
            )
            raise Refusal("invalid_date", message, day=day.isoformat())
        closed = _close(day, ledger.now)
        if day < ledger.day:
            return closed  # it had ended
        figures = {"commissions": closed.commissions, "bets": closed.bets, "total": closed.total}
        attribution.record(
            gettext_noop("Closed the day early"),
            closed,
            before={"closed": False},
            after={"closed": True} | {name: format_amount(sum_) for name, sum_ in figures.items()},
        )
    return closed


def doubt_about(calendar: Calendar, asked: Asked) -> Refusal | None:
    """Why the clock is not enough to close a day by, if it is not."""
    if not calendar.doubts_the_clock or asked is Asked.BY_STAFF_SURE_OF_THE_DATE:
        return None
    message = gettext_noop(
        "%(day)s stays open: this computer's date, %(today)s, is more than a week later and may "
        "be wrong, and a close cannot be undone."
    )
    dates = {"day": calendar.books_day.isoformat(), "today": timezone.localdate().isoformat()}
    return Refusal("invalid_date", message, **dates)


def write_earnings_file() -> bool:
    """Bring `earnings.csv` up to date with the closed days, and say whether it now is.

    The database is the authority, so a failure here undoes nothing: housekeeping tries again.
    """
    path = data_dir() / EARNINGS_FILE
    try:
        # Read under it, or a slow writer could put back an older list. Its holder may be frozen.
        with folder_lock().acquire(timeout=SECONDS_FOR_THE_FOLDER):
            content = _earnings_csv().encode()
            if not path.exists() or path.read_bytes() != content:
                _replace(path, content)
    except OSError as error:
        logger.warning("%s cannot be written: %s", path, error.strerror or error)
        return False
    return True


def _close_ended_days(asked: Asked, before: date = date.max) -> list[ClosedDay]:
    closed = []
    while (day := next_to_close()) < before and _has_ended(day, timezone.now(), asked):
        with open_ledger() as ledger:  # a day at a time, so that play goes on in between
            if day == next_to_close() and _has_ended(day, ledger.now, asked):
                closed.append(_close(day, ledger.now))
    return closed


def _has_ended(day: date, now: datetime, asked: Asked) -> bool:
    calendar = Calendar.read(now)
    if day < calendar.books_day:
        return True  # a later day has entries
    if day >= calendar.clock_day or doubt_about(calendar, asked):
        return False
    # Quiet days can wait. Closing them unasked would take the books as far as the clock is out.
    return asked is not Asked.BY_NOBODY or day == calendar.last_act or _seen_to_end(day, now)


def _seen_to_end(day: date, now: datetime) -> bool:
    """The casino was there during the day, and is there at its end."""
    end = due_to_start(day + ONE_DAY)
    eve = ClosedDay.objects.filter(date=day - ONE_DAY, closed_at__lt=end)
    return now - end < JUST_ENDED and eve.exists()


def _forget_rates_of_days_to_come() -> None:
    """Staff can only have set one while the date was wrong."""
    if DayRate.objects.filter(day__gt=open_day()).exists():
        with open_ledger() as ledger:
            DayRate.objects.filter(day__gt=ledger.day).delete()


def _close(day: date, now: datetime) -> ClosedDay:
    began_at, due = start_of(day), due_to_start(day + ONE_DAY)
    # A clock that is behind the whole day says nothing of when it ended.
    ended_at = min(due, now) if now >= began_at else max(began_at, due)
    rate_on(day).save()  # even without a purchase, so that no later price changes what it shows
    closed = ClosedDay.objects.create(
        date=day, closed_at=now, **earned_by_the_ledger(day)._asdict()
    )
    DaySheet.objects.create(
        day=closed,
        began_at=began_at,
        ended_at=ended_at,
        visitors=count_visitors(began_at, ended_at),
        **holdings_after(day)._asdict(),
    )
    return closed


def _earnings_csv() -> str:
    rows = (
        (day.date, as_decimal(day.commissions), as_decimal(day.bets), as_decimal(day.total))
        for day in ClosedDay.objects.order_by("date")
    )
    return "".join(csv_lines(["date", "commissions", "bets", "total"], rows))


def _replace(path: Path, content: bytes) -> None:
    """A reader, or a crash, finds the whole of the old file or the whole of the new."""
    draft = path.with_name(f".{path.name}.new")
    draft.write_bytes(content)
    flush_file(draft)
    draft.replace(path)
    flush_name(path)
