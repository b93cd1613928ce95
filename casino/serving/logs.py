"""Loaded with the settings, before any app."""

import logging

from django.db import InterfaceError, OperationalError


class WithoutTraceback(logging.Filter):
    """Keeps tracebacks for faults in the code, where a flood of others would bury them."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, OperationalError | InterfaceError):  # the database is away
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            record.msg, record.args, record.exc_info = "%s (%s)", (record.getMessage(), cause), None
        elif record.name.startswith("django.security."):  # a wrong host name, too many fields
            record.exc_info = None
        return True
