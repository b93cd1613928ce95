"""The one reader. It goes by what is in a file, never by its name."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from casino.files.sheets.columns import Layout, Start, find_start, read_header
from casino.files.sheets.delimited import delimited_rows, separators_of
from casino.files.sheets.problems import at_line, fault
from casino.files.sheets.rows import Row
from casino.files.sheets.sheet import Sheet, listed
from casino.files.sheets.workbook import Workbook
from casino.files.text_files import decoded
from core.refusals import Refusal, gettext_noop, quoted

_ZIP = b"PK\x03\x04"
_XLS_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"

# How far down the table may start.
_ROWS_SEARCHED = 50
_CHARACTERS_SEARCHED = 50_000


def read_sheet(content: bytes, layout: Layout) -> Sheet:
    if content.startswith((_ZIP, _XLS_OR_ENCRYPTED)):
        return _read_workbook(content, layout)
    return _read_text(decoded(content), layout)


def _read_text(text: str, layout: Layout) -> Sheet:
    top = text[:_CHARACTERS_SEARCHED]
    tried = {
        separator: _first(delimited_rows(top, separator, strict=False))
        for separator in separators_of(top) + ("" if layout.key_is_words else " ")
    }
    starts = _starts(tried, layout)
    if layout.key_is_words and len(starts) > 1 and "," in starts and _is_plain_list(starts[","]):
        del starts[","]  # as in "Exemple, Núria"
    if len(starts) > 1:
        starts.pop(" ", None)  # a last resort, since headings and names have spaces too
    if not starts:
        raise _no_header(chain(*tried.values()), layout)
    separator = max(starts, key=lambda each: starts[each].merit)
    return Sheet(delimited_rows(text, separator), starts[separator], layout)


def _read_workbook(content: bytes, layout: Layout) -> Sheet:
    workbook = Workbook(content)
    tried = {name: _first(workbook.rows(name)) for name in workbook.sheets}
    starts = _starts(tried, layout)
    names = [name for name, start in starts.items() if start.is_header] or list(starts)
    if not names:
        raise _no_header(chain(*tried.values()), layout)
    if len(names) > 1:
        message = gettext_noop("Several sheets could be meant: %(names)s. Keep or show only one.")
        raise fault(message, names=listed(map(quoted, names)))
    return Sheet(workbook.rows(names[0]), starts[names[0]], layout, workbook.serial_zero)


def _first(rows: Iterator[Row]) -> list[Row]:
    return list(islice(rows, _ROWS_SEARCHED))


def _starts(tried: dict[str, list[Row]], layout: Layout) -> dict[str, Start]:
    starts = {way: start for way, rows in tried.items() if (start := find_start(rows, layout))}
    if layout.key_is_words and not any(start.is_header for start in starts.values()):
        rows = (row for row in chain(*tried.values()) if len(row.filled) > 1)
        if any(read_header(row, layout).positions for row in rows):
            return {}  # a header that lacks the key, and would itself be taken for one
    return starts


def _is_plain_list(start: Start) -> bool:
    return len(start.row.cells) == 1 if start.is_header else not start.row.has_figures


def _no_header(rows: Iterable[Row], layout: Layout) -> Refusal:
    headers = [read_header(row, layout) for row in rows]
    if not headers:
        return fault(gettext_noop("The file is empty."))
    closest = max(headers, key=lambda header: len(header.positions))
    missing = listed(quoted(name) for name in layout.required if name not in closest.positions)
    if closest.positions:
        cause = fault(gettext_noop("The header has no column for %(names)s."), names=missing)
        return at_line(closest.row.line, cause)
    message = gettext_noop("No header was found. Above the data, add a line that names %(names)s.")
    return fault(message, names=missing)
