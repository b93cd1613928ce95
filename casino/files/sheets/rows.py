"""What a file of any format comes down to: numbered rows of text."""

from datetime import date
from typing import NamedTuple

SERIAL_ZERO = date(1899, 12, 30)  # unless a workbook says that it counts from 1904


class Row(NamedTuple):
    line: int  # as an editor or a spreadsheet numbers it
    cells: list[str]  # stripped, and at least one is not empty

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def has_figures(self) -> bool:
        """After the first cell that is filled."""
        return any(map(str.isdigit, "".join(self.filled[1:])))


class Number(str):
    """A workbook's numeric cell, in which a point is known to be the decimal mark."""

    __slots__ = ()
