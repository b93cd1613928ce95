"""The limits on sockets, against a real Daphne."""

import json
import socket
import time
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from accounts.socket_auth import SocketLogin
from core.refusals import Refusal
from games.live.sockets import rate_limits
from games.live.sockets.relay import TOO_MANY, Socket
from tests.support.house import Worker, guest
from tests.support.server import roulette, wait_until

PING = bytes((0x89, 0x80 | 125)) + bytes(4 + 125)  # a control frame, masked with zeros


@pytest.fixture(scope="module")
def club(new_casino):
    casino = new_casino()
    casino.import_floor(roulette("big"), commands_per_second=2)
    yield casino.start()
    casino.close_in_good_order()
    assert "not a known Daphne" not in casino.output, "the insides of Daphne have changed"


def text_frame(text):
    return bytes((0x81, 0x80 | len(text))) + bytes(4) + text.encode()


def deaf_socket(club, visitor, path):
    """A client that opens a socket and never reads from it."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    raw.settimeout(60)
    raw.connect(("127.0.0.1", club.port))
    cookies = "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())
    headers = [
        f"GET {path} HTTP/1.1", f"Host: 127.0.0.1:{club.port}", f"Origin: {club.url}",
        "Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13",
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==", f"Cookie: {cookies}",
    ]  # fmt: skip
    raw.sendall("\r\n".join([*headers, "", ""]).encode())
    assert raw.recv(12) == b"HTTP/1.1 101"
    return raw


def test_a_flood_of_commands_is_answered_one_by_one_and_only_its_sender_is_refused(club):
    flooder, neighbour = club.guest("Flo", buys="100"), club.guest("Nia", buys="100")
    first, second = flooder.at_table("big"), flooder.at_table("big")
    sent = [(each, each.send("bet", spot="red", stake="0.10")) for each in [first, second] * 150]
    neighbour.at_table("big").do("bet", spot="black", stake="1")

    answers = [each.answer(command_id) for each, command_id in sent]
    refused = [answer for answer in answers if answer["type"] == "refused"]
    assert 20 <= len(answers) - len(refused) < 150
    assert {(each["error"], each["retry_after"]) for each in refused} == {("rate_limited", "1")}
    assert "2 commands a second" in refused[0]["message"]
    staked = flooder.at_table("big").snapshot["you"]["staked"]
    assert staked == f"{(len(answers) - len(refused)) / 10:.2f}"


def test_a_sync_past_the_pace_is_refused_and_answered_after_the_wait(club):
    table = club.guest("Syd").at_table("big")

    def was_refused():
        assert table.sync()["phase"] == "betting"
        return [message for message in table.heard if message["type"] == "refused"]

    assert {refusal["error"] for refusal in wait_until(was_refused)} == {"rate_limited"}


@pytest.mark.parametrize("path", ["/ws/tables/big/", "/ws/lobby/"])
def test_a_ninth_socket_is_told_why_it_is_closed_until_another_has_gone(club, path):
    player = club.guest(f"Tabs{len(path)}")

    def first_message():
        opened = player.open_socket(path)
        return opened, json.loads(opened.recv(20))

    eight = [first_message()[0] for _ in range(8)]
    ninth, refusal = first_message()
    assert (refusal["error"], "8 pages open" in refusal["message"]) == ("rate_limited", True)
    with pytest.raises(ConnectionClosed) as closed:
        ninth.recv(20)
    assert closed.value.rcvd.code == TOO_MANY
    eight[0].close()
    wait_until(lambda: first_message()[1]["type"] != "refused")


def test_a_silent_socket_makes_way_for_a_new_one():
    closed, limits = [], rate_limits.RateLimits()
    outlet = SimpleNamespace(close=closed.append)
    sockets = [Socket(SocketLogin(1, "Ana", "", ""), 1, outlet, "en") for _ in range(10)]
    sockets[3].heard_at = time.monotonic() - 60
    for each in sockets[:9]:
        limits.open(each)
    assert closed == [TOO_MANY]
    with pytest.raises(Refusal):
        limits.open(sockets[9])


def test_messages_too_deep_or_too_long_are_refused_and_a_huge_one_ends_the_socket(club):
    table = club.guest("Deb").at_table("big")
    assert table.ask("sit", note=json.loads("[" * 7 + "]" * 7))["type"] == "ack"
    for text, cause in [
        (json.dumps({"type": "sit", "id": "a", "note": json.loads("[" * 8 + "]" * 8)}), "8 deep"),
        ("[" * 15_000, "not valid JSON"),
        (" " * 16_001, "at most 16"),
    ]:
        table.connection.send(text)
        assert cause in table.next("refused")["message"]
    table.connection.send(" " * 200_000)
    with pytest.raises(ConnectionClosed):
        table.next("refused")


def test_a_client_that_floods_and_never_reads_costs_little_memory_and_stops_nobody(club):
    server, neighbour = psutil.Process(club.process.pid), club.guest("Ned", buys="100")
    table, before = neighbour.at_table("big"), server.memory_info().rss
    for path, frame in [("/ws/bulletin/", PING), ("/ws/tables/big/", text_frame("?"))]:
        with deaf_socket(club, neighbour, path) as deaf:
            deaf.settimeout(1)
            # 200 MB, unless the server stops reading or hangs up.
            with pytest.raises((TimeoutError, ConnectionError)):
                deaf.sendall(frame * (200_000_000 // len(frame)))
            table.do("bet", spot="odd", stake="1")
    assert server.memory_info().rss - before < 20_000_000


def test_a_player_has_at_most_500_bets_in_a_round_and_others_may_still_bet(house):
    table, ana = Worker("wheel"), guest("Ana")
    hundred = [{"spot": "red", "stake": "0.10"}] * 100
    placed = [table.do(ana, "bet", bets=hundred) for _ in range(5)]
    refusal = table.ask(ana, "bet", spot="black", stake="1")
    assert (refusal["error"], "500 bets" in refusal["message"]) == ("outside_limits", True)
    table.do(guest("Ben"), "bet", spot="black", stake="1")
    table.do(ana, "withdraw", bet=placed[0]["id"])
    table.do(ana, "bet", spot="black", stake="1")
