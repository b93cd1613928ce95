"""Connections that are kept for the next thread that needs one.

Each page and each chore has a connection for a moment. A new one must first read the schema and
compile its statements, which takes longer than most pages' queries.
"""

import sqlite3
from collections import deque
from contextlib import suppress

MOST_KEPT = 6


class Spares:
    def __init__(self) -> None:
        self._kept: deque[sqlite3.Connection] = deque()  # whose end any thread may use at once

    def take(self) -> sqlite3.Connection | None:
        with suppress(IndexError):
            return self._kept.pop()
        return None

    def keep(self, connection: sqlite3.Connection) -> None:
        if len(self._kept) < MOST_KEPT:
            self._kept.append(connection)
        else:
            connection.close()

    def close_all(self) -> None:
        while spare := self.take():
            spare.close()
