"""Write CSV with line feeds and ISO dates, in which no text can become a formula."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain

from core.formulas import escape_formulas

# Give an amount as a `Decimal` (`core.money.as_decimal`): the text "-5.00" would be escaped.
Cell = str | int | Decimal | date | None


def csv_lines(
    header: Sequence[Cell], rows: Iterable[Sequence[Cell]], *, as_they_are: bool = False
) -> Iterator[str]:
    r"""The lines of a file, made as they are asked for.

    `as_they_are` is for rows whose maker has escaped their text, and written their dates.

    >>> list(csv_lines(["name", "bets"], [["=1+1", Decimal("-5.00")]]))
    ['name,bets\n', "'=1+1,-5.00\n"]
    """
    # With its own line ending, the writer quotes text that holds either of the two characters.
    writer = csv.writer(_Echo())
    for row in chain([header], rows):
        yield (
            writer.writerow(row if as_they_are else map(_written, row)).removesuffix("\r\n") + "\n"
        )


def _written(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return escape_formulas(cell)
    return cell.isoformat() if isinstance(cell, date) else cell


class _Echo:
    """A file that hands back what is written to it, which `writerow` then returns."""

    def write(self, line: str) -> str:
        return line
