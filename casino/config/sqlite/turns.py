"""The threads of one process take turns at SQLite's write lock, in the order in which they ask.

SQLite itself would have each sleep between its tries, and be overtaken meanwhile.
"""

import threading
from collections import deque


class Turns:
    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._is_taken = False
        self._waiting: deque[threading.Event] = deque()

    def take(self, patience: float, *, first: bool = False) -> bool:
        """And say whether the turn came within so many seconds."""
        with self._guard:
            if not self._is_taken:
                self._is_taken = True
                return True
            self._waiting.insert(0 if first else len(self._waiting), called := threading.Event())
        try:
            called.wait(patience)
        finally:
            with self._guard:
                if not called.is_set():
                    self._waiting.remove(called)
        return called.is_set()

    def end(self) -> None:
        with self._guard:
            if self._waiting:
                self._waiting.popleft().set()
            else:
                self._is_taken = False
