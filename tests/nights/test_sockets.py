"""The projector's socket and the bulletin's, on a real server."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.clients import PATIENCE, TableSocket
from tests.support.hosting import host, make_projector
from tests.support.server import roulette

PRIVATE = {"you", "balance", "ack"}


@pytest.fixture(scope="module")
def night(new_casino):
    casino = new_casino()
    casino.import_floor(roulette("big"))
    yield casino.start()
    casino.close_in_good_order()


def test_a_projector_hears_what_a_watcher_does_and_has_no_say(night):
    _number, path = make_projector(night, "Big")
    ana, watcher = night.guest("Ana", "100").at_table("big"), night.guest("Bea").at_table("big")
    screen = TableSocket(night.visitor().open_socket(f"/ws{path}"))
    assert screen.snapshot.keys() == watcher.snapshot.keys() - {"you", "chat"}
    for command in ("sit", "ready", "bet"):
        assert screen.ask(command, spot="red", stake="1")["error"] == "invalid_message"
    screen.connection.send("{")
    assert screen.answer(None)["error"] == "invalid_message"

    ana.do("bet", spot="red", stake="5"), ana.do("ready")
    assert screen.next("opened") == watcher.next("opened")
    events, watched = ([m for m in s.heard[1:] if "seq" in m] for s in (screen, watcher))
    assert events == watched
    assert not PRIVATE & {message["type"] for message in screen.heard}
    assert screen.sync()["seats"]["count"] == 1
    leaders = screen.next("night", lambda message: message["leaders"])["leaders"]
    assert leaders == [{"place": 1, "player": "Ana", "net": ana.next("you", _is_settled)["net"]}]


def _is_settled(you):
    return "net" in you


def test_a_revoked_link_is_shown_out_and_never_let_back_in(night):
    (number, path), (_, other) = make_projector(night, "Big"), make_projector(night, "Big")
    stranger = night.visitor()
    screen, kept = (TableSocket(stranger.open_socket(f"/ws{each}")) for each in (path, other))
    host(night, "projector/revoke", ids=number)
    screen.next("dismissed")
    with pytest.raises(ConnectionClosed):
        screen.next("snapshot", lambda message: False)
    assert json.loads(stranger.open_socket(f"/ws{path}").recv(PATIENCE)) == {"type": "dismissed"}
    assert stranger.get(path).status_code == 404
    assert kept.sync()["phase"] == "betting"


def test_the_bulletin_is_for_anyone_on_the_casinos_own_pages(night):
    with pytest.raises(InvalidStatus):
        night.visitor().open_socket("/ws/bulletin/", origin="http://elsewhere.test")
    socket = night.visitor().open_socket("/ws/bulletin/")
    assert json.loads(socket.recv(PATIENCE))["announcement"] == ""
    host(night, "night/announce", words="Cake")
    assert json.loads(socket.recv(PATIENCE))["announcement"] == "Cake"


@pytest.mark.parametrize("path", ["/ws/tables/big/", "/ws/lobby/", "/ws/standings/"])
def test_only_a_socket_that_asks_carries_the_bulletin(night, path):
    guest = night.guest(f"Asks{len(path)}")
    bot, page = guest.open_socket(path), guest.open_socket(f"{path}?page")
    host(night, "night/announce", words=path)
    while (heard := json.loads(page.recv(PATIENCE))).get("announcement") != path:
        pass
    assert heard == guest.get("/bulletin/").json()
    bot.send('{"type": "ping"}')
    while (kind := json.loads(bot.recv(PATIENCE))["type"]) != "pong":
        assert kind != "bulletin"
