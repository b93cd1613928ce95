"""Time `casino import exclusions` on 100,000 rows, as CSV and as XLSX, on SQLite.

Each import is the whole command, in its own process and a new casino. Meanwhile this process
keeps asking for the write lock, as a bet would, and notes its longest wait.
"""

import argparse
import csv
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

import openpyxl
from stdnum.es import dni

MOST_SECONDS, MOST_MEGABYTES = 10, 300
CASINO = (sys.executable, "-m", "casino")
REASONS = ("Tramposo", "Ludópata", "Autoexcluido", "Otro")


class Figures(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    longest_wait: float


def invented_rows(count: int) -> Iterator[list[object]]:
    chance = random.Random(1)
    yield ["DNI", "Nombre", "Motivo", "Hasta"]
    for serial, number in enumerate(chance.sample(range(10_000_000, 100_000_000), count)):
        document = f"{number}{dni.calc_check_digit(str(number))}"
        until = date(2090, 1, 1) + timedelta(days=chance.randrange(3000)) if serial % 2 else None
        yield [document, f"Núñez Ejemplo {serial}", chance.choice(REASONS), until]


def write_csv(path: Path, count: int) -> None:
    with path.open("w", encoding="windows-1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows(
            [f"{cell:%d/%m/%Y}" if isinstance(cell, date) else cell for cell in row]
            for row in invented_rows(count)
        )


def write_xlsx(path: Path, count: int) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in invented_rows(count):
        sheet.append(row)
    book.save(path)


def environment(data: Path) -> dict[str, str]:
    others = {name: value for name, value in os.environ.items() if not name.startswith("CASINO_")}
    return others | {"CASINO_DATA_DIR": str(data)}


def measure(file: Path, data: Path, count: int) -> Figures:
    started, longest_wait = time.perf_counter(), 0.0
    command = [*CASINO, "import", "exclusions", str(file)]
    process = subprocess.Popen(command, env=environment(data), stdout=subprocess.DEVNULL)
    with closing(sqlite3.connect(data / "casino.sqlite3", 60, isolation_level=None)) as database:
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            asked = time.perf_counter()
            database.executescript("BEGIN IMMEDIATE; ROLLBACK")
            longest_wait = max(longest_wait, time.perf_counter() - asked)
            time.sleep(0.005)
        seconds = time.perf_counter() - started
        (imported,) = database.execute("SELECT count(*) FROM accounts_exclusion").fetchone()
    _pid, status, usage = ended
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode or imported != count:
        sys.exit(f"{file.name} was not imported.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Figures(seconds, usage.ru_utime + usage.ru_stime, peak / 1e6, longest_wait)


def runs(folder: Path, count: int) -> Iterator[tuple[str, Figures]]:
    new = folder / "new"
    subprocess.run([*CASINO, "audit"], env=environment(new), check=True, capture_output=True)
    for extension, write in (("csv", write_csv), ("xlsx", write_xlsx)):
        file, data = folder / f"list.{extension}", shutil.copytree(new, folder / extension)
        write(file, count)
        yield extension.upper(), measure(file, data, count)
        yield f"{extension.upper()}, again", measure(file, data, count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    count, is_within = parser.parse_args().rows, True
    with tempfile.TemporaryDirectory() as folder:
        for name, (seconds, busy, megabytes, wait) in runs(Path(folder), count):
            sys.stdout.write(
                f"{name:12} {seconds:5.1f} s ({busy:4.1f} s of processor) {megabytes:5.0f} MB   "
                f"longest wait for the write lock {wait * 1000:4.0f} ms\n"
            )
            is_within &= seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES
    if not is_within:
        sys.exit(f"Over the limit of {MOST_SECONDS} s and {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
