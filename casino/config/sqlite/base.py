"""Django's SQLite backend, which commits only to files that are still there, and has a pool."""

import sqlite3
from functools import cached_property
from types import TracebackType
from typing import Any
from weakref import WeakSet

from django.db import DEFAULT_DB_ALIAS
from django.db.backends.sqlite3 import base
from django.db.utils import DatabaseErrorWrapper

from casino.config.sqlite.turns import Turns
from casino.config.sqlite.watch import watch

DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
LONGEST_WAIT_FOR_A_TURN = 5  # seconds. The waiting is then left to SQLite, as for another process.

_turns = Turns()


class DatabaseWrapper(base.DatabaseWrapper):
    goes_first = False  # see `core.sql.go_first`

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()
        self._has_the_turn = False

    @property
    def is_watched(self) -> bool:
        return watch.is_on and self.alias == DEFAULT_DB_ALIAS

    @property
    def queries_logged(self) -> bool:
        """It also makes `core.sql` ask for a cursor, so an idle clock meets a loss."""
        return bool(watch.loss) or super().queries_logged

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.is_watched:
            watch.check()
            if spare := watch.spares.take():
                return spare
            conn_params = conn_params | {"database": watch.uri("rw")}  # which never creates it
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> Any:
        if self.is_watched:
            watch.raise_any_loss()
        self._cursors.add(cursor := super().create_cursor(name))
        return cursor

    def _start_transaction_under_autocommit(self) -> None:
        if self.is_watched and not self._has_the_turn:
            self._has_the_turn = _turns.take(LONGEST_WAIT_FOR_A_TURN, first=self.goes_first)
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        """Which ends every transaction, unless the connection is closed first."""
        self._end_turn()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _end_turn(self) -> None:
        if self._has_the_turn:
            self._has_the_turn = False
            _turns.end()

    def _close(self) -> None:
        self._end_turn()
        is_sound = self.connection and not (self.errors_occurred or self.connection.in_transaction)
        for cursor in self._cursors:  # one that is half read holds on to an old view of the data
            cursor.close()
        self._cursors.clear()
        if is_sound and self.is_watched and not watch.loss:
            watch.spares.keep(self.connection)
        else:
            super()._close()  # type: ignore[misc]

    def commit(self) -> None:
        """Checked before, so as not to write into a ruin, and after, for whoever is to be told."""
        if self.is_watched:
            watch.check()
        super().commit()
        if self.is_watched:
            watch.check()

    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return _NoticingDamage(self)


class _NoticingDamage(DatabaseErrorWrapper):
    """Damage would otherwise pass for a fault in whichever game or page came upon it."""

    wrapper: DatabaseWrapper

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if error is None:
            return
        if self.wrapper.is_watched and getattr(error, "sqlite_errorcode", 0) & 0xFF in DAMAGE:
            watch.found_damage()
        super().__exit__(kind, error, traceback)
