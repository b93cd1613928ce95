"""A cell that is merged over several rows speaks for each of them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import IO

from openpyxl.utils import column_index_from_string

_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
_CHUNK = 1024 * 1024
_LONGEST_MERGE = 40


class MergedCells:
    def __init__(self, source: IO[bytes]) -> None:
        self._last_lines: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self._carried: dict[int, tuple[str, int]] = {}
        for column, first, last in _merges(source):
            self._last_lines[int(first)][column_index_from_string(column.decode()) - 1] = int(last)

    def filled_in(self, line: int, cells: list[str]) -> list[str]:
        """Give it the rows in order."""
        for position, last_line in self._last_lines.get(line, {}).items():
            if position < len(cells):
                self._carried[position] = cells[position], last_line
        for position, (text, last_line) in self._carried.items():
            if line <= last_line:
                cells += [""] * (position + 1 - len(cells))
                cells[position] = text
        return cells


def _merges(source: IO[bytes]) -> Iterator[tuple[bytes, bytes, bytes]]:
    # They are listed after the cells, so they take a pass of their own, and a search is quickest.
    text = b""
    while chunk := source.read(_CHUNK):
        text = text[-_LONGEST_MERGE:] + chunk
        yield from _MERGE.findall(text)
