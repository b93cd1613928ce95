"""Put right, or refuse, what calamine would misread without a word.

It gives an empty cell for an error such as #REF!, and for a formula that was never worked out,
and an empty cell would make an exclusion permanent. Nor does it tell whether days count from 1904,
or which cells of an ODS are merged.
"""

import io
import re
from collections.abc import Sequence
from datetime import date
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

from casino.files.sheets.rows import SERIAL_ZERO
from casino.files.sheets.workbook import check_unpacked_size, unreadable
from core.refusals import Refusal, gettext_noop

UNSOLVED = "\ufdd0"  # stands for a formula's missing result: Unicode keeps it out of all text
COLUMNS = ["".join(name) for length in (1, 2, 3) for name in product(*[ascii_uppercase] * length)]

_MAC_ZERO = date(1904, 1, 1)
_SPARE_CELLS = 1_000_000  # how many a grid may have in empty rows and columns

# The records Date1904 with CalcPrecision; and BoolErr or Formula, holding an error.
_XLS_1904 = b"\x22\x00\x02\x00\x01\x00\x0e\x00\x02\x00"
_XLS_ERROR = re.compile(
    rb"\x05\x02\x08\x00.{7}\x01|\x06\x00.{8}\x02.[\x00\x07\x0f\x17\x1d\x24\x2a\x2b].{3}\xff\xff",
    re.DOTALL,
)

_ODS_1904 = re.compile(rb'null-date [^<>]*date-value="1904')
_ODS_MERGED = re.compile(rb'number-rows-spanned="(?!1")')
_ODS_ERROR = re.compile(rb'<table:table-cell [^<>]*value-type="error"[^<>]*>')
_ODS_UNSOLVED = re.compile(rb"(<table:table-cell (?![^<>]*value-type=)[^<>]*:formula=[^<>]*)/>")

_XLSX_1904 = re.compile(rb"""workbookPr\s[^<>]*date1904=["'](1|true)""")
_XLSX_ERROR = re.compile(rb"""t=(?<=\st=)["']e["'](?=[^<>]*>)""")
_XLSX_FORMULA = re.compile(rb"<(\w+:)?f\b")
_XLSX_UNSOLVED = re.compile(
    rb"""<((?:\w+:)?)c\b(?![^<>]*\st=["']str)(?:[^<>]*(\sr=["']\w+["']))?[^<>]*(?<!/)>\s*"""
    rb"<\1f\b[^<>]*(?:/>|>[^<]*</\1f>)\s*(?:<\1v\s*/>|<\1v>\s*</\1v>)?\s*(?=</\1c>)"
)
_XLSX_PLACE = re.compile(rb' r="([A-Z]{1,3})([0-9]+)"(?=[^<>/]*>)')
_XLSX_NO_PLACE = re.compile(rb'<(\w+:)?c\b(?![^<>]* r=")')
_XLSX_TEXTS = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"


class Mended(NamedTuple):
    content: bytes
    serial_zero: date
    # Where each row and column of it stood in the original.
    lines: Sequence[int] = range(1, 2**31)
    positions: Sequence[int] = range(len(COLUMNS))


def mended(content: bytes) -> Mended:
    if not content.startswith(b"PK"):
        return _xls(content)
    with ZipFile(io.BytesIO(content)) as archive:
        # The sizes can be trusted: `zipfile` gives no more of a part than it declares.
        check_unpacked_size(sum(part.file_size for part in archive.infolist()))
        wanted = (".xml", ".rels", "mimetype")  # no pictures, and so no XLSB either
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith(wanted)}
    return _ods(parts) if "content.xml" in parts else _xlsx(parts)


def _xls(content: bytes) -> Mended:
    if _XLS_ERROR.search(content):
        message = gettext_noop(
            "This XLS workbook has cells with errors, such as #N/A. Save it as XLSX or CSV."
        )
        raise Refusal("unreadable", message)
    return Mended(content, _MAC_ZERO if _XLS_1904 in content else SERIAL_ZERO)


def _ods(parts: dict[str, bytes]) -> Mended:
    cells = parts["content.xml"]
    if _ODS_MERGED.search(cells):
        message = gettext_noop(
            "This ODS workbook has cells that are merged over several rows. Save it as XLSX."
        )
        raise Refusal("unreadable", message)
    marked = rb'\1 office:value-type="string" office:string-value="%s"/>' % UNSOLVED.encode()
    parts["content.xml"] = cells = _ODS_UNSOLVED.sub(marked, _ODS_ERROR.sub(_as_shown, cells))
    return Mended(_packed(parts), _MAC_ZERO if _ODS_1904.search(cells) else SERIAL_ZERO)


def _as_shown(error: re.Match[bytes]) -> bytes:
    """A cell of text that has no value of its own reads as what it shows."""
    return error[0].replace(b'"error"', b'"string"').replace(b' office:string-value=""', b"")


def _xlsx(parts: dict[str, bytes]) -> Mended:
    for listed in ElementTree.fromstring(parts["[Content_Types].xml"]):
        if listed.get("ContentType") == _XLSX_TEXTS:  # calamine does not look it up there
            parts.setdefault("xl/sharedStrings.xml", parts[listed.attrib["PartName"][1:]])
    marked = rb'<\1c\2 t="str"><\1v>%s</\1v>' % UNSOLVED.encode()
    sheets = [name for name, part in parts.items() if b"sheetData>" in part]
    for name in sheets:
        if b"<!DOCTYPE" in parts[name]:  # no workbook has one, and calamine skips its entities
            raise unreadable()
        parts[name] = _XLSX_ERROR.sub(b't="str"', parts[name])
        if _XLSX_FORMULA.search(parts[name]):
            parts[name] = _XLSX_UNSOLVED.sub(marked, parts[name])
    places = _close_gaps(parts, sheets)
    serial_zero = _MAC_ZERO if any(map(_XLSX_1904.search, parts.values())) else SERIAL_ZERO
    return Mended(_packed(parts), serial_zero, *places)


def _close_gaps(parts: dict[str, bytes], sheets: list[str]) -> tuple[list[int], ...]:
    """Where a stray cell lies far off, take out the empty rows and columns, and list the rest."""
    used_columns, used_lines = set[bytes](), set[int]()
    for name in sheets:
        for place in _XLSX_PLACE.finditer(parts[name]):
            used_columns.add(place[1])
            used_lines.add(int(place[2]))
    positions = [at for at, name in enumerate(COLUMNS) if name.encode() in used_columns]
    lines = sorted(used_lines)
    grid = max(lines, default=0) * (max(positions, default=0) + 1)
    if grid < len(lines) * len(positions) + _SPARE_CELLS:
        return ()
    if any(_XLSX_NO_PLACE.search(parts[name]) for name in sheets):
        return ()  # a cell that does not say where it is could not be put back
    columns = {COLUMNS[old].encode(): COLUMNS[new].encode() for new, old in enumerate(positions)}
    rows = {old: new for new, old in enumerate(lines, 1)}
    for name in sheets:
        parts[name] = _XLSX_PLACE.sub(
            lambda place: b' r="%s%d"' % (columns[place[1]], rows[int(place[2])]), parts[name]
        )
    return lines, positions


def _packed(parts: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()
