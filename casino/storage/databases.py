"""Connections beside Django's default one, and what a database says about itself."""

import hashlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import load_backend

from casino.config.sqlite import DURABLY
from casino.config.sqlite.base import DAMAGE
from casino.config.sqlite.watch import SQLiteFiles

_FIRST_MIGRATION = ("accounts", "0001_initial")
_SECONDS_FOR_A_LOCK = 2


class Damaged(Exception):
    """An SQLite file is not sound."""


def sqlite_path() -> Path | None:
    """The casino's database file, or None on PostgreSQL."""
    default = connections[DEFAULT_DB_ALIAS]
    return Path(default.settings_dict["NAME"]) if default.vendor == "sqlite" else None


def database_key() -> str:
    """Tells apart, in a file's name, the databases that one data folder has been used with."""
    settings = connections[DEFAULT_DB_ALIAS].settings_dict
    where = (settings[part] for part in ("HOST", "PORT", "NAME"))
    return "sqlite" if sqlite_path() else f"postgres-{short_digest(*where)}"


def short_digest(*parts: object) -> str:
    return hashlib.sha256(ascii([*map(str, parts)]).encode()).hexdigest()[:10]


@contextmanager
def unpooled_database() -> Iterator[Database]:
    """One connection to the casino's database: not the pool's several, and with no time limits."""
    settings = connections[DEFAULT_DB_ALIAS].settings_dict
    if sqlite_path():
        # Its transactions take no write lock.
        options = {"timeout": _SECONDS_FOR_A_LOCK, "init_command": DURABLY}
    else:
        options = {name: value for name, value in settings["OPTIONS"].items() if name != "pool"}
    with _connected("own", settings | {"OPTIONS": options}) as database:
        if database.vendor == "postgresql":
            for limit in ("statement_timeout", "idle_in_transaction_session_timeout"):
                query_value(database, f"SET {limit} = 0")
        yield database


def read_only_database(file: Path) -> AbstractContextManager[Database]:
    """An SQLite file, only to read. Its log is not moved into it, and no new one is left behind."""
    mode = "ro" if SQLiteFiles.of(file.resolve()).log.exists() else "rw"
    settings = connections[DEFAULT_DB_ALIAS].settings_dict
    # The constraints held when each row was written, and checking them again is slow.
    start = f"{DURABLY}; PRAGMA ignore_check_constraints=ON"
    options = {"timeout": settings["OPTIONS"]["timeout"], "init_command": start}
    name = f"{file.absolute().as_uri()}?mode={mode}"
    return _connected("read", settings | {"NAME": name, "OPTIONS": options})


def scratch_database(path: Path) -> AbstractContextManager[Database]:
    """An SQLite file that is thrown away if anything fails, so it need not survive a crash."""
    settings = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {"init_command": "PRAGMA synchronous=OFF; PRAGMA journal_mode=DELETE"},
    }
    return _connected(path.stem, connections[DEFAULT_DB_ALIAS].settings_dict | settings)


def query_value(database: Database, statement: str, *values: Any) -> Any:
    """Run a statement, and give the first value of its first row, if it has one."""
    with database.cursor() as cursor:
        cursor.execute(statement, values or None)
        row = cursor.fetchone() if cursor.description else None
    return row[0] if row else None


def applied_migrations(database: Database) -> set[tuple[str, str]]:
    return set(MigrationRecorder(database).applied_migrations())


def is_a_casino(database: Database) -> bool:
    return _FIRST_MIGRATION in applied_migrations(database)


def unknown_migration(database: Database) -> str | None:
    """One that the database has been through and this release has never heard of."""
    on_disk = MigrationLoader(None).disk_migrations
    known = set(on_disk).union(*(each.replaces for each in on_disk.values()))
    return min(map(".".join, applied_migrations(database) - known), default=None)


def check_soundness(database: Database) -> None:
    if query_value(database, "PRAGMA quick_check(1)") != "ok":
        raise Damaged


@contextmanager
def noticing_damage() -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes
        raise Damaged from error
    except Exception as error:
        if sqlite_code(error) in DAMAGE:
            raise Damaged from error
        raise


def sqlite_code(error: Exception) -> int:
    """SQLite's primary result code, whether or not Django has wrapped the error."""
    return getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def _connected(alias: str, settings: dict[str, Any]) -> Iterator[Database]:
    database = load_backend(settings["ENGINE"]).DatabaseWrapper(settings, alias)
    connections[alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[alias]
