"""Take a backup: the database at one moment, read without a lock that a bet would wait for."""

import os
import sqlite3
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from casino.backups.reading import opened_for_copying
from casino.backups.rows import copy_rows
from casino.config.environment import data_dir
from casino.storage import archive, databases, disk
from casino.storage.advice import refusal_for
from casino.storage.integrity import loss_of_rows, loss_seen_unopened
from core.db_faults import Fault, Loss
from core.refusals import Refusal, gettext_noop

SECRET_KEY_FILE = "secret-key"


def back_up(path: Path, *, replace: bool = False, marks: archive.Marks | None = None) -> None:
    path = Path(os.path.realpath(path))
    _check_destination(path, replace=replace)
    file = databases.sqlite_path()
    if file and (loss := loss_seen_unopened(file)):
        raise refusal_for(loss)
    if file and not file.exists():
        raise _no_casino(file)
    try:
        with databases.noticing_damage(), opened_for_copying(spare=path.parent) as database:
            if loss := loss_of_rows(database):
                raise refusal_for(loss)
            if not databases.is_a_casino(database):
                raise _no_casino(file or database.settings_dict["NAME"])
            write_backup(database, path, replace=replace, marks=marks)
    except databases.Damaged:
        raise refusal_for(Loss(Fault.DAMAGED, file or path)) from None


def write_backup(
    database: Database, path: Path, *, replace: bool = False, marks: archive.Marks | None = None
) -> None:
    """On PostgreSQL, the caller sees to it that the database looks the same throughout."""

    def fill(copy: Database) -> None:
        if database.vendor == "sqlite":
            copy_pages(database.connection, copy)
        else:
            _copy_tables(database, copy)

    write_archive(path, fill, secret_key=_secret_key(database), replace=replace, marks=marks)


def write_archive(
    path: Path,
    fill: Callable[[Database], None],
    *,
    secret_key: str | None,
    replace: bool = False,
    marks: archive.Marks | None = None,
    rescued: bool = False,
) -> None:
    manifest = archive.Manifest(
        version=version("casino"),
        taken_at=timezone.now(),
        time_zone=settings.TIME_ZONE,
        secret_key=secret_key,
        marks=marks,
        rescued=rescued,
    )
    with disk.staging_folder(path.parent) as staging:
        snapshot, draft = staging / "snapshot.sqlite3", staging / "backup"
        with databases.scratch_database(snapshot) as copy:
            fill(copy)
        archive.pack(manifest, snapshot, draft)
        disk.flush_as_private(draft)
        disk.put_in_place(draft, path, replace=replace)


def copy_pages(source: sqlite3.Connection, copy: Database) -> None:
    copy.ensure_connection()
    source.backup(copy.connection)  # in one step, or each bet would restart it
    databases.check_soundness(copy)


def _secret_key(database: Database) -> str | None:
    """On PostgreSQL the database has it, and this machine's data folder may not."""
    if database.vendor == "postgresql" and "casino_secret" in database.introspection.table_names():
        statement = "SELECT value FROM casino_secret WHERE name = %s"
        if shared := databases.query_value(database, statement, SECRET_KEY_FILE):
            return str(shared)
    file = data_dir() / SECRET_KEY_FILE
    return file.read_text().strip() if file.exists() else None


def _copy_tables(database: Database, copy: Database) -> None:
    if unknown := databases.unknown_migration(database):
        message = gettext_noop(
            "The database belongs to a newer version of the casino (%(sign)s). Use that version."
        )
        raise Refusal("too_new", message, sign=unknown)
    applied, executor = MigrationLoader(database).applied_migrations, MigrationExecutor(copy)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in applied]
    executor.migrate(None, plan)
    with copy.constraint_checks_disabled(), transaction.atomic(copy.alias):
        copy_rows(database, copy)


def _check_destination(path: Path, *, replace: bool) -> None:
    if path.parent == data_dir() and path.name.startswith((archive.DATABASE, SECRET_KEY_FILE)):
        message = gettext_noop("%(name)s is the casino's own file. Choose another name.")
        raise Refusal("exists", message, name=path)
    if path.exists() and not path.is_file():
        raise Refusal("exists", gettext_noop("%(name)s is not a file."), name=path)
    if path.exists() and not replace:
        raise disk.already_there(path)


def _no_casino(name: object) -> Refusal:
    message = gettext_noop(
        "There is no casino in %(name)s. Check CASINO_DATA_DIR and CASINO_DATABASE_URL."
    )
    return Refusal("no_casino", message, name=name)
