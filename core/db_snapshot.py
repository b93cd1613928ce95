"""A consistent view of the database, for the audit and the report."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Read the database as it is now, without holding up those who write."""
    if connection.in_atomic_block or _is_in_a_snapshot():
        yield
    elif connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")  # it holds no lock
            yield


def _is_in_a_snapshot() -> bool:
    """On SQLite, Django knows nothing of one."""
    return bool(
        connection.vendor == "sqlite"
        and connection.connection
        and connection.connection.in_transaction
    )
