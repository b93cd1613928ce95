"""Get a casino ready for use: folder, database, the bank's capital and the starting lobby."""

import sqlite3
from contextlib import closing
from importlib.resources import files

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.models import DoorPolicy
from cashier.models import CashierPolicy
from casino.environment import data_dir, folder_lock
from casino.floor import apply_floor, read_floor


def prepare() -> None:
    with folder_lock():
        _migrate()
        if not CashierPolicy.objects.exists():
            open_new_casino()


@transaction.atomic
def open_new_casino() -> None:
    DoorPolicy.locked()
    CashierPolicy.locked()
    apply_floor(read_floor(files("casino").joinpath("starting_floor.toml").read_text("utf-8")))


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if connection.vendor == "sqlite" and executor.loader.applied_migrations:
        copy = data_dir() / f"before-migration-{timezone.localtime():%Y%m%d-%H%M%S}.sqlite3"
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)
    call_command("migrate", verbosity=0, interactive=False)
