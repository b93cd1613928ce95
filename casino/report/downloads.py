"""A report as a CSV file or a workbook. In neither can text become a formula."""

from casino.report.figures import Report
from casino.report.sections import sections_of
from core.csv_writing import csv_lines


def as_csv(report: Report) -> bytes:
    """The sections one below the other, each under its title."""
    parts = ("".join(csv_lines([each.title], each.lines)) for each in sections_of(report))
    return "\n".join(parts).encode()


def as_xlsx(report: Report) -> bytes:
    """A sheet for each section."""
    from casino.report.workbook import workbook_of  # openpyxl would add a tenth to every start

    return workbook_of(sections_of(report))
