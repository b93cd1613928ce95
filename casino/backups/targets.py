"""The database that a backup is restored into. Each kind has its own way to be all or nothing."""

import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.db import OperationalError, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from casino.backups.rows import copy_rows, empty, stored_models
from casino.backups.taking import write_backup
from casino.config.sqlite.watch import SQLiteFiles
from casino.setup.opening import OPENING_LOCK
from casino.storage import databases, disk
from casino.storage.databases import Damaged, query_value
from casino.storage.integrity import loss_seen_unopened
from core.refusals import Refusal, gettext_noop

# Whatever a person does leaves a row in one of these. A casino left to itself leaves none.
_SIGNS_OF_USE = {
    "accounts_user",
    "accounts_staffaction",
    "accounts_exclusion",
    "accounts_doorentry",
}
# As they are called in a database that has yet to be migrated.
_RENAMED_TABLES = {"casino_night", "casino_projector"}
_SECONDS_TO_DISCONNECT = 2


class RestoreTarget(ABC):
    def __init__(self, database: Database) -> None:
        self.database = database

    @abstractmethod
    def claimed(self) -> AbstractContextManager[None]:
        """Refuse if anything else is connected, and keep others out."""

    @abstractmethod
    def install(self, restored: Path) -> None:
        """Take the contents of an SQLite file that is sound and fully migrated."""

    def has_data(self) -> bool:
        tables = _SIGNS_OF_USE.intersection(self.database.introspection.table_names())
        return any(query_value(self.database, f"SELECT 1 FROM {table} LIMIT 1") for table in tables)

    def keep_copy(self, path: Path) -> Path:
        write_backup(self.database, path)
        return path


class SQLiteTarget(RestoreTarget):
    """The file is swapped. One that cannot be read is set aside as it is, not backed up."""

    def __init__(self, database: Database, path: Path) -> None:
        super().__init__(database)
        self.path = path
        self.is_unreadable = False
        self.aside: Path | None = None

    @contextmanager
    def claimed(self) -> Iterator[None]:
        try:
            if loss_seen_unopened(self.path):  # opening it would change it, or its log
                files = filter(Path.exists, SQLiteFiles.of(self.path))
                self.is_unreadable = any(file.stat().st_size for file in files)
            elif self.path.exists():
                self._lock()
        except Damaged:
            self.is_unreadable = True
        yield

    def has_data(self) -> bool:
        is_written = self.path.exists() and self.path.stat().st_size > 0
        return self.is_unreadable or (is_written and super().has_data())

    def keep_copy(self, path: Path) -> Path:
        if not self.is_unreadable:
            return super().keep_copy(path)
        self.aside = path.with_suffix(".sqlite3")
        return self.aside

    def install(self, restored: Path) -> None:
        disk.flush_as_private(restored)
        self.database.close()  # as the last connection, it moves the log into the file
        for suffix in ("", "-wal", "-shm"):
            old = Path(f"{self.path}{suffix}")
            if self.aside and old.exists():
                old.rename(f"{self.aside}{suffix}")
            elif suffix:  # SQLite would apply a stray log to the new file
                old.unlink(missing_ok=True)
        disk.put_in_place(restored, self.path)

    def _lock(self) -> None:
        # In WAL mode even an idle connection has a shared lock, and a server always has one open.
        with databases.noticing_damage():
            try:
                for statement in ("PRAGMA locking_mode=EXCLUSIVE", "BEGIN EXCLUSIVE", "COMMIT"):
                    query_value(self.database, statement)
            except OperationalError as error:
                if databases.sqlite_code(error) == sqlite3.SQLITE_BUSY:
                    raise _in_use() from None
                raise
            databases.check_soundness(self.database)
        if self.database.introspection.table_names() and not databases.is_a_casino(self.database):
            raise Damaged


class PostgreSQLTarget(RestoreTarget):
    """One transaction makes the tables and fills them."""

    @contextmanager
    def claimed(self) -> Iterator[None]:
        self._wait_to_be_alone()
        with transaction.atomic(self.database.alias):
            query_value(self.database, "SELECT pg_advisory_xact_lock(%s)", OPENING_LOCK)
            if databases.applied_migrations(self.database):
                self._check_it_is_ours()
                query_value(
                    self.database, "LOCK TABLE django_migrations"
                )  # a backup reads it first
            yield

    def install(self, restored: Path) -> None:
        if self._is_broken_up():
            for table in self._own_tables() | {"django_migrations"}:
                query_value(self.database, f"DROP TABLE IF EXISTS {table} CASCADE")
        empty(self.database, stored_models(self.database))  # old rows need not be migrated
        call_command("migrate", database=self.database.alias, verbosity=0, interactive=False)
        self.database.check_constraints()  # a table with checks pending cannot be emptied
        with databases.scratch_database(restored) as source:
            copy_rows(source, self.database)
        query_value(
            self.database, "ANALYZE"
        )  # or the first queries would be planned for empty tables

    def keep_copy(self, path: Path) -> Path:
        if self._is_broken_up():
            message = gettext_noop(
                "The database has data but has lost some tables, so no copy of it can be kept. "
                "Restore into a new database."
            )
            raise Refusal("damaged", message)
        return super().keep_copy(path)

    def _is_broken_up(self) -> bool:
        """Whether its tables are not those that its migrations made, as after being emptied."""
        made = {model._meta.db_table for model in stored_models(self.database)}
        present = set(self.database.introspection.table_names())
        return bool(made - present or self._own_tables() - made)

    def _own_tables(self) -> set[str]:
        ours = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
        return (ours | _RENAMED_TABLES).intersection(self.database.introspection.table_names())

    def _wait_to_be_alone(self) -> None:
        """This sees servers on other machines too. One that has just stopped lingers a moment."""
        others = """
            SELECT count(*) FROM pg_stat_activity
            WHERE datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL
        """
        deadline = time.monotonic() + _SECONDS_TO_DISCONNECT
        while query_value(self.database, others):
            if time.monotonic() > deadline:
                raise _in_use()
            time.sleep(0.1)

    def _check_it_is_ours(self) -> None:
        if not databases.is_a_casino(self.database):
            message = gettext_noop("The database %(name)s belongs to another program.")
            raise Refusal("foreign", message, name=self.database.settings_dict["NAME"])
        if unknown := databases.unknown_migration(self.database):
            message = gettext_noop(
                "The database belongs to a newer version of the casino (%(sign)s). "
                "Restore into a new database."
            )
            raise Refusal("too_new", message, sign=unknown)


def _in_use() -> Refusal:
    message = gettext_noop(
        "The casino is being served, or another program has its database open. "
        "Stop it, then restore."
    )
    return Refusal("in_use", message)
