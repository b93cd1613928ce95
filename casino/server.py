"""Run the casino on Daphne, in this process."""

import errno
import socket
from collections.abc import Callable
from typing import Any, cast

from daphne.server import Server
from django.db import connection
from twisted.internet import reactor

from accounts.refusals import Refusal, gettext_noop
from casino.application import application, start_work, stop_work
from casino.night.addresses import listening
from casino.static_files import with_static_files

HOST = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
# Above the longest command, so that a message that is merely too long gets a refusal in words.
LARGEST_FRAME = 128 * 1024
BACKLOG = 2048  # every phone in the room may reconnect at once


class _Server(Server):  # type: ignore[misc]
    failure: OSError | None = None

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.value.socketError
        self.stop()


def serve(port: int, announce: Callable[[str], None], *, lan: bool = False) -> None:
    """Serve until interrupted. `announce` gets the address once it is open."""

    def on_ready() -> None:
        start_work()
        opened = server.listening_addresses[0][1]
        listening.lan_port = opened if lan else None
        announce(f"http://{HOST}:{opened}")
        connection.close()

    interface = EVERY_INTERFACE if lan else HOST
    server = _Server(
        with_static_files(application),
        endpoints=[f"tcp:port={port}:interface={interface}:backlog={BACKLOG}"],
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
        # Only from then on does Ctrl-C stop it cleanly.
        ready_callable=lambda: cast(Any, reactor).callWhenRunning(on_ready),
    )
    server.run()
    if server.failure:
        raise _cannot_listen(port, server.failure)
    stop_work()


def check_port(port: int) -> None:
    """Refuse now what `serve` would refuse later."""
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise _cannot_listen(port, error) from None


def _cannot_listen(port: int, error: OSError) -> Refusal:
    message = (
        gettext_noop("Port %(port)s is already in use. Choose another with --port.")
        if error.errno == errno.EADDRINUSE
        else gettext_noop("Cannot listen on port %(port)s: %(cause)s.")
    )
    return Refusal("cannot_listen", message, port=port, cause=error.strerror)
