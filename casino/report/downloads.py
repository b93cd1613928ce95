"""A report as a CSV file or a workbook. In neither can text become a formula."""

from datetime import date
from decimal import Decimal
from io import BytesIO
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from casino.report.figures import Report
from casino.report.sections import Section, sections_of
from casino.sheets.writing import Cell, csv_lines

LONGEST_SHEET_NAME = 31
WIDEST_COLUMN = 60
NUMBER_FORMATS = {Decimal: "#,##0.00", int: "#,##0", date: "yyyy-mm-dd"}


def as_csv(report: Report) -> bytes:
    """The sections one below the other, each under its title."""
    parts = ("".join(csv_lines([each.title], _lines(each))) for each in sections_of(report))
    return "\n".join(parts).encode()


def as_xlsx(report: Report) -> bytes:
    """A sheet for each section."""
    book, file = Workbook(), BytesIO()
    book.remove(book.worksheets[0])
    for section in sections_of(report):
        _fill(book.create_sheet(section.title[:LONGEST_SHEET_NAME]), section)
    book.save(file)
    return file.getvalue()


def _lines(section: Section) -> list[Any]:
    return [section.header, *section.rows] if section.header else [*section.rows]


def _fill(sheet: Worksheet, section: Section) -> None:
    for column, values in enumerate(zip(*_lines(section), strict=True), start=1):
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
