"""Time a backup, a restore and the move to PostgreSQL, for a casino with a year of history.

python -m benchmarks.backups [--transfers 100000]
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.commands import casino_in, measure
from tests.support.services import Postgres

_FILL = "import django; django.setup(); from benchmarks.history import fill; fill({})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--transfers", type=int, default=100_000)
    transfers = parser.parse_args().transfers
    with tempfile.TemporaryDirectory() as name, Postgres(Path(name)) as postgres:
        folder = Path(name)
        first, second = casino_in(folder / "first"), casino_in(folder / "second")
        moved = casino_in(folder / "moved") | {"CASINO_DATABASE_URL": postgres.new_database()}
        subprocess.run([sys.executable, "-c", _FILL.format(transfers)], env=first, check=True)
        measure("Backup of SQLite", first, "backup", folder / "sqlite.zip")
        measure("Restore into SQLite", second, "restore", folder / "sqlite.zip")
        measure("Restore into PostgreSQL", moved, "restore", folder / "sqlite.zip")
        measure("Backup of PostgreSQL", moved, "backup", folder / "postgresql.zip")
        for file in ("first/casino.sqlite3", "sqlite.zip"):
            sys.stdout.write(f"{file}: {(folder / file).stat().st_size / 1e6:.0f} MB\n")


if __name__ == "__main__":
    main()
