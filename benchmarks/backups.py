"""Time a backup, a restore and the move to PostgreSQL, for a casino with a year of history.

python -m benchmarks.backups [--transfers 100000]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.services import Postgres

_FILL = "import django; django.setup(); from benchmarks.history import fill; fill({})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--transfers", type=int, default=100_000)
    transfers = parser.parse_args().transfers
    with tempfile.TemporaryDirectory() as name, Postgres(Path(name)) as postgres:
        folder = Path(name)
        first, second = _casino(folder / "first"), _casino(folder / "second")
        moved = _casino(folder / "moved") | {"CASINO_DATABASE_URL": postgres.new_database()}
        subprocess.run([sys.executable, "-c", _FILL.format(transfers)], env=first, check=True)
        _measure("Backup of SQLite", first, "backup", folder / "sqlite.zip")
        _measure("Restore into SQLite", second, "restore", folder / "sqlite.zip")
        _measure("Restore into PostgreSQL", moved, "restore", folder / "sqlite.zip")
        _measure("Backup of PostgreSQL", moved, "backup", folder / "postgresql.zip")
        for file in ("first/casino.sqlite3", "sqlite.zip"):
            sys.stdout.write(f"{file}: {(folder / file).stat().st_size / 1e6:.0f} MB\n")


def _casino(data: Path) -> dict[str, str]:
    others = {name: value for name, value in os.environ.items() if not name.startswith("CASINO_")}
    return others | {"CASINO_DATA_DIR": str(data), "DJANGO_SETTINGS_MODULE": "casino.settings"}


def _measure(what: str, env: dict[str, str], *arguments: str | Path) -> None:
    started = time.monotonic()
    process = subprocess.Popen([sys.executable, "-m", "casino", *arguments], env=env)
    _pid, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{what} failed.")
    elapsed, cpu = time.monotonic() - started, used.ru_utime + used.ru_stime
    memory = used.ru_maxrss / 1024
    sys.stdout.write(f"{what}: {elapsed:.1f} s, {cpu:.1f} s of CPU, {memory:.0f} MB of memory\n")


if __name__ == "__main__":
    main()
