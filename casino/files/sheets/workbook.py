"""The rows of an XLSX workbook, read as a stream."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from decimal import Decimal
from typing import Any
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import from_excel
from openpyxl.xml.constants import ARC_STYLE, SHARED_STRINGS
from openpyxl.xml.functions import fromstring

from casino.files.sheets.cells import StoredCell, shared_texts, stored_rows
from casino.files.sheets.merged import MergedCells
from casino.files.sheets.problems import at_line, fault
from casino.files.sheets.rows import Number, Row
from core.refusals import Refusal, gettext_noop

LARGEST_UNPACKED_MEGABYTES = 200

# It warns of extensions that it drops, which matter only if the workbook is saved again.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


class Workbook:
    def __init__(self, content: bytes) -> None:
        with _refusing_damage():
            reader = ExcelReader(io.BytesIO(content), read_only=True, keep_links=False)
            self._archive = reader.archive
            _check_unpacked_size(self._archive)
            reader.read_manifest()
            reader.read_workbook()
            self._epoch = reader.wb.epoch
            self._date_styles = _date_styles(self._archive)
            parts = reader.package.Override
            shared = next((part for part in parts if part.ContentType == SHARED_STRINGS), None)
            self._texts = shared_texts(self._archive.open(shared.PartName[1:])) if shared else []
            self.sheets: dict[str, str] = {
                sheet.name: link.target
                for sheet, link in reader.parser.find_sheets()
                if sheet.state in {None, "visible"}
            }

    @property
    def serial_zero(self) -> date:
        """The day from which it counts: workbooks from older Macs start in 1904."""
        return self._epoch.date()

    def rows(self, sheet: str) -> Iterator[Row]:
        with _refusing_damage(), self._archive.open(self.sheets[sheet]) as source:
            merged = MergedCells(source)
            source.seek(0)
            for line, stored in stored_rows(source):
                cells = [""] * (stored[-1].position + 1)
                for cell in stored:
                    cells[cell.position] = self._as_text(line, cell)
                if any(cells):
                    yield Row(line, merged.filled_in(line, cells))

    def _as_text(self, line: int, cell: StoredCell) -> str:
        if not cell.text and cell.type != "str":
            message = gettext_noop(
                "The formula in %(cell)s has no result. Open the workbook and save it again."
            )
            raise at_line(
                line, fault(message, cell=f"{get_column_letter(cell.position + 1)}{line}")
            )
        if cell.type == "s":
            return self._texts[int(cell.text)].strip()
        if cell.type == "b":
            return str(cell.text in {"1", "true"})
        return self._number_or_date(cell) if cell.type == "n" else cell.text.strip()

    def _number_or_date(self, cell: StoredCell) -> str:
        value = float(cell.text)
        if cell.style in self._date_styles:
            with suppress(OverflowError, ValueError):
                if isinstance(moment := from_excel(value, self._epoch), datetime):
                    return moment.date().isoformat()
        # To the 15 digits that a spreadsheet shows, which drops the noise of binary fractions.
        return Number(format(Decimal(f"{value:.15g}"), "f"))


def _check_unpacked_size(archive: ZipFile) -> None:
    # The sizes can be trusted: `zipfile` unpacks no more of a part than it declares.
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED_MEGABYTES * 1024**2:
        message = gettext_noop("The workbook unpacks to more than %(most)s MB.")
        raise Refusal("too_large", message, most=LARGEST_UNPACKED_MEGABYTES)


def _date_styles(archive: ZipFile) -> set[int]:
    if ARC_STYLE not in archive.namelist():
        return set()
    tree: Any = fromstring(archive.read(ARC_STYLE))
    styles: Any = Stylesheet.from_tree(tree)
    return set(styles.date_formats)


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
