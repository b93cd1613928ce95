"""`casino serve --workers 2`, on PostgreSQL and Redis."""

import os
import re
import signal
import uuid
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.server import roulette, wait_until
from tests.support.workers import has_ended, pin, socket_on, workers_of


@pytest.fixture(scope="module")
def live(new_machine, postgres, redis):
    casino = new_machine(postgres.new_database(), redis.url)
    casino.import_floor(*map(roulette, ["shared", "left", "right", "barred", "crash"]))
    yield casino.start("--workers", "2")
    casino.close_in_good_order()


@pytest.fixture
def workers(live):
    return wait_until(lambda: len(found := workers_of(live)) == 2 and found, 60)


def nickname():
    return uuid.uuid4().hex[:12]


def on_each(live, workers, guest, slugs):
    return [socket_on(live, w, guest, slug) for w, slug in zip(workers, slugs, strict=True)]


def errors_of(sockets, **bet):
    """Of the same bet, sent on all these sockets at once. An accepted one is withdrawn."""
    ids = {socket: socket.send("bet", **bet) for socket in sockets}
    errors = {socket: socket.answer(sent).get("error") for socket, sent in ids.items()}
    for socket, error in errors.items():
        if error is None:
            socket.do("withdraw", bet=ids[socket])
    return sorted(errors.values(), key=str)


def test_it_opens_once_and_only_when_every_worker_listens(live):
    assert len(workers_of(live)) == 2 == len(psutil.Process(live.process.pid).children())
    assert live.output.count("The casino is open at") == 1


def test_players_on_different_workers_share_a_table(live, workers):
    ana, bo = (socket_on(live, w, live.guest(nickname(), buys="100"), "shared") for w in workers)
    ana.do("bet", spot="red", stake="12.50")
    bo.do("bet", spot="red", stake="2")
    for socket in (ana, bo):
        socket.next("totals", lambda shown: shown["view"]["spots"] == {"red": "14.50"})
        socket.do("ready")
    assert ana.next("settled") == bo.next("settled")
    assert ana.next("opened") == bo.next("opened")
    for socket in (ana, bo):
        seqs = [message["seq"] for message in socket.heard if "seq" in message]
        assert seqs == list(range(seqs[0], seqs[0] + len(seqs)))


def test_chips_staked_on_two_workers_at_once_are_accepted_once(live, workers):
    sockets = on_each(live, workers, live.guest(nickname(), buys="100"), ["left", "right"])
    for _attempt in range(10):
        assert errors_of(sockets, spot="red", stake="98") == [None, "insufficient_chips"]


def test_a_command_sent_to_two_workers_at_once_counts_once(live, workers):
    tabs = on_each(live, workers, live.guest(nickname(), buys="100"), ["left", "left"])
    for number in range(1, 11):
        ids = [tab.send("bet", id=f"twice-{number}", spot="17", stake="1") for tab in tabs]
        assert {tab.answer(ids[0])["chips"] for tab in tabs} == {f"{98 - number}.00"}


def test_a_limit_on_losses_holds_across_workers(live, workers):
    guest = live.guest(nickname(), buys="100")
    assert guest.post("/limits/", form="limits", losses="10").status_code == 302
    sockets = on_each(live, workers, guest, ["left", "right"])
    for _attempt in range(10):
        assert errors_of(sockets, spot="red", stake="6") == [None, "outside_limits"]


def test_the_limit_on_chat_holds_across_workers(live, workers):
    tabs = on_each(live, workers, live.guest(nickname()), ["left", "right"])
    sent = [(tab, tab.send("say", text="Hello")) for _ in range(4) for tab in tabs]
    errors = [tab.answer(command_id).get("error") for tab, command_id in sent]
    assert sorted(errors, key=str) == [None] * 5 + ["rate_limited"] * 3


@pytest.mark.parametrize("how", ["logs out", "is excluded"])
def test_every_worker_refuses_and_shows_out_a_player_who(live, workers, how):
    guest = live.guest(nickname(), buys="100")
    sockets = on_each(live, workers, guest, ["barred", "barred"])
    if how == "logs out":
        guest.post("/logout/")
    else:
        exclusion = {"document": guest.details["document_number"], "reason": "cheat", "why": "Seen"}
        live.staff().post("/admin/accounts/exclusion/add/", **exclusion)
    for socket in sockets:
        try:
            assert socket.ask("bet", spot="red", stake="1")["error"] == "not_admitted"
            socket.next("no such message")
        except ConnectionClosed as closed:  # it may be even before the bet
            code = closed.rcvd.code
        assert code == 4403


def test_a_rush_at_the_door_of_both_workers_does_not_pass_the_capacity(live, workers):
    crowd = [live.guest(nickname()) for _ in range(8)]
    for guest in crowd:
        guest.post("/leave/")
    live.guest(nickname())  # so that someone is inside
    inside = int(re.search(r"(\d+) guests? inside", crowd[0].get("/").text)[1])
    live.import_floor(capacity=inside + 3)
    try:
        for guest, worker in zip(crowd, workers * 4, strict=True):
            pin(live, worker, guest)
        with ThreadPoolExecutor(len(crowd)) as pool:
            list(pool.map(lambda guest: guest.post("/enter/"), crowd))
        presences = sorted(guest.get("/door/").json()["presence"] for guest in crowd)
        assert presences == ["inside"] * 3 + ["waiting"] * 5
    finally:
        live.import_floor(capacity=200)


def test_another_casino_cannot_join_the_port(live):
    done = live.run("serve", "--workers", "2", "--port", str(live.port))
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"Port {live.port} is already in use. Choose another with --port.\n"


def test_a_killed_worker_is_replaced_and_its_players_bet_stands(live, workers):
    guest = live.guest(nickname(), buys="100")
    socket_on(live, workers[0], guest, "crash").do("bet", id="before", spot="17", stake="5")
    workers[0].kill()
    (replacement,) = wait_until(lambda: set(workers_of(live)) - set(workers), 60)
    socket = socket_on(live, replacement, guest, "crash")
    assert socket.do("bet", id="before", spot="17", stake="5")["chips"] == "93.00"
    assert f"Worker {workers[0].pid} ended with status -9" in live.output
    assert workers[1] in workers_of(live)
    assert live.run("audit").returncode == 0


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_no_worker_outlives_the_supervisor(live, how):
    if live.process.poll() is not None:
        live.start("--workers", "2")  # on the same port
    children = psutil.Process(live.process.pid).children()
    # Out of its process group, a terminal's Ctrl-C reaches them only through the supervisor.
    assert [os.getpgid(each.pid) for each in children] == [each.pid for each in children]
    status = live.stop(how)
    if how == signal.SIGKILL:
        wait_until(lambda: all(map(has_ended, children)))
    else:
        assert (status, all(map(has_ended, children))) == (0, True)
        assert live.output.endswith("Stop it with Ctrl-C.\nThe casino has stopped.\n")
