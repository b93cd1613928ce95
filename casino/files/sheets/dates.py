"""Dates as people write them. Whether the day or the month comes first is never guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from django.utils import timezone

from casino.files.sheets.problems import cited, fault
from casino.files.sheets.rows import SERIAL_ZERO
from casino.files.sheets.words import words_of
from core.refusals import Refusal, gettext_noop

_MONTH_NAMES = (
    "january enero gener", "february febrero febrer", "march marzo marc", "april abril",
    "may mayo maig", "june junio juny", "july julio juliol", "august agosto agost ag",
    "september septiembre setiembre setembre", "october octubre", "november noviembre novembre",
    "december diciembre desembre",
)  # fmt: skip
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, None)
}
_PASSED_OVER = re.compile(
    r"st|nd|rd|th|o|er|(mon|tue|wed|thu|fri|sat|sun|lun|mie|jue|vie|sab|dom|dil|dim|dij|div|dis|diu)"
    r"[a-z]*|martes"
)
_TIME_OF_DAY = re.compile(r"[T ,]+[0-9]{1,2}:[0-9]{2}.*")
_SERIAL = re.compile(r"([2-9][0-9]{4})([.,][0-9]+)?")  # a spreadsheet's count of days
_LONGEST = 80
_FIRST_YEAR = 1900
_EARLIEST_PRESENT = 2026  # a clock that says less has a dead battery


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


class UnclearDates(Refusal):
    """Only the person can settle it. `readings` has the example's date in each order."""

    def __init__(self, line: int, text: str, readings: dict[DateOrder, date]) -> None:
        message = gettext_noop(
            "Line %(line)s: %(text)s could have the day or the month first, "
            "and no other date in the file settles it."
        )
        super().__init__("unclear_dates", message, line=line, text=cited(text))
        self.readings = readings


class _Parts(NamedTuple):
    year: int
    month: int
    day: int
    may_be_swapped: bool = False


class Dates:
    """Reads one column. In one of dates that lie `ahead`, the year 99 is 2099 and not 1999."""

    def __init__(
        self,
        column: Iterable[tuple[int, str]],
        order: DateOrder | None,
        *,
        ahead: bool = False,
        serial_zero: date = SERIAL_ZERO,
    ) -> None:
        this_year = max(timezone.localdate().year, _EARLIEST_PRESENT)
        self._last_short_year = 2099 if ahead else this_year + 1
        self._serial_zero = serial_zero
        self._order = order or self._order_of(column)

    def read(self, text: str) -> date:
        if not text:
            raise fault(gettext_noop("The date is missing."))
        if day := self._reading(text, self._order):
            return day
        message = gettext_noop("%(text)s is not a date. Write it like 2026-03-25.")
        if self._readings(text):
            message = (
                gettext_noop("%(text)s is not a date with the day first, as the others are.")
                if self._order == DateOrder.DAY_FIRST
                else gettext_noop("%(text)s is not a date with the month first, as the others are.")
            )
        raise fault(message, text=cited(text))

    def _order_of(self, column: Iterable[tuple[int, str]]) -> DateOrder:
        """By the first date that can be read in one order only. Any that disagrees is refused."""
        unclear = None
        for line, text in column:
            readings = self._readings(text)
            if len(readings) == 1:
                return next(iter(readings))
            if not unclear and len(set(readings.values())) > 1:
                unclear = UnclearDates(line, text, readings)
        if unclear:
            raise unclear
        return DateOrder.DAY_FIRST

    def _readings(self, text: str) -> dict[DateOrder, date]:
        return {order: day for order in DateOrder if (day := self._reading(text, order))}

    def _reading(self, text: str, order: DateOrder) -> date | None:
        if not (parts := _parts_of(text, self._serial_zero)):
            return None
        year, month, day, may_be_swapped = parts
        if may_be_swapped and order == DateOrder.MONTH_FIRST:
            month, day = day, month
        if year < 100:
            year += 2000 if 2000 + year <= self._last_short_year else 1900
        with suppress(ValueError, OverflowError):
            return date(year, month, day) if year >= _FIRST_YEAR else None
        return None


def looks_like_date(text: str) -> bool:
    return _parts_of(text, SERIAL_ZERO) is not None


@lru_cache(maxsize=4096)
def _parts_of(text: str, serial_zero: date) -> _Parts | None:
    if len(text) > _LONGEST:
        return None
    if serial := _SERIAL.fullmatch(text):
        day = serial_zero + timedelta(days=int(serial[1]))
        return _Parts(day.year, day.month, day.day)
    words = [
        word for word in words_of(_TIME_OF_DAY.sub("", text)) if not _PASSED_OVER.fullmatch(word)
    ]
    numbers = [word for word in words if word.isascii() and word.isdigit()]
    names = [word for word in words if word not in numbers]
    return _with_named_month(numbers, names) if names else _in_figures(numbers)


def _in_figures(numbers: list[str]) -> _Parts | None:
    match numbers:
        case [joined] if len(joined) == 8:
            return _Parts(int(joined[:4]), int(joined[4:6]), int(joined[6:]))
        case [year, month, day] if len(year) == 4:
            return _Parts(int(year), int(month), int(day))
        case [day, month, year] if len(year) in {2, 4}:
            return _Parts(int(year), int(month), int(day), may_be_swapped=True)
    return None


def _with_named_month(numbers: list[str], names: list[str]) -> _Parts | None:
    if len(numbers) != 2 or len(names) != 1 or names[0] not in _MONTHS:
        return None
    year, day = numbers if len(numbers[0]) == 4 else reversed(numbers)
    return _Parts(int(year), _MONTHS[names[0]], int(day)) if len(year) in {2, 4} else None
