"""Get a casino ready for use: folder, database, the bank's capital and the starting lobby."""

import atexit
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.models import DoorPolicy
from cashier.models import CashierPolicy
from casino.config.environment import CONNECTION_PREFIX, data_dir, folder_lock
from casino.config.shared_secrets import adopt_secret_key
from casino.config.sqlite import DURABLY
from casino.config.sqlite.watch import watch
from casino.setup.floor import apply_floor, read_floor
from casino.storage import markers
from casino.storage.advice import refusal_for
from casino.storage.databases import sqlite_path
from casino.storage.integrity import loss_of_file, loss_of_rows, loss_seen_unopened
from core.db_faults import Fault, Loss
from core.refusals import Refusal, gettext_noop

OPENING_LOCK = int.from_bytes(b"casino")


def prepare() -> None:
    file = sqlite_path()
    if file and not data_dir().exists():  # a new folder would be in the way of the old one
        _refuse(loss_seen_unopened(file))
    with folder_lock(), _database_lock():
        if not watch.is_on:
            _refuse(loss_of_file(file) if file else loss_of_rows(connection))
        _check_time_zone()
        _migrate()
        adopt_secret_key()
        if not CashierPolicy.objects.exists():
            open_new_casino()
        markers.write(markers.opened_marker())
        if file and file.exists() and not watch.is_on:  # the tests' is in memory
            watch.begin(file)
            atexit.register(_close)


@transaction.atomic
def open_new_casino() -> None:
    DoorPolicy.locked()
    CashierPolicy.locked()
    apply_floor(
        read_floor(files("casino.setup").joinpath("starting_floor.toml").read_text("utf-8"))
    )


def _refuse(loss: Loss | None) -> None:
    if loss:
        raise refusal_for(loss)


def _close() -> None:
    connection.close()
    watch.end()


@contextmanager
def _database_lock() -> Iterator[None]:
    """Keeps out other machines, which have a data folder and so a folder lock of their own."""
    if connection.vendor != "postgresql":
        yield
        return
    import psycopg  # an extra

    # Not from the pool, which would try for ten seconds and then not say what was wrong.
    try:
        with connection.wrap_database_errors:
            holder = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except OperationalError as error:  # a failure to connect comes with no code
        name = connection.settings_dict["NAME"]
        if f'database "{name}" does not exist' in str(error) and markers.was_opened():
            _refuse(Loss(Fault.DROPPED, name))
        raise
    with closing(holder):
        with connection.wrap_database_errors:
            holder.execute("SELECT pg_advisory_lock(%s)", [OPENING_LOCK])
        yield


def _check_time_zone() -> None:
    """Machines in different zones would disagree about which business day is open."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT application_name FROM pg_stat_activity"
            " WHERE datname = current_database() AND starts_with(application_name, %s)",
            [CONNECTION_PREFIX],
        )
        zones = {name.removeprefix(CONNECTION_PREFIX) for (name,) in cursor.fetchall()}
    if others := zones - {settings.TIME_ZONE}:
        message = gettext_noop(
            "This casino is running in the time zone %(theirs)s, and this command is in %(ours)s. "
            "Set CASINO_TIME_ZONE alike for both."
        )
        raise Refusal("time_zone", message, theirs=min(others), ours=settings.TIME_ZONE)


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if connection.vendor == "sqlite" and executor.loader.applied_migrations:
        copy = data_dir() / f"before-migration-{timezone.localtime():%Y%m%d-%H%M%S}.sqlite3"
        with closing(sqlite3.connect(copy)) as target:
            target.executescript(DURABLY)
            connection.connection.backup(target)
    call_command("migrate", verbosity=0, interactive=False)
