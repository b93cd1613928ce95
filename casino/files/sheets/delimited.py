"""The rows of CSV, TSV and plain lists."""

import csv
import io
import re
from collections.abc import Iterator

from casino.files.sheets.problems import at_line, fault
from casino.files.sheets.rows import Row
from core.formulas import unescape_formulas
from core.refusals import gettext_noop

SEPARATORS = ",;\t|"

_EXCELS_HINT = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # how some programs save leading zeros from Excel


def separators_of(text: str) -> str:
    """The separators that the text may have."""
    hint = _EXCELS_HINT.match(text)
    return hint[1] if hint and hint[1] != '"' else SEPARATORS


def delimited_rows(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    """Unless `strict`, which is for trying a separator, a stray quotation mark is let pass."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(cleaned := [_cleaned(cell) for cell in cells]):
                yield Row(line, cleaned)
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            message = gettext_noop(
                'A quotation mark (") is out of place or never closed, or a cell is far too long.'
            )
            raise at_line(line, fault(message)) from None


def _cleaned(cell: str) -> str:
    kept = _KEPT_AS_TEXT.fullmatch(cell) if cell.startswith("=") else None
    return (kept[1] if kept else unescape_formulas(cell)).strip()
