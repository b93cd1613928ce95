"""Closing business days, and `earnings.csv`, which holds them all.

A day is closed under the bank's lock. Every entry takes that lock before it asks which day is
open, so none can land on a closed day.
"""

import logging
from datetime import date, datetime
from pathlib import Path

from django.db.models import Count

from accounts.models import DoorEntry
from accounts.refusals import Refusal, gettext_noop
from accounts.trail import Warrant
from cashier.commission import rate_on
from cashier.days import ONE_DAY, clock_day, due_to_start, next_to_close, open_day, start_of
from cashier.earnings import earned_by_the_ledger
from cashier.holdings import holdings_after
from cashier.ledger import open_ledger
from cashier.models import ClosedDay, DaySheet
from cashier.money import as_decimal, format_amount
from casino.environment import data_dir, folder_lock
from casino.flushing import flush_file, flush_name
from casino.sheets.writing import csv_lines

logger = logging.getLogger(__name__)

EARNINGS_FILE = "earnings.csv"


def close_ended_days() -> list[ClosedDay]:
    """Close every day that has ended, and give them. If there is none, it takes no lock."""
    if closed := _close_ended_days():
        write_earnings_file()
    return closed


def close_early(day: date, warrant: Warrant) -> ClosedDay | None:
    """Close the day now, so that what follows belongs to the next. None if it was closed."""
    closed = close_early_in_the_books(day, warrant)
    write_earnings_file()
    return closed


def close_early_in_the_books(day: date, warrant: Warrant) -> ClosedDay | None:
    """For a caller that is in a transaction, and so writes the file only after it."""
    _close_ended_days()
    with open_ledger() as ledger:
        if day < next_to_close():
            return None
        if day > min(clock_day(ledger.now), next_to_close()):
            message = gettext_noop(
                "The business day %(day)s has not begun, so it cannot be closed."
            )
            raise Refusal("invalid_date", message, day=day.isoformat())
        closed = _close(day, ledger.now)
        figures = {"commissions": closed.commissions, "bets": closed.bets, "total": closed.total}
        warrant.record(
            gettext_noop("Closed the day early"),
            closed,
            before={"closed": False},
            after={"closed": True} | {name: format_amount(sum_) for name, sum_ in figures.items()},
        )
    return closed


def count_visitors(since: datetime, until: datetime | None = None) -> int:
    """How many different players came in."""
    entries = DoorEntry.objects.filter(event=DoorEntry.Event.ENTERED, at__gte=since)
    if until:
        entries = entries.filter(at__lt=until)
    # Not `distinct()`, for which SQLite would walk the whole log in the order of its players.
    visitors: int = entries.aggregate(count=Count("player", distinct=True))["count"]
    return visitors


def write_earnings_file() -> bool:
    """Bring `earnings.csv` up to date with the closed days, and say whether it now is.

    The database is the authority, so a failure here undoes nothing: housekeeping tries again.
    """
    path = data_dir() / EARNINGS_FILE
    try:
        with folder_lock():  # read under it, or a slow writer could put back an older list
            content = _earnings_csv().encode()
            if not path.exists() or path.read_bytes() != content:
                _replace(path, content)
    except OSError as error:
        logger.warning("%s cannot be written: %s", path, error.strerror)
        return False
    return True


def _close_ended_days() -> list[ClosedDay]:
    closed = []
    while next_to_close() < open_day():
        with open_ledger() as ledger:  # a day at a time, so that play goes on in between
            if (day := next_to_close()) < ledger.day:
                closed.append(_close(day, ledger.now))
    return closed


def _close(day: date, now: datetime) -> ClosedDay:
    began_at = start_of(day)
    ended_at = max(began_at, min(due_to_start(day + ONE_DAY), now))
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
