"""More phones than the system has connections for."""

import json
import subprocess
import sys
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.clients import PATIENCE
from tests.support.cramped import FEW_FILES, WINDOWS_SELECT, Crowd, status_of, under
from tests.support.hosting import make_projector
from tests.support.server import wait_until
from tests.support.systems import needs_posix

pytestmark = pytest.mark.own_database

SMALL_FILE = "/static/casino/chip.svg"
SYSTEMS = {"select": (WINDOWS_SELECT, 500, 400), "files": (FEW_FILES, 128, 102)}


@pytest.fixture(scope="module", params=["files", "select"])
def cramped(request, new_casino):
    limit, connections, sockets = SYSTEMS[request.param]
    casino = new_casino()
    casino.command = under(limit)
    casino.start()
    casino.has = SimpleNamespace(connections=connections, sockets=sockets)
    casino.ana = casino.guest("Ana", "100")
    casino.table = casino.ana.at_table("wheel")
    yield casino
    assert casino.stop() == 0
    casino.close_in_good_order()


@pytest.fixture
def crowd(cramped):
    with Crowd(cramped) as people:
        yield people


def first_message(visitor, path):
    return json.loads(visitor.open_socket(path).recv(PATIENCE))


def test_idle_connections_make_way_and_every_request_is_answered(cramped, crowd):
    form = "username=Nobody&password=wrong"
    slow = crowd.connect()
    slow.sendall(b"POST /login/ HTTP/1.1\r\nHost: casino\r\nContent-Length: %d\r\n\r\n" % len(form))
    lines = [crowd.ask(SMALL_FILE) for _ in range(cramped.has.connections + 150)]
    assert {status_of(line) for line in lines} == {200}
    slow.sendall(form.encode())
    assert status_of(slow) == 403  # for its missing token: a form on its way was not cut off
    assert cramped.visitor().get("/standings/").status_code == 200
    cramped.table.do("sit")


@pytest.mark.parametrize("cramped", ["files"], indirect=True)
def test_connections_that_never_ask_keep_nobody_out(cramped, crowd):
    for _ in range(cramped.has.connections + 20):
        crowd.connect()
    assert cramped.visitor().get("/standings/").status_code == 200


def test_beyond_the_last_socket_a_page_is_told_why_and_play_goes_on(cramped, crowd):
    projector = make_projector(cramped, "[^<]+")[1]
    public = crowd.take_sockets("/ws/bulletin/", cramped.has.sockets // 2)
    assert first_message(cramped.visitor(), "/ws/standings/?page")["error"] == "rate_limited"
    crowd.take_sockets(f"/ws{projector}", cramped.has.sockets - len(public) - 1)  # Ana has one

    page = cramped.ana.open_socket("/ws/tables/wheel/?page")
    assert "Waiting for room" in json.loads(page.recv(PATIENCE))["message"]
    with pytest.raises(ConnectionClosed) as closed:
        page.recv(PATIENCE)
    assert closed.value.rcvd.code == 4429
    with pytest.raises(InvalidStatus, match="403"):
        cramped.ana.open_socket("/ws/tables/wheel/")
    assert cramped.output.count(f"room for {cramped.has.sockets} open pages") == 1

    pages = [crowd.ask("/login/") for _ in range(cramped.has.connections // 5 + 10)]
    assert {status_of(line) for line in pages} == {200}
    cramped.table.do("bet", round=cramped.table.sync()["round"], spot="red", stake="1")
    public[0].close()
    wait_until(lambda: first_message(cramped.ana, "/ws/tables/wheel/?page")["type"] == "snapshot")


@needs_posix("a limit on open files")
def test_a_system_that_hides_its_ceiling_on_files_still_gives_more():
    like_macos = """
import resource
from core.connection_limit import connection_limit

limits = [256, resource.RLIM_INFINITY]

def setrlimit(_kind, wanted):
    if wanted[0] > 10_240:
        raise ValueError("current limit exceeds maximum limit")
    limits[:] = wanted

resource.getrlimit, resource.setrlimit = lambda _kind: limits, setrlimit
print(connection_limit().connections, limits[0])
"""
    assert subprocess.check_output([sys.executable, "-c", like_macos]).split() == [
        b"9872",
        b"10000",
    ]
