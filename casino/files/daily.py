"""What the files with a line for each day share."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import TypeVar

from casino.files.sheets.dates import DateOrder
from casino.files.sheets.problems import fault
from casino.files.sheets.sheet import Line, Sheet
from core.refusals import gettext_noop

DATE_HEADINGS = (
    r"(observation|business|trade|price)?date|fecha|data",
    r"(business)?day|dia|jornada",
)

Figures = TypeVar("Figures")


def read_days(
    sheet: Sheet, order: DateOrder | None, read: Callable[[date, Mapping[str, str]], Figures | None]
) -> dict[date, Figures]:
    """What `read` finds for each day, newest first. A day may be repeated, but not contradicted."""
    dates = sheet.dates("date", order)
    found: dict[date, tuple[int, Figures]] = {}

    def take(line: Line) -> None:
        day = dates.read(line.cells["date"])
        if (figures := read(day, line.cells)) is not None:
            first_line, first = found.setdefault(day, (line.number, figures))
            if first != figures:
                message = gettext_noop("%(day)s is also on line %(line)s, with other figures.")
                raise fault(message, day=day, line=first_line)

    sheet.read_each(take)
    return {day: found[day][1] for day in sorted(found, reverse=True)}
