"""Keeps connections within this process's limit. Twisted accepts them until the loop fails.

A browser keeps up to six open in case it needs them again. At the limit those make way, and a
newcomer waits for that in the system's backlog, where it costs the process nothing.
"""

import heapq
import time
from collections.abc import Callable
from typing import Any

from daphne.server import twisted_loop
from twisted.internet import asyncioreactor, tcp
from twisted.python import log

from casino.serving.quick_files import answer_to
from core.connection_limit import connection_limit

# How long a connection must have been quiet before it may be closed to make way.
IDLE_SECONDS = 0.5  # after an answer: a page that is loading asks again at once
STALLED_SECONDS = 3  # before its request is all in
FLUSH_SECONDS = 10  # for the rest of its last answer to leave
CLOSED_AT_ONCE = 32
PAUSE_SECONDS = 0.02  # before trying again to accept

_accept: Callable[[Any], None] = tcp.Port.doRead
_open: set["Connection"] = set()
_unused: set["Connection"] = set()  # those with no request in hand


def limit_connections() -> None:
    """Daphne makes its own ports, and has no setting for their class."""
    port: Any = tcp.Port
    port.transport, port.doRead = Connection, _accept_if_room
    vars(asyncioreactor)["callWithLogger"] = _call


def _call(_source: object, work: Callable[..., object], *given: object) -> None:
    """Twisted's own would build a context for its log, which goes nowhere, at every read."""
    try:
        work(*given)
    except Exception:  # Daphne has one whenever a handshake has failed
        log.err()  # type: ignore[no-untyped-call]


def keep_open(transport: Any) -> Callable[[object], None]:
    """Until what this returns is called. A request that becomes a socket never calls it."""
    connection = getattr(transport, "transport", transport)  # TLS wraps it
    if not isinstance(connection, Connection):  # on a Unix socket, behind a proxy
        return lambda _outcome: None
    connection.take_request()
    return lambda _outcome: connection.finish_request()


class Connection(tcp.Server):
    spare_at: float

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._in_hand = 0  # the next request can start before the last is told that it has ended
        self._spare_after(STALLED_SECONDS)
        _open.add(self)
        _unused.add(self)

    def take_request(self) -> None:
        self._in_hand += 1
        _unused.discard(self)

    def finish_request(self) -> None:
        self._in_hand -= 1
        if not self._in_hand and self in _open:
            self._spare_after(IDLE_SECONDS)
            _unused.add(self)

    def make_way(self) -> None:
        _unused.discard(self)
        self.loseConnection()  # type: ignore[no-untyped-call]
        twisted_loop.call_later(FLUSH_SECONDS, self.abortConnection)

    def doRead(self) -> Any:  # noqa: N802
        self._spare_after(STALLED_SECONDS)
        return super().doRead()

    def _dataReceived(self, data: Any) -> Any:  # noqa: N802
        if self._in_hand or not (self._is_between_requests() and (answer := answer_to(data))):
            return super()._dataReceived(data)
        self._spare_after(IDLE_SECONDS)
        sent = 0 if self.dataBuffer or self._tempDataLen else self.writeSomeData(answer)
        rest = answer[sent:] if isinstance(sent, int) else answer  # an error is Twisted's to find
        self.write(rest)  # type: ignore[no-untyped-call]
        return None

    def _is_between_requests(self) -> bool:
        """With a Twisted that keeps these elsewhere, it never is."""
        channel = getattr(self.protocol, "_channel", None)
        return not any(getattr(channel, held, True) for held in ("requests", "_buffer"))

    def doWrite(self) -> Any:  # noqa: N802
        self.spare_at = max(self.spare_at, time.monotonic() + IDLE_SECONDS)  # a long download
        return super().doWrite()  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        _open.discard(self)
        _unused.discard(self)
        super().connectionLost(reason)

    def _spare_after(self, seconds: float) -> None:
        self.spare_at = time.monotonic() + seconds


def _accept_if_room(port: Any) -> None:
    if (room := connection_limit().connections - len(_open)) > 0:
        port.numberAccepts = min(port.numberAccepts, room)
        _accept(port)
        return
    now = time.monotonic()
    for connection in heapq.nsmallest(CLOSED_AT_ONCE, _unused, key=lambda each: each.spare_at):
        if connection.spare_at <= now:
            connection.make_way()
    port.stopReading()
    twisted_loop.call_later(PAUSE_SECONDS, _listen_again, port)


def _listen_again(port: Any) -> None:
    if port.connected and not port.disconnecting:
        port.startReading()
