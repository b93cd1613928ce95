"""Run the casino on Daphne, in this process or in several workers."""

import errno
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from daphne.server import Server
from django.db import connection
from twisted.internet import reactor

from casino.serving.application import application, start_work, stop_work
from casino.serving.metrics import share_among_workers
from casino.serving.static_files import with_static_files
from casino.serving.supervisor import Supervisor
from core.refusals import Refusal, gettext_noop
from nights.network.addresses import listening

HOST = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
# Above the longest command, so that a message that is merely too long gets a refusal in words.
LARGEST_FRAME = 128 * 1024
BACKLOG = 2048  # every phone in the room may reconnect at once
HANDSHAKE_SECONDS = 20  # and the last of them has to wait its turn


class _Server(Server):  # type: ignore[misc]
    failure: OSError | None = None

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.value.socketError
        self.stop()


def serve(port: int, announce: Callable[[str], None], *, lan: bool = False) -> None:
    """Serve until interrupted. `announce` gets the address once it is open."""
    interface = EVERY_INTERFACE if lan else HOST
    endpoint = f"tcp:port={port}:interface={interface}:backlog={BACKLOG}"
    _run(endpoint, interface, port, lambda opened: announce(f"http://{HOST}:{opened}"))


def serve_with_workers(
    count: int, port: int, announce: Callable[[str], None], *, lan: bool = False
) -> None:
    """The same, with the serving left to `count` child processes."""

    def on_ready() -> None:
        announce(f"http://{HOST}:{opened}")
        connection.close()
        cast(Any, connection).close_pool()  # the supervisor has no more use for the database

    interface = EVERY_INTERFACE if lan else HOST
    with _reserved(interface, port) as opened:
        listening.lan_port = opened if lan else None
        share_among_workers(opened)
        Supervisor(count, [interface, str(opened)]).run(on_ready)


def serve_as_worker(interface: str, port: int, on_ready: Callable[[], None]) -> None:
    # With a socket for each worker, Linux deals connections out evenly, and none to a dead one.
    own = socket.create_server((interface, port), backlog=BACKLOG, reuse_port=True)
    _run(f"fd:fileno={own.detach()}", interface, port, lambda _port: on_ready())


def _run(endpoint: str, interface: str, port: int, on_open: Callable[[int], None]) -> None:
    def on_ready() -> None:
        start_work()
        opened = server.listening_addresses[0][1]
        listening.lan_port = opened if interface == EVERY_INTERFACE else None
        on_open(opened)
        connection.close()

    server = _Server(
        with_static_files(application),
        endpoints=[endpoint],
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
        websocket_connect_timeout=HANDSHAKE_SECONDS,
        websocket_handshake_timeout=HANDSHAKE_SECONDS,
        # Only from then on does Ctrl-C stop it cleanly.
        ready_callable=lambda: cast(Any, reactor).callWhenRunning(on_ready),
    )
    server.run()
    if server.failure:
        raise _cannot_listen(port, server.failure)
    stop_work()


@contextmanager
def _reserved(interface: str, port: int) -> Iterator[int]:
    """Hold the port, without listening, so that the workers can have it and no other casino."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            holder.bind((interface, port))
        except OSError as error:
            raise _cannot_listen(port, error) from None
        # Only now: bound with SO_REUSEPORT, it would join a casino that is already there.
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        yield holder.getsockname()[1]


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
