"""A casino on a system that allows it few connections, and a crowd to fill them."""

import socket
import sys
from contextlib import ExitStack

import pytest

from tests.support.clients import PATIENCE
from tests.support.server import wait_until
from tests.support.systems import ON_WINDOWS

WINDOWS_SELECT = """
import select, selectors

class Selector(selectors.SelectSelector):
    def _select(self, *watched):
        if any(len(each) > 512 for each in watched[:3]):
            raise ValueError("too many file descriptors in select()")
        return select.select(*watched)

selectors.DefaultSelector = selectors.SelectSelector = Selector
"""
FEW_FILES = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))"

HANDSHAKE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nOrigin: http://casino\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


def under(limit):
    """The `casino` command, after these lines of Python."""
    if ON_WINDOWS and "import resource" in limit:
        pytest.skip("Windows has no limit on open files")
    return sys.executable, "-c", f"{limit}\nfrom casino.cli import main\nmain()"


class Crowd(ExitStack):
    """Bare connections, which cost the test no thread."""

    def __init__(self, casino):
        super().__init__()
        self._address = ("127.0.0.1", casino.port)

    def connect(self):
        return self.enter_context(socket.create_connection(self._address, PATIENCE))

    def ask(self, path, headers=""):
        line = self.connect()
        line.sendall(f"GET {path} HTTP/1.1\r\nHost: casino\r\n{headers}\r\n".encode())
        return line

    def take_sockets(self, path, count):
        """One that was closed a moment ago may not have given its place back yet."""

        def take():
            line = self.ask(path, HANDSHAKE)
            return line if status_of(line) == 101 else line.close()

        return [wait_until(take) for _ in range(count)]


def status_of(line):
    return int(line.recv(len("HTTP/1.1 200")).split()[1])
