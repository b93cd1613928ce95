"""The rows of an XLSX, XLS or ODS workbook, which a child process reads with calamine.

calamine holds a sheet as a full grid, with a copy of the text in each cell. So a file of a few
kilobytes can make it take gigabytes, or abort the process that it is in.
"""

import io
import json
import os
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import date
from decimal import Decimal
from subprocess import PIPE, Popen

import psutil

from casino.files.sheets.problems import at_line, fault
from casino.files.sheets.rows import Number, Row
from core.refusals import Phrase, Refusal, gettext_noop

LARGEST_UNPACKED_MEGABYTES = 200
MOST_MEGABYTES = 600
MOST_SECONDS = 60

REFUSED = 3  # the child's status when its last line on standard error is a refusal

# Text, a number, or `{"unsolved": "B2"}` for a formula that has no result.
SentCell = str | float | dict[str, str]


class Workbook:
    def __init__(self, content: bytes) -> None:
        serial_zero, *sheets = _read_in_a_child(content).split(b"\n\n")
        self.serial_zero = date.fromisoformat(serial_zero.decode().strip())
        # Only the visible ones. Their rows stay JSON until they are asked for, which is smaller.
        self.sheets: dict[str, bytes] = {
            json.loads(name): rows for name, _, rows in (sheet.partition(b"\n") for sheet in sheets)
        }

    def rows(self, sheet: str) -> Iterator[Row]:
        for line, positions, sent in map(json.loads, io.BytesIO(self.sheets[sheet])):
            cells = [""] * (max(positions) + 1)
            for position, cell in zip(positions, sent, strict=True):
                cells[position] = _as_text(line, cell)
            yield Row(line, cells)


def unreadable() -> Refusal:
    message = gettext_noop(
        "This workbook is damaged, has a password, or is not XLSX, XLS or ODS. "
        "Save it as XLSX or CSV."
    )
    return Refusal("unreadable", message)


def check_unpacked_size(size: int) -> None:
    if size > LARGEST_UNPACKED_MEGABYTES * 1024**2:
        message = gettext_noop("The workbook unpacks to more than %(most)s MB.")
        raise Refusal("too_large", message, most=LARGEST_UNPACKED_MEGABYTES)


def _read_in_a_child(content: bytes) -> bytes:
    command = [sys.executable, "-P", "-m", f"{__name__}_child"]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}  # this same code
    deadline = time.monotonic() + MOST_SECONDS
    with (
        Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=env) as child,
        ThreadPoolExecutor() as pool,
    ):
        answer = pool.submit(child.communicate, content)
        try:
            # Watched from here, since macOS and Windows have no `ulimit` on memory.
            while not wait([answer], timeout=0.02).done:
                if time.monotonic() > deadline or _megabytes(child.pid) > MOST_MEGABYTES:
                    message = gettext_noop(
                        "This workbook takes too much time or memory to read. "
                        "Copy the table alone to a new workbook, or save it as CSV."
                    )
                    raise Refusal("too_large", message)
        finally:
            child.kill()
    output, errors = answer.result()
    if child.returncode == REFUSED:
        code, *words = json.loads(errors.splitlines()[-1])
        told = Phrase(*words)
        raise Refusal(code, told.message, **told.details)
    if child.returncode == 1:  # it could not start, which is no fault of the file
        raise ChildProcessError(errors.decode(errors="replace"))
    if child.returncode:
        raise unreadable()
    return output


def _megabytes(pid: int) -> float:
    try:
        process = psutil.Process(pid)
        # There, a virtual environment's Python only launches the real one, which ends with it.
        launched = process.children() if psutil.WINDOWS else []
        return sum(each.memory_info().rss for each in [process, *launched]) / 1024**2
    except psutil.Error:  # it has just ended
        return 0


def _as_text(line: int, cell: SentCell) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, dict):
        message = gettext_noop(
            "The formula in %(cell)s has no result. Open the workbook and save it again."
        )
        raise at_line(line, fault(message, cell=cell["unsolved"]))
    # To the 15 digits that a spreadsheet shows, which drops the noise of binary fractions.
    return Number(format(Decimal(f"{cell:.15g}"), "f"))
