"""Open the casino's database to be copied, even where nothing may be written."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from casino.config.sqlite.watch import Files
from casino.storage import databases, disk
from core.refusals import Refusal, gettext_noop


@contextmanager
def at_one_moment(spare: Path) -> Iterator[Database]:
    """SQLite needs no transaction, since its pages are copied in one step."""
    if not (file := databases.sqlite_path()):
        with databases.own_database() as database, transaction.atomic(database.alias):
            databases.ask(database, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield database
    elif _can_be_read_in_place(files := Files.of(file.resolve())):
        with databases.left_as_it_is(file) as database:
            yield database
    else:
        with disk.workroom(spare) as room, databases.left_as_it_is(_copy(files, room)) as database:
            yield database


def _can_be_read_in_place(files: Files) -> bool:
    """Even a reader needs the log and its index, and makes them if they are not there."""
    may_write = all(os.access(each, os.W_OK) for each in (files.database, files.database.parent))
    return may_write or (files.log.exists() and files.log_index.exists())


def _copy(files: Files, room: Path) -> Path:
    """With no index, nothing has the database open. Someone with more rights may yet open it."""
    before = _state_of(files)
    for file in filter(Path.exists, (files.database, files.log)):
        shutil.copyfile(file, room / file.name)
    if _state_of(files) != before:
        message = gettext_noop("%(name)s changed while it was being read. Try again.")
        raise Refusal("changed", message, name=files.database)
    return room / files.database.name


def _state_of(files: Files) -> list[tuple[Path, int, int]]:
    return [(each, each.stat().st_size, each.stat().st_mtime_ns) for each in files if each.exists()]
