"""How many connections this process can hold, given what the system allows it."""

import selectors
import sys
from contextlib import suppress
from functools import cache
from typing import NamedTuple

MOST_SOCKETS = 20_000  # of all kinds, whatever the system allows
FILES_WANTED = 2 * MOST_SOCKETS
FILES_KEPT = 128  # for the database, of which each thread has its own, uploads and backups
# On Windows the loop can only `select`, which ends it with an error beyond 512 sockets. A few are
# the loop's own: those that listen, and those that wake it.
MOST_SELECTED = 512 - 12


class ConnectionLimit(NamedTuple):
    connections: int

    @property
    def sockets(self) -> int:
        """A socket stays for as long as its page, so they never get all: pages must still load."""
        return min(MOST_SOCKETS, self.connections * 4 // 5)


@cache
def connection_limit() -> ConnectionLimit:
    files = _allow_many_files()
    connections = files - min(FILES_KEPT, files // 2)
    if issubclass(selectors.DefaultSelector, selectors.SelectSelector):
        connections = min(connections, MOST_SELECTED)
    return ConnectionLimit(connections)


def _allow_many_files() -> int:
    """Each connection is an open file, and the usual allowance is 1,024, or 256 on macOS."""
    if sys.platform == "win32":
        return FILES_WANTED
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY:
        return FILES_WANTED
    wanted = FILES_WANTED if most == resource.RLIM_INFINITY else min(most, FILES_WANTED)
    while wanted > allowed:
        with suppress(ValueError, OSError):  # macOS names no ceiling, and yet has one
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
            return wanted
        wanted //= 2
    return allowed
