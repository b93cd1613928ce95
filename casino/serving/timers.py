"""Twisted keeps its timers by the wall clock, so putting that back would stop Daphne's chores."""

import time
from typing import Any, cast

import daphne.server  # noqa: F401  (installs the reactor)
from twisted.internet import reactor


def keep_timers_steady() -> None:
    origin = time.time() - time.monotonic()  # so that those already set still hold
    cast(Any, reactor).seconds = lambda: origin + time.monotonic()
