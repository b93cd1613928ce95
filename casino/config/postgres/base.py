"""Django's PostgreSQL backend, with bounds on a wait for a lock and on holding one idly.

Its pool also gets over a restart of the server at once.
"""

from functools import cached_property
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from django.db.utils import DatabaseErrorWrapper

# A frozen process loses its locks before anyone who waits for them gives up.
IDLE_SECONDS, LOCK_SECONDS = 5, 10

_BOUNDS = "SET idle_in_transaction_session_timeout = '{}s'; SET lock_timeout = '{}s'"


class _Errors(DatabaseErrorWrapper):
    """The driver calls a lost idle transaction an internal error, which would halt a table."""

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        if isinstance(error, psycopg.errors.IdleInTransactionSessionTimeout):
            kind = psycopg.OperationalError
        super().__exit__(kind, error, traceback)


class DatabaseWrapper(base.DatabaseWrapper):
    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return _Errors(self)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if not self.pool:  # a backup's or a restore's, which takes as long as it takes
            return connection
        try:
            return _bounded(connection)
        except psycopg.OperationalError:
            # Then the idle ones are dead too. With `CONN_HEALTH_CHECKS` the pool would try them
            # one by one, pausing longer each time, until it ran out of time.
            self.pool.putconn(connection)
            self.pool.check()
            return _bounded(super().get_new_connection(conn_params))

    def prepare_database(self) -> None:
        """Before migrations, which may think for long between two statements."""
        super().prepare_database()
        with self.cursor() as cursor:
            cursor.execute(_BOUNDS.format(0, 0))


def _bounded(connection: Any) -> Any:
    connection.autocommit = True
    connection.execute(_BOUNDS.format(IDLE_SECONDS, LOCK_SECONDS))
    return connection
