"""All that sockets know of Daphne's and Twisted's insides.

Daphne never waits for a slow reader, queues whatever a client sends, and frames a message anew for
every socket. ASGI offers no way to mend any of that.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import cache
from typing import Any

from games.engine.game import Json
from games.live.sockets.frames import Frame, read_frame
from games.live.sockets.transport import Hear, Transport

logger = logging.getLogger(__name__)

MOST_UNSENT = 1024 * 1024  # bytes, beyond what the operating system holds
MOST_UNHEARD = 64  # messages that wait for their consumer
READ_SIZE = 4096  # so that one socket's turn is short
# What one socket's messages may take of the processor: a share, and seconds in hand for a burst.
PLAYERS_SHARE, LISTENERS_SHARE, TIME_IN_HAND = 0.05, 0.002, 0.2

_PROTOCOL_HAS = (
    "application_queue", "last_ping", "state", "STATE_OPEN", "data", "autoPingTimeoutCall",
    "dataReceived", "_dataReceived", "onMessage", "dropConnection",
)  # fmt: skip
_TCP_HAS = (
    "dataBuffer", "offset", "_tempDataLen", "bufferSize", "connected",
    "writeSomeData", "unregisterProducer",
)  # fmt: skip


def transport_for(send: Callable[[Json], Awaitable[None]]) -> Transport:
    """`send` is the server's own, in which Daphne binds the connection's protocol."""
    protocol = next(iter(getattr(send, "args", ())), None)
    transport = getattr(protocol, "transport", None)
    tcp = getattr(transport, "transport", transport)  # TLS wraps it
    if _has(protocol, _PROTOCOL_HAS) and _has(tcp, _TCP_HAS):
        return DaphneTransport(send, protocol, tcp)
    _warn_once()
    return Transport(send)


def _has(thing: object, names: Sequence[str]) -> bool:
    return all(hasattr(thing, name) for name in names)


@cache
def _warn_once() -> None:
    logger.warning("This is not a known Daphne: sockets are slower, and have no limit on buffers")


class DaphneTransport(Transport):
    def __init__(self, send: Callable[[Json], Awaitable[None]], protocol: Any, tcp: Any) -> None:
        super().__init__(send)
        self._protocol, self._tcp, self._is_plain = protocol, tcp, tcp is protocol.transport
        self._hear: Hear | None = None
        self._share, self._paid_up_at = LISTENERS_SHARE, 0.0
        # Autobahn's own `dataReceived` first colours a line for its log, even with logging off.
        self._parse, protocol.dataReceived = protocol._dataReceived, self._read
        self._enqueue, protocol.onMessage = protocol.onMessage, self._pass_on
        tcp.bufferSize = READ_SIZE
        if self._is_plain:
            tcp.unregisterProducer()  # the handshake's HTTP channel, which would stay in memory

    def write(self, frames: Sequence[Frame]) -> None:
        if not self._is_plain:  # TLS has to see it, so it goes through ASGI
            super().write(frames)
        elif self._protocol.state == self._protocol.STATE_OPEN:
            data = b"".join([frame.data for frame in frames])
            # Twisted would first ask the poller whether it may write. An idle socket nearly
            # always may; the rest, and finding out about an error, is left to Twisted.
            sent = 0 if self._unsent() else self._tcp.writeSomeData(data)
            if sent != len(data) and self._keeps_up():
                self._tcp.write(data[sent:] if isinstance(sent, int) else data)

    def listen(self, hear: Hear, *, plays: bool = False) -> None:
        self._hear = hear
        if plays:
            self._share, self._paid_up_at = PLAYERS_SHARE, 0.0

    async def _transmit(self, message: Json) -> None:
        if self._keeps_up():
            await super()._transmit(message)

    def _keeps_up(self) -> bool:
        """Or else it is cut off, and will start again from a snapshot."""
        if self._unsent() <= MOST_UNSENT:
            return True
        self._protocol.dropConnection(abort=True)
        return False

    def _unsent(self) -> int:
        tcp = self._tcp
        return int(len(tcp.dataBuffer) - tcp.offset + tcp._tempDataLen)

    def _pass_on(self, payload: bytes, is_binary: bool) -> None:
        if self._hear is None or not self._protocol.application_queue.empty():
            self._enqueue(payload, is_binary)
        else:
            self._tell(self._hear, None if is_binary else payload.decode())

    def _tell(self, hear: Hear, text: str | None) -> None:
        self._protocol.last_ping = time.time()
        try:
            hear(text)
        except Exception:  # Twisted's own log goes nowhere
            logger.exception("A socket's message could not be handled")
            self.close(1000)

    def _read(self, data: bytes) -> None:
        started = time.thread_time()
        while data and self._hear and self._is_between_messages() and (read := read_frame(data)):
            text, data = read
            self._tell(self._hear, text)
        if data:
            self._parse(data)
        spent, now = time.thread_time() - started, time.monotonic()
        self._paid_up_at = max(self._paid_up_at, now) + spent / self._share
        # Pongs pile up too, for a client that pings and does not read.
        if self._keeps_up() and (wait := self._seconds_to_hold(now)):
            self._tcp.pauseProducing()
            asyncio.get_running_loop().call_later(wait, self._read_on)

    def _is_between_messages(self) -> bool:
        """So that Autobahn misses nothing: it holds no part of one, and awaits no sign of life."""
        it = self._protocol
        if it.data or it.autoPingTimeoutCall or it.state != it.STATE_OPEN:
            return False
        # It has these two only after the handshake, too late for `transport_for` to look.
        is_midway = getattr(it, "current_frame", True) or getattr(it, "inside_message", True)
        return not is_midway and it.application_queue.empty()

    def _read_on(self) -> None:
        if self._tcp.connected and (wait := self._seconds_to_hold(time.monotonic())):
            asyncio.get_running_loop().call_later(wait, self._read_on)
        else:
            self._tcp.resumeProducing()

    def _seconds_to_hold(self, now: float) -> float:
        """A socket that sends too much is not cut off: it is read more slowly, and TCP waits."""
        is_behind = self._protocol.application_queue.qsize() > MOST_UNHEARD
        return max(self._paid_up_at - now - TIME_IN_HAND / self._share, 0.05 if is_behind else 0)
