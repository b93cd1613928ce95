"""A table that has been found in a file: its lines by column name, and what was left out."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple, TypeVar

from casino.files.sheets.columns import Layout, Start
from casino.files.sheets.dates import DateOrder, Dates
from casino.files.sheets.problems import Problems, at_line, cited, fault
from casino.files.sheets.rows import SERIAL_ZERO, Row
from core.refusals import Refusal, gettext_noop

MOST_LINES = 500_000
MOST_PROBLEMS = 20
MOST_TITLES = 3  # of those that could just as well be names

_ASIDE = re.compile(
    r"#\s|```|:?[-=]{3}|(sub|grand? )?total(s|es)?\b|suma?$|(source|fuente|font|not[ae]s?) ?:",
    re.IGNORECASE,
)
_UNIT = re.compile(
    r"-|[(\[].*[)\]]|[€$]|units?|eur(os?)?|usd.*|[dmya]{2,4}([-/.][dmya]{2,4}){2}", re.IGNORECASE
)

T = TypeVar("T")


class Line(NamedTuple):
    number: int
    cells: dict[str, str]  # only those of the columns that the file has
    overflows: bool


class Sheet:
    def __init__(
        self, rows: Iterable[Row], start: Start, layout: Layout, serial_zero: date = SERIAL_ZERO
    ) -> None:
        start.check()
        self._start, self._layout, self._serial_zero = start, layout, serial_zero
        self._left_out: list[int] = []
        self.lines: list[Line] = []
        for row in rows:
            self._take(row)

    @property
    def start(self) -> Start:
        return self._start

    def heading(self, name: str) -> str:
        """What the file calls a column."""
        return self._start.row.cells[self._start.positions[name]] if self._start.is_header else ""

    def at_start(self, cause: Refusal) -> Refusal:
        return at_line(self._start.row.line, cause)

    def column(self, name: str) -> Iterator[tuple[int, str]]:
        return ((line.number, line.cells.get(name, "")) for line in self.lines)

    def dates(self, name: str, order: DateOrder | None, *, ahead: bool = False) -> Dates:
        """The reader of a column's dates, which counts serial numbers as this file does."""
        return Dates(self.column(name), order, ahead=ahead, serial_zero=self._serial_zero)

    def read_each(self, read: Callable[[Line], T]) -> list[T]:
        """What `read` makes of every line, unless it refuses any."""
        results, problems = [], list[Refusal]()
        for line in self.lines:
            if len(problems) == MOST_PROBLEMS:
                problems.append(fault(gettext_noop("The lines after these were not checked.")))
                break
            try:
                results.append(read(_fitting(line)))
            except Refusal as cause:
                problems.append(at_line(line.number, cause))
        if problems:
            raise Problems(problems)
        return results

    def notes(self) -> Iterator[Refusal]:
        """What was passed over or assumed, since none of it may go unsaid."""
        if self._left_out:
            message = gettext_noop("Left out as titles, totals or remarks: line %(lines)s.")
            yield fault(message, lines=listed(self._left_out))
        used = self._start.positions.values()
        others = [cell for at, cell in enumerate(self._start.row.cells) if cell and at not in used]
        if others:
            yield fault(
                gettext_noop("Columns not used: %(names)s."), names=listed(map(cited, others))
            )
        if not self._start.is_header and len(self._start.row.filled) > 1:
            message = gettext_noop("There is no header, so the columns were taken as: %(names)s.")
            yield fault(message, names=listed(self._start.positions))

    def _take(self, row: Row) -> None:
        key = row.cell(self._start.positions[self._layout.key])
        if row.line == self._start.row.line and self._start.is_header:
            return
        if row.line < self._start.row.line:
            self._check_title(row, key)
            self._left_out.append(row.line)
        elif not self._layout.is_key(key) and self._is_aside(row):
            self._left_out.append(row.line)
        elif len(self.lines) == self._layout.most_lines:
            message = gettext_noop("The file may have at most %(most)s rows.")
            raise Refusal("too_large", message, most=Decimal(len(self.lines)))
        elif len(self.lines) < MOST_LINES:
            self.lines.append(self._line(row))
        else:
            message = gettext_noop("The file has more than %(most)s rows. Import it in parts.")
            raise Refusal("too_large", message, most=MOST_LINES)

    def _check_title(self, row: Row, key: str) -> None:
        if self._layout.key_is_words and not row.has_figures and len(self._left_out) < MOST_TITLES:
            return
        if self._layout.is_key(key) and len(row.filled) >= min(2, len(self._start.positions)):
            message = gettext_noop(
                "This looks like data, but the header is below, on line %(line)s."
            )
            raise at_line(row.line, fault(message, line=self._start.row.line))

    def _is_aside(self, row: Row) -> bool:
        """A total, a remark, the columns' units, or the header again where files were joined."""
        return bool(
            _ASIDE.match(row.filled[0])
            or (not self.lines and all(map(_UNIT.fullmatch, row.filled)))
            or row.cells == self._start.row.cells
            or not any(map(row.cell, self._start.positions.values()))
        )

    def _line(self, row: Row) -> Line:
        positions = self._start.positions
        width = len(self._start.row.cells) if self._start.is_header else max(positions.values()) + 1
        cells = {name: row.cell(position) for name, position in positions.items()}
        return Line(row.line, cells, overflows=any(row.cells[width:]))


def listed(items: Iterable[object], most: int = 10) -> str:
    texts = [str(item) for item in items]
    return ", ".join(texts[:most]) + "…" * (len(texts) > most)


def _fitting(line: Line) -> Line:
    if line.overflows:
        raise fault(
            gettext_noop(
                "It has more cells than there are columns. "
                "Put quotation marks around a cell that holds the separator."
            )
        )
    return line
