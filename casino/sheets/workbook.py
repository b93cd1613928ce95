"""The rows of an XLSX workbook, read as a stream."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

import openpyxl

from accounts.refusals import Refusal, gettext_noop
from casino.sheets.problems import at_line, fault
from casino.sheets.rows import Number, Row

LARGEST_UNPACKED_MEGABYTES = 200

_ZIP = b"PK\x03\x04"
_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"
_LAST_ROW = 1_048_576

# It warns of styles and extensions that it drops, which matter only if the workbook is saved.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_OR_ENCRYPTED))


class Workbook:
    def __init__(self, content: bytes) -> None:
        self._content = content
        with _refusing_damage():
            _check_unpacked_size(content)
            self._book = self._opened(data_only=False)

    @property
    def sheet_names(self) -> list[str]:
        return [sheet.title for sheet in self._book.worksheets if sheet.sheet_state == "visible"]

    def rows(self, name: str) -> Iterator[Row]:
        results = None
        with _refusing_damage():
            for line, cells in _numbered(self._book, name):
                if any(cell.data_type == "f" for cell in cells):
                    results = results or _numbered(self._results, name)
                    cells = _worked_out(line, cells, results)
                if any(texts := [_as_text(cell.value) for cell in cells]):
                    yield Row(line, texts)

    @cached_property
    def _results(self) -> Any:
        """Read alone, these would not tell an empty cell from a formula never worked out."""
        return self._opened(data_only=True)

    def _opened(self, *, data_only: bool) -> Any:
        file = io.BytesIO(self._content)
        return openpyxl.load_workbook(file, read_only=True, data_only=data_only, keep_links=False)


def _check_unpacked_size(content: bytes) -> None:
    # The sizes can be trusted: `zipfile` unpacks no more of a part than it declares.
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
    if unpacked > LARGEST_UNPACKED_MEGABYTES * 1024 * 1024:
        message = gettext_noop("The workbook unpacks to more than %(most)s MB.")
        raise Refusal("too_large", message, most=LARGEST_UNPACKED_MEGABYTES)


def _numbered(book: Any, name: str) -> Iterator[tuple[int, Any]]:
    sheet = book[name]
    sheet.reset_dimensions()  # some programs declare too few rows
    for line, cells in enumerate(sheet.iter_rows(), 1):
        if line > _LAST_ROW:
            raise ValueError("no workbook has this many rows")
        yield line, cells


def _worked_out(line: int, cells: Any, results: Iterator[tuple[int, Any]]) -> Any:
    values = next(values for number, values in results if number == line)
    for cell, result in zip(cells, values, strict=True):
        if cell.data_type == "f" and result.data_type == "n" and result.value is None:
            message = gettext_noop(
                "The formula in %(cell)s has no result. Open the workbook and save it again."
            )
            raise at_line(line, fault(message, cell=cell.coordinate))
    return values


def _as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case str() | bool():
            return str(value).strip()
        case int():
            return Number(value)
        case float():  # to the 15 digits that a spreadsheet shows, which drops binary noise
            return Number(format(Decimal(f"{value:.15g}"), "f"))
        case date():
            return value.isoformat()[:10]
    return str(value)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception:  # openpyxl lets out whatever its ZIP and XML readers raise
        message = gettext_noop(
            "This workbook is damaged, has a password, or is of another kind, such as XLS or ODS. "
            "Save it as XLSX or CSV."
        )
        raise Refusal("unreadable", message) from None
