"""Connections that are kept for the next thread that needs one.

Each page and each chore has a connection for a moment. A new one must first read the schema and
compile its statements, which takes longer than most pages' queries.
"""

import sqlite3
from collections import deque
from contextlib import suppress

MOST_KEPT = 6

_spares: deque[sqlite3.Connection] = deque()  # whose ends any thread may use without a lock


def take() -> sqlite3.Connection | None:
    with suppress(IndexError):
        return _spares.pop()
    return None


def keep(connection: sqlite3.Connection) -> None:
    if len(_spares) < MOST_KEPT:
        _spares.append(connection)
    else:
        connection.close()


def close_all() -> None:
    while spare := take():
        spare.close()
