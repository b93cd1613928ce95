"""In a crowd, what every page shows alike is worked out once in a while, and not for each.

A page's socket then brings it up to date. With few guests nothing is shared, so nothing is old.
"""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, Generic, ParamSpec, TypeVar

Given = ParamSpec("Given")
Reading = TypeVar("Reading")

SOCKETS_IN_A_CROWD = 30
SLOWER = 2  # times, at which the sockets' floor and standings are then read
KEPT_SECONDS = 2.5  # a little longer than between those readings

open_sockets: set[object] = set()  # of this process


def is_present() -> bool:
    return len(open_sockets) >= SOCKETS_IN_A_CROWD


def paced(seconds: float) -> float:
    """The time between two readings of something that is much work, and can wait."""
    return seconds * SLOWER if is_present() else seconds


class Shared(Generic[Given, Reading]):
    """`key` must tell apart all that may never be mixed up, even for a moment."""

    def __init__(self, read: Callable[Given, Reading], key: Callable[..., Hashable]) -> None:
        self._read, self._key = read, key
        self._kept: dict[Hashable, tuple[float, Reading]] = {}
        self._reading = threading.RLock()

    def __call__(self, *given: Given.args, **named: Given.kwargs) -> Reading:
        if not is_present():
            return self._read(*given, **named)
        key = self._key(*given, **named)
        if not (kept := self._if_recent(key)):
            with self._reading:  # one thread works it out, and the others wait for that
                kept = self._if_recent(key) or (0, self.afresh(*given, **named))
        return kept[1]

    def afresh(self, *given: Given.args, **named: Given.kwargs) -> Reading:
        """For the sockets. No page is then drawn from an older reading than theirs."""
        with self._reading:
            key, began = self._key(*given, **named), time.monotonic()
            reading = self._read(*given, **named)
            if key in self._kept and (last := self._kept[key][1]) == reading:
                reading = last  # with all that has been drawn from it
            recent = {other: kept for other in self._kept if (kept := self._if_recent(other))}
            self._kept = recent | {key: (began, reading)} if is_present() else {}
        return reading

    def _if_recent(self, key: Hashable) -> tuple[float, Any] | None:
        kept = self._kept.get(key)
        return kept if kept and time.monotonic() - kept[0] < KEPT_SECONDS else None
