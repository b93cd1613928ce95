"""The process that reads one workbook from standard input.

It writes the day from which serial numbers count. Each visible sheet follows after an empty
line: its name, and then each row's number, positions and cells, as lines of JSON.
"""

import io
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NoReturn

from python_calamine import CalamineSheet, SheetTypeEnum, SheetVisibleEnum, load_workbook

from casino.files.sheets.workbook import REFUSED, SentCell, check_unpacked_size, unreadable
from casino.files.sheets.workbook_mending import COLUMNS, UNSOLVED, Mended, mended
from core.refusals import Refusal


def main() -> None:
    try:
        size = 0
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:  # buffered even with -u
            for line in _lines(mended(sys.stdin.buffer.read())):
                size += output.write(f"{line}\n".encode())
                check_unpacked_size(size)  # one long text may stand in many cells
    except Refusal as refusal:
        _refuse(refusal)
    except BaseException:  # a panic in Rust is no `Exception`
        _refuse(unreadable())


def _refuse(refusal: Refusal) -> NoReturn:
    words = json.dumps([refusal.code, refusal.message, refusal.details])
    sys.stderr.write(f"\n{words}\n")
    sys.exit(REFUSED)


def _lines(file: Mended) -> Iterator[str]:
    book = load_workbook(io.BytesIO(file.content))
    yield file.serial_zero.isoformat()
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            yield f"\n{json.dumps(about.name)}"
            yield from map(json.dumps, _rows(book.get_sheet_by_name(about.name), file))


def _rows(sheet: CalamineSheet, file: Mended) -> Iterator[tuple[int, list[int], list[SentCell]]]:
    """Those that hold something. A cell that is merged over several speaks for each of them."""
    merges = defaultdict[int, dict[int, int]](dict)
    for (top, position), (bottom, _right) in sheet.merged_cell_ranges or ():
        merges[top + 1][position] = bottom + 1
    carried: dict[int, tuple[SentCell, int]] = {}
    _top, left = sheet.start or (0, 0)
    for row, values in enumerate(sheet.iter_rows()):
        if values.count("") == len(values):
            continue
        line, cells = file.lines[row], dict[int, SentCell]()
        for column, value in enumerate(values, left):
            if value != "":
                position = file.positions[column]
                cells[position] = _cell(value, line, position)
        if any(cell != "" for cell in cells.values()):
            carried |= {at: (cells.get(at, ""), last) for at, last in merges.pop(line, {}).items()}
            cells |= {at: cell for at, (cell, last) in carried.items() if line <= last}
            yield line, list(cells), list(cells.values())


def _cell(value: object, line: int, position: int) -> SentCell:
    if value == UNSOLVED:
        return {"unsolved": f"{COLUMNS[position]}{line}"}
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    return str(value).strip()


if __name__ == "__main__":
    main()
