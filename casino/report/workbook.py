"""A report's sections as a workbook, in which text cannot become a formula."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from io import BytesIO

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from casino.report.sections import Section
from core.csv_writing import Cell

LONGEST_SHEET_NAME = 31
WIDEST_COLUMN = 60
NUMBER_FORMATS = {Decimal: "#,##0.00", int: "#,##0", date: "yyyy-mm-dd"}


def workbook_of(sections: Iterable[Section]) -> bytes:
    book, file = Workbook(), BytesIO()
    book.remove(book.worksheets[0])
    for section in sections:
        _fill(book.create_sheet(section.title[:LONGEST_SHEET_NAME]), section)
    book.save(file)
    return file.getvalue()


def _fill(sheet: Worksheet, section: Section) -> None:
    for column, values in enumerate(zip(*section.lines, strict=True), start=1):
        for row, value in enumerate(values, start=1):
            _write(sheet, row, column, value)
        width = max(len(str(value)) for value in values) + 4
        sheet.column_dimensions[get_column_letter(column)].width = min(width, WIDEST_COLUMN)
    if section.header:
        sheet.freeze_panes = "A2"
        for heading in sheet[1]:
            heading.font = Font(bold=True)


def _write(sheet: Worksheet, row: int, column: int, value: Cell) -> None:
    if isinstance(value, str):
        cell = sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub("", value))
        cell.data_type = "s"  # openpyxl takes text that starts with "=" for a formula
        cell.quotePrefix = True  # and so would a spreadsheet, once someone edited the cell
    elif value is not None:
        sheet.cell(row, column, value).number_format = NUMBER_FORMATS[type(value)]
