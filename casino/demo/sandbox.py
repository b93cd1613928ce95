"""Keeps the demo apart from any real casino, and leaves nothing of it behind."""

import atexit
import gc
import os
import shutil
import signal
import sys
import tempfile

from django.conf import settings
from django.db import connections

# All the others could lead to a real casino's data, or to an outside host.
VARIABLES_KEPT = {"CASINO_TIME_ZONE"}


def move_in() -> None:
    """Point this process at a new, temporary casino. Call it before the settings are read."""
    _exit_in_good_order()
    for name in os.environ.keys() - VARIABLES_KEPT:
        if name.startswith("CASINO_"):
            del os.environ[name]
    folder = tempfile.mkdtemp(prefix="casino-demo-")
    atexit.register(_move_out, folder)
    os.environ |= {"CASINO_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "casino.demo.settings"}


def _move_out(folder: str) -> None:
    """Windows removes no file that is open."""
    if settings.configured:
        connections.close_all()
    gc.collect()  # closes those of the threads that have ended
    shutil.rmtree(folder, ignore_errors=True)


def _exit_in_good_order() -> None:
    """Left to themselves, these signals end Python without running its exit handlers."""
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.getsignal(signal.SIGTERM))
    # The server takes over SIGTERM once it runs, so a closed terminal goes by way of that.
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
