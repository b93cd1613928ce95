"""One of the processes of `casino serve --workers`. Its stdin is a socket to the supervisor."""

import asyncio
import os
import socket
import sys
import threading
from contextlib import suppress

from casino.cli import set_up

LIFELINE = 0
REPORT_SECONDS = 1


def main(interface: str, port: str) -> None:
    threading.Thread(target=_end_with_supervisor, name="lifeline", daemon=True).start()
    set_up()
    from casino.serving.server import serve_as_worker  # needs the apps loaded

    serve_as_worker(
        interface, int(port), on_ready=lambda: _keep_reporting(socket.socket(fileno=LIFELINE))
    )


def _keep_reporting(lifeline: socket.socket) -> None:
    """From the event loop, which shows that it still turns."""
    with suppress(OSError):  # the supervisor is not reading
        lifeline.send(b".", socket.MSG_DONTWAIT)
    asyncio.get_event_loop().call_later(REPORT_SECONDS, _keep_reporting, lifeline)


def _end_with_supervisor() -> None:
    """At once, to free the port for the next one. All that was acknowledged is on disk."""
    with suppress(OSError):
        os.read(LIFELINE, 1)
    os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
