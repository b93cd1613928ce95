"""Loaded with the settings, before any app."""

import logging


class WithoutTraceback(logging.Filter):
    """A request under a wrong host name, or with too many fields, is no fault in the code."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.security."):
            record.exc_info = None
        return True
