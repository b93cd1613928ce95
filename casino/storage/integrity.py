"""Whether a database is fit to open, found out without changing it or its log."""

from pathlib import Path

from django.db.backends.base.base import BaseDatabaseWrapper as Database

from cashier.models import CashierPolicy
from casino.config.sqlite.watch import SQLiteFiles
from casino.storage import databases, markers
from core.db_faults import Fault, Loss

_SMALLEST_PAGE = 512


def loss_of_file(file: Path) -> Loss | None:
    if loss := loss_seen_unopened(file):
        return loss
    # A first start that was cut off as it made the file may have left a journal to roll back.
    if not file.exists() or (Path(f"{file}-journal").exists() and not markers.was_opened()):
        return None
    try:
        with databases.noticing_damage(), databases.read_only_database(file) as database:
            databases.check_soundness(database)
            return loss_of_rows(database)
    except databases.Damaged:
        return Loss(Fault.DAMAGED, file)


def loss_seen_unopened(file: Path) -> Loss | None:
    """To SQLite a missing or empty file is a new database, whose log it would delete."""
    size, has_log = _size_of(file), _size_of(SQLiteFiles.of(file.resolve()).log) > 0
    if size == 0 and (has_log or markers.was_opened()):
        if file.exists():
            return Loss(Fault.EMPTIED, file)
        return Loss(Fault.GONE, file if file.parent.exists() else file.parent)
    if markers.loss_marker().exists():
        return Loss(Fault.LOST_EARLIER, file)
    # SQLite would fill the last page with zeros. A log has the whole of one that a full disk cut.
    if size % _SMALLEST_PAGE and not has_log:
        return Loss(Fault.DAMAGED, file)
    return None


def loss_of_rows(database: Database) -> Loss | None:
    if holds_a_casino(database) or not markers.was_opened():
        return None
    return Loss(Fault.NO_ROWS, databases.sqlite_path() or database.settings_dict["NAME"])


def holds_a_casino(database: Database) -> bool:
    """Opening one ends with that row, which nothing deletes."""
    table = CashierPolicy._meta.db_table
    return (
        table in database.introspection.table_names()
        and bool(databases.query_value(database, f"SELECT 1 FROM {table}"))
        and databases.is_a_casino(database)
    )


def _size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
