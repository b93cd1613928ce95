"""The earnings report's choice of day."""

from datetime import date

from accounts.refusals import Refusal, gettext_noop, quoted
from cashier.days import open_day

EARLIEST_DAY = date(1900, 1, 1)


def chosen_day(text: str | None) -> date:
    """The business day that someone asked for, or else the open one."""
    today = open_day()
    try:
        day = date.fromisoformat(text.strip()) if text else today
    except ValueError:
        day = date.min
    if day < EARLIEST_DAY:
        message = gettext_noop("%(text)s is not a date. Write it like %(example)s.")
        raise Refusal("invalid_date", message, text=quoted(text), example=today.isoformat())
    if day > today:
        message = gettext_noop("The business day %(day)s has not begun. The open day is %(today)s.")
        raise Refusal("invalid_date", message, day=day.isoformat(), today=today.isoformat())
    return day
