"""Get a casino ready for use: folder, database, the bank's capital and the starting lobby."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.models import DoorPolicy
from cashier.models import CashierPolicy
from casino.environment import data_dir, folder_lock
from casino.floor import apply_floor, read_floor

OPENING_LOCK = int.from_bytes(b"casino")


def prepare() -> None:
    with folder_lock(), _database_lock():
        _migrate()
        if not CashierPolicy.objects.exists():
            open_new_casino()


@transaction.atomic
def open_new_casino() -> None:
    DoorPolicy.locked()
    CashierPolicy.locked()
    apply_floor(read_floor(files("casino").joinpath("starting_floor.toml").read_text("utf-8")))


@contextmanager
def _database_lock() -> Iterator[None]:
    """Keeps out other machines, which have a data folder and so a folder lock of their own."""
    if connection.vendor != "postgresql":
        yield
        return
    import psycopg  # an extra

    # Not from the pool, which would try for ten seconds and then not say what was wrong.
    with connection.wrap_database_errors:
        holder = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    with closing(holder):
        with connection.wrap_database_errors:
            holder.execute("SELECT pg_advisory_lock(%s)", [OPENING_LOCK])
        yield


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if connection.vendor == "sqlite" and executor.loader.applied_migrations:
        copy = data_dir() / f"before-migration-{timezone.localtime():%Y%m%d-%H%M%S}.sqlite3"
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)
    call_command("migrate", verbosity=0, interactive=False)
