"""Open the casino's database to be copied, even where nothing may be written."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from casino.config.sqlite.watch import SQLiteFiles
from casino.storage import databases, disk
from core.refusals import Refusal, gettext_noop


@contextmanager
def opened_for_copying(spare: Path) -> Iterator[Database]:
    """SQLite needs no transaction, since its pages are copied in one step."""
    if not (file := databases.sqlite_path()):
        with databases.unpooled_database() as database, transaction.atomic(database.alias):
            databases.query_value(
                database, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"
            )
            yield database
    elif _can_be_read_in_place(files := SQLiteFiles.of(file.resolve())):
        with databases.read_only_database(file) as database:
            yield database
    else:
        with (
            disk.staging_folder(spare) as staging,
            databases.read_only_database(_copy(files, staging)) as database,
        ):
            yield database


def _can_be_read_in_place(files: SQLiteFiles) -> bool:
    """Even a reader needs the log and its index, and makes them if they are not there."""
    may_write = all(os.access(each, os.W_OK) for each in (files.database, files.database.parent))
    return may_write or (files.log.exists() and files.log_index.exists())


def _copy(files: SQLiteFiles, staging: Path) -> Path:
    """With no index, nothing has the database open. Someone with more rights may yet open it."""
    before = _state_of(files)
    for file in filter(Path.exists, (files.database, files.log)):
        shutil.copyfile(file, staging / file.name)
    if _state_of(files) != before:
        message = gettext_noop("%(name)s changed while it was being read. Try again.")
        raise Refusal("changed", message, name=files.database)
    return staging / files.database.name


def _state_of(files: SQLiteFiles) -> list[tuple[Path, int, int]]:
    return [(each, each.stat().st_size, each.stat().st_mtime_ns) for each in files if each.exists()]
