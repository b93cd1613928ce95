"""In a crowd, what every page shows alike is worked out once a second or so, and not for each.

A page's socket then brings it up to date. With few guests nothing is shared, so nothing is old.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, ParamSpec, TypeVar

Given = ParamSpec("Given")
Reading = TypeVar("Reading")

SOCKETS_IN_A_CROWD = 30
KEPT_SECONDS = 1.5  # a little longer than between the readings for the sockets

# Of this process. Only its event loop changes them.
open_sockets: set[object] = set()
pages_in_line = 0


@contextmanager
def in_line() -> Iterator[None]:
    global pages_in_line
    pages_in_line += 1
    try:
        yield
    finally:
        pages_in_line -= 1


class Shared(Generic[Given, Reading]):
    """`key` must tell apart all that may never be mixed up, even for a moment."""

    def __init__(self, read: Callable[Given, Reading], key: Callable[..., Hashable]) -> None:
        self._read, self._key = read, key
        self._kept: dict[Hashable, tuple[float, Reading]] = {}
        self._reading = threading.RLock()

    def __call__(self, *given: Given.args, **named: Given.kwargs) -> Reading:
        if len(open_sockets) < SOCKETS_IN_A_CROWD:
            return self._read(*given, **named)
        key = self._key(*given, **named)
        if not (kept := self._if_recent(key)):
            with self._reading:  # one thread works it out, and the others wait for that
                kept = self._if_recent(key) or (0, self.afresh(*given, **named))
        return kept[1]

    def afresh(self, *given: Given.args, **named: Given.kwargs) -> Reading:
        """For the sockets. No page is then drawn from an older reading than theirs."""
        with self._reading:
            began, reading = time.monotonic(), self._read(*given, **named)
            recent = {key: kept for key in self._kept if (kept := self._if_recent(key))}
            is_wanted = len(open_sockets) >= SOCKETS_IN_A_CROWD
            self._kept = (
                recent | {self._key(*given, **named): (began, reading)} if is_wanted else {}
            )
        return reading

    def _if_recent(self, key: Hashable) -> tuple[float, Any] | None:
        kept = self._kept.get(key)
        return kept if kept and time.monotonic() - kept[0] < KEPT_SECONDS else None
