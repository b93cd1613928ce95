"""Loaded with the settings, before any app."""

import logging
import sqlite3

from django.db import InterfaceError, OperationalError

from casino.config.sqlite.watch import watch
from core.db_faults import DataLost
from core.secret_addresses import without_secrets

_DEADLOCK = "40P01"


class WithoutSecrets(logging.Formatter):
    """Not a filter, since an address may also be in a traceback."""

    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))


class WithoutTraceback(logging.Filter):
    """Keeps tracebacks for faults in the code, where a flood of others would bury them."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, DataLost) or (watch.loss and record.name == "django.request"):
            return False  # what the host must do has to stay on the screen
        if _is_an_outage(error):
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            record.msg, record.args, record.exc_info = "%s (%s)", (record.getMessage(), cause), None
        elif record.name.startswith("django.security."):  # a wrong host name, too many fields
            record.exc_info = None
        return True


def _is_an_outage(error: BaseException | None) -> bool:
    """Bad SQL and a deadlock come in the same class, yet are faults in the code."""
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    is_bad_sql = getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
    return not is_bad_sql and getattr(error.__cause__, "sqlstate", None) != _DEADLOCK
