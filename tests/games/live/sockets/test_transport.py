"""Each way of writing to a socket, on a real Daphne with an application that only writes."""

import socket
import subprocess
import sys
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.certificates import self_signed
from tests.support.clients import trusting
from tests.support.server import free_port, wait_until

APPLICATION = """
from games.live.sockets.daphne_transport import transport_for
from games.live.sockets.frames import Frame

async def application(scope, receive, send):
    hidden = scope["path"] == "/hidden"
    transport = transport_for((lambda message: send(message)) if hidden else send)

    def hear(text):
        if text == "close":
            return transport.close(4000)
        size, times = map(int, text.split())
        for number in range(times):
            transport.write([Frame(str(number)), Frame("é" * size)])

    await receive()
    await send({"type": "websocket.accept"})
    transport.write([Frame(type(transport).__name__)])
    transport.listen(hear)
    while (message := await receive())["type"] == "websocket.receive":
        hear(message["text"])
"""


@pytest.fixture(scope="module")
def open_socket(tmp_path_factory):
    folder, ports = tmp_path_factory.mktemp("transport"), {"ws": free_port(), "wss": free_port()}
    root = str(Path(__file__).parents[4])
    (folder / "writing.py").write_text(f"import sys; sys.path.append({root!r})\n{APPLICATION}")
    certificate, key = self_signed(folder)
    files = f"privateKey={key.name}:certKey={certificate.name}"
    secure = f"ssl:{ports['wss']}:interface=127.0.0.1:{files}"
    plain = f"tcp:{ports['ws']}:interface=127.0.0.1"
    command = ["-m", "daphne", "-v", "0", "-e", plain, "-e", secure, "writing:application"]
    server = subprocess.Popen([sys.executable, *command], cwd=folder)

    def opened(scheme, path="/"):
        line = socket.socket()
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
        line.connect(("127.0.0.1", ports[scheme]))
        trust = trusting(certificate) if scheme == "wss" else None
        address = f"{scheme}://127.0.0.1:{ports[scheme]}{path}"
        return connect(address, sock=line, ssl=trust, proxy=None, close_timeout=1)

    def is_listening(port):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(lambda: all(map(is_listening, ports.values())), 60)
        yield opened
    finally:
        server.kill()
        server.wait()


@pytest.mark.parametrize(
    ("scheme", "path", "kind"),
    [
        ("ws", "/", "DaphneTransport"),
        ("wss", "/", "DaphneTransport"),
        ("ws", "/hidden", "Transport"),
    ],
)
def test_letters_of_any_size_arrive_whole_and_in_order(open_socket, scheme, path, kind):
    with open_socket(scheme, path) as line:
        assert line.recv(20) == kind, "the insides of Daphne or Twisted have changed"
        for size, times in [(62, 3), (63, 3), (32_767, 2), (32_768, 2), (200_000, 2)]:
            line.send(f"{size} {times}")
            for number in range(times):
                assert (line.recv(20), line.recv(20)) == (str(number), "é" * size)
        line.send("close")
        with pytest.raises(ConnectionClosed) as closed:
            line.recv(20)
        assert closed.value.rcvd.code == 4000


@pytest.mark.parametrize("scheme", ["ws", "wss"])
def test_a_reader_that_falls_far_behind_is_cut_off(open_socket, scheme):
    heard = []
    with open_socket(scheme) as line:
        line.send("50000 1000")  # 100 MB at once
        with pytest.raises(ConnectionClosed):
            heard.extend(line.recv(20) for _ in range(2001))
    assert len(heard) < 2001
