"""The columns that a kind of file has, and how to find them among a file's first rows."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from casino.files.sheets.problems import at_line, cited, fault
from casino.files.sheets.rows import Row
from casino.files.sheets.words import folded
from core.refusals import gettext_noop

_REMARK = re.compile(r"[(\[][^()\[\]]*[)\]]")
_LONGEST_HEADING = 200


@dataclass(frozen=True)
class Column:
    name: str  # as an export heads it
    headings: Sequence[str]  # patterns for the `folded` heading, the surest first
    required: bool = False

    def rank(self, heading: str) -> int | None:
        """How well the heading names this column: the lower the better."""
        plain = folded(_REMARK.sub("", heading[:_LONGEST_HEADING]))
        ranks = (rank for rank, each in enumerate(self.headings) if re.fullmatch(each, plain))
        return next(ranks, None)


@dataclass(frozen=True)
class Layout:
    columns: Sequence[Column]  # the first is the key, which says what a row is about
    is_key: Callable[[str], bool]  # whether a cell was meant as one, even if mistyped
    without_header: Sequence[str] = ()  # the columns of a file that has none, if it may
    key_is_words: bool = False  # a name, say, which a title or a whole line would pass for
    most_lines: int | None = None  # if it has a limit of its own

    @property
    def key(self) -> str:
        return self.columns[0].name

    @property
    def required(self) -> list[str]:
        return [column.name for column in self.columns if column.required]


@dataclass(frozen=True)
class Start:
    """Where the table starts, and the position of each column in it."""

    row: Row
    positions: dict[str, int]
    is_header: bool = True
    rivals: list[tuple[str, str]] = field(default_factory=list)  # headings that mean the same

    @property
    def merit(self) -> tuple[bool, int, int, int]:
        return (
            self.is_header,
            len(self.positions) * self.is_header,
            -self.row.line,
            len(self.row.cells),
        )

    def check(self) -> None:
        for first, second in self.rivals:
            message = gettext_noop(
                "The columns %(first)s and %(second)s mean the same. Remove or rename one."
            )
            raise at_line(self.row.line, fault(message, first=cited(first), second=cited(second)))


def find_start(first_rows: Sequence[Row], layout: Layout) -> Start | None:
    """The row that names the most columns or, in a file without one, the first row of data."""
    headers = [read_header(row, layout) for row in first_rows]
    if whole := [each for each in headers if each.positions.keys() >= set(layout.required)]:
        return max(whole, key=lambda start: start.merit)
    for row, header in zip(first_rows, headers, strict=True):
        if start := _as_first_row(row, layout):
            return start
        if header.positions and len(row.filled) > 1:
            break  # a header that lacks a column: to go by position would be a guess
    return None


def read_header(row: Row, layout: Layout) -> Start:
    header = Start(row, {})
    for column in layout.columns:
        claims = sorted(
            (rank, position)
            for position, cell in enumerate(row.cells)
            if cell
            and position not in header.positions.values()
            and (rank := column.rank(cell)) is not None
        )
        if claims:
            header.positions[column.name] = claims[0][1]
        if len(claims) > 1 and claims[0][0] == claims[1][0]:
            header.rivals.append((row.cells[claims[0][1]], row.cells[claims[1][1]]))
    return header


def _as_first_row(row: Row, layout: Layout) -> Start | None:
    first = row.filled[0]
    if layout.without_header and len(row.cells) >= len(layout.required) and layout.is_key(first):
        named = enumerate(layout.without_header, row.cells.index(first))
        return Start(row, {name: position for position, name in named}, is_header=False)
    return None
