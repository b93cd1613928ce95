"""Real sockets against a real Daphne."""

import json
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.people import PASSWORD
from tests.support.server import Casino, free_port, roulette, wait_until


@pytest.fixture(scope="module")
def live(new_casino):
    casino = new_casino()
    names = ["bad", "left", "right", "shared", "barred", "tabs", "crowd", "lobby"]
    casino.import_floor(*map(roulette, names), roulette("timed", betting_seconds=0.3))
    yield casino.start()
    assert casino.run("audit").returncode == 0
    casino.close_in_good_order()


@pytest.fixture(scope="module")
def tester(live):
    return live.guest("Tester", buys="100").at_table("bad")


def nickname():
    return uuid.uuid4().hex[:12]


@pytest.mark.parametrize(
    ("fields", "error", "cause"),
    [
        ({"spot": "3-4"}, "invalid_spot", "no spot “3-4”"),
        ({"spot": "20-17"}, "invalid_spot", "no spot"),
        ({"stake": "0"}, "invalid_stake", "more than zero"),
        ({"stake": "-1.00"}, "invalid_stake", "negative"),
        ({"stake": "five"}, "invalid_stake", "not a number"),
        ({"stake": "0.15"}, "invalid_stake", "multiple of 0.10"),
        ({"stake": "1" + "0" * 400}, "invalid_stake", "too large"),
        *(({"stake": each}, "invalid_stake", "as text") for each in (5, True, float("nan"), [])),
        ({"stake": "500.10"}, "outside_limits", "maximum is 500.00"),
        ({"stake": "98.10"}, "insufficient_chips", "you have 98.00"),
        ({"round": "bad-0"}, "round_closed", "No more bets"),
        ({"round": None}, "invalid_message", "“round” must be text"),
        ({"stake": None}, "invalid_message", "needs “spot” and “stake”"),
        ({"bets": [{"spot": "1", "stake": "1"}]}, "invalid_message", "or else a list"),
        ({"seed": "no spaces"}, "invalid_message", "“seed”"),
        ({"seed": "x\n"}, "invalid_message", "“seed”"),
        ({"type": "cheat"}, "invalid_message", "not “cheat”"),
    ],
)
def test_a_bad_bet_is_refused_with_its_cause(tester, fields, error, cause):
    answer = tester.ask("bet", **{"spot": "17", "stake": "1.00", **fields})
    assert (answer["type"], answer["error"]) == ("refused", error)
    assert cause in answer["message"]
    assert tester.sync()["you"]["chips"] == "98.00"


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("{nope", "not valid JSON"),
        ("", "not valid JSON"),
        ("[1]", "not a JSON object"),
        ("[" * 10_000, "not valid JSON"),
        ('{"type": "sit", "id": "\\ud800"}', "not valid JSON"),
        ('{"type": "sit"}', "“id” is missing"),
        ('{"type": {}, "id": 7}', "“type” must be"),
        (b"\x00\x01", "binary frame"),
        (b"", "binary frame"),
        (" " * 20_000, "at most 16000"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_bad_frame_is_refused_and_the_socket_stays_open(tester, frame, cause):
    tester.connection.send(frame)
    answer = tester.answer(None)
    assert (answer["error"], cause in answer["message"]) == ("invalid_message", True)
    assert tester.sync()["you"]["chips"] == "98.00"


def test_two_players_see_each_others_chips_and_the_same_spin(live):
    ana, bo = (live.guest(name, buys="100").at_table("shared") for name in ("Ana", "Bo"))
    assert ana.do("bet", spot="red", stake="12,50")["chips"] == "85.50"
    bo.do("bet", bets=[{"spot": "0", "stake": "1"}, {"spot": "red", "stake": "2"}])
    for socket in (ana, bo):
        socket.next("totals", lambda shown: shown["view"]["spots"] == {"red": "14.50", "0": "1.00"})
        socket.do("ready")
    assert ana.next("settled") == bo.next("settled")
    ana.next("opened")
    kinds = [message["type"] for message in ana.heard]
    assert "balance" in kinds[kinds.index("settled") :]
    seqs = [message["seq"] for message in ana.heard if "seq" in message]
    assert seqs == list(range(seqs[0], seqs[0] + len(seqs)))
    assert "Ejemplo" not in json.dumps(bo.heard)


def test_the_clock_spins_the_wheel_by_itself(live):
    socket = live.guest(nickname(), buys="100").at_table("timed")
    socket.do("bet", spot="red", stake="1")
    assert socket.next("settled")["round"] != socket.next("opened")["round"]


def test_100_chips_staked_at_two_tables_at_once_are_accepted_once(live):
    guest = live.guest(nickname(), buys="102.05")
    sockets = [guest.at_table("left"), guest.at_table("right")]
    assert sockets[0].snapshot["you"]["chips"] == "100.00"
    for _attempt in range(10):
        ids = [socket.send("bet", spot="red", stake="100.00") for socket in sockets]
        errors = [
            socket.answer(sent).get("error") for socket, sent in zip(sockets, ids, strict=True)
        ]
        assert sorted(errors, key=str) == [None, "insufficient_chips"]
        sockets[errors.index(None)].do("withdraw", bet=ids[errors.index(None)])


def test_the_same_bet_or_purchase_sent_twice_at_once_counts_once(live):
    guest = live.guest(nickname())
    tabs = [guest.at_table("tabs"), guest.at_table("tabs")]
    with ThreadPoolExecutor(4) as pool:
        assert {page.status_code for page in pool.map(guest.buy, ["100"] * 4, ["key"] * 4)} == {302}
    assert tabs[1].next("balance")["chips"] == "98.00"
    for tab in tabs:
        tab.send("bet", id="twice", spot="17", stake="5")
    assert [tab.answer("twice")["chips"] for tab in tabs] == ["93.00", "93.00"]
    assert tabs[1].next("you", lambda you: you["bets"])["staked"] == "5.00"


def test_a_crowd_shares_one_wheel(live):
    crowd = [live.guest(nickname(), buys="100").at_table("crowd") for _ in range(30)]
    sent = [[socket.send("bet", spot=str(n), stake="1") for n in range(37)] for socket in crowd]
    for socket, ids in zip(crowd, sent, strict=True):
        assert socket.answer(ids[-1])["chips"] == "61.00"
    for socket in crowd:
        socket.send("ready")
    assert len({socket.next("settled")["pocket"] for socket in crowd}) == 1
    assert {socket.sync()["you"]["chips"] for socket in crowd} == {"97.00"}


@pytest.mark.parametrize("how", ["logs out", "is excluded"])
def test_a_bet_is_refused_and_the_socket_closed_once_its_player(live, how):
    guest = live.guest(nickname(), buys="100")
    socket = guest.at_table("barred")
    if how == "logs out":
        guest.post("/logout/")
    else:
        exclusion = {"document": guest.details["document_number"], "reason": "cheat", "why": "Seen"}
        live.staff().post("/admin/accounts/exclusion/add/", **exclusion)
    try:
        assert socket.ask("bet", spot="red", stake="1")["error"] == "not_admitted"
        socket.next("no such message")
    except ConnectionClosed as closed:  # on a slow machine, even before the bet
        code = closed.rcvd.code
    assert code == 4403
    guest.post("/login/", username=guest.details["nickname"], password=PASSWORD)
    assert "<dd>98.00</dd>" in guest.get("/cashier/").text


def test_a_socket_needs_a_player_the_sites_origin_and_a_table(live):
    guest = live.guest(nickname())
    for connect in (
        lambda: live.visitor().at_table("bad"),
        lambda: live.visitor().open_socket("/ws/lobby/"),
        lambda: live.staff().at_table("bad"),
        lambda: guest.at_table("bad", origin="http://127.0.0.1:1"),
        lambda: guest.at_table("missing"),
        lambda: guest.open_socket("/ws/elsewhere/"),
    ):
        with pytest.raises(InvalidStatus, match="403"):
            connect()


def test_the_lobby_is_live(live):
    guest = live.guest(nickname(), buys="100")
    lobby = guest.open_socket("/ws/lobby/")

    def card():
        return json.loads(lobby.recv(20))["html"].split("<h3>Lobby</h3>")[1].split("</li>")[0]

    assert "Free table" in card()
    guest.at_table("lobby").do("bet", spot="red", stake="1")
    in_play = wait_until(lambda: "in play" in (shown := card()) and shown)
    assert "1 player" in in_play
    assert "No spins yet." in in_play


def test_a_killed_server_goes_on_with_the_same_round_and_settles_it_once(casino):
    casino.import_floor(roulette("t"))
    guest = casino.start().guest("Ana", buys="100")
    before = guest.at_table("t")
    before.do("bet", id="a", spot="red", stake="5")
    casino.kill()
    casino.start()
    after = guest.at_table("t")
    assert after.snapshot["commitment"] == before.snapshot["commitment"]
    assert after.do("bet", id="a", spot="red", stake="5")["chips"] == "93.00"
    after.do("ready")
    settled = after.next("settled")
    record = guest.get(f"/rounds/{settled['round']}.json")
    assert record.json()["bets"] == [{"spot": "red", "stake": "5.00"}]
    assert casino.run("export", "rounds").stdout == record.text + "\n"
    assert casino.run("verify", "-", stdin=record.text).stdout == "ok t-1\n"
    assert casino.run("audit").returncode == 0


def test_a_second_process_under_plain_daphne_shares_the_table(casino):
    casino.import_floor(roulette("t"))
    ana, bo = (casino.start().guest("Ana", buys="100"), casino.guest("Bo", buys="100"))
    (casino.folder / "second").mkdir()
    second = Casino(casino.folder / "second")
    second.env = casino.env
    second.port = free_port()
    second.launch([sys.executable, "-m", "daphne", f"-p{second.port}", "casino.asgi:application"])
    try:
        wait_until(second.is_ready, 60)
        sockets = [ana.at_table("t"), bo.at_table("t", url=second.url)]
        for socket in sockets:
            socket.do("bet", spot="red", stake="1")
        for socket in sockets:
            socket.do("ready")
        assert sockets[0].next("settled") == sockets[1].next("settled")
        assert second.stop() == 0
    finally:
        second.close()
