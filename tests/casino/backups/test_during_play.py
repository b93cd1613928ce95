"""A backup of a casino that is being played, and play going on from it."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from decimal import Decimal

import psycopg
import pytest

from tests.support.people import PASSWORD
from tests.support.server import roulette, wait_until
from tests.support.systems import is_private

BLACKJACK = {"slug": "cards", "name": "Cards", "game": "blackjack", "rules": "house"}
FLOOR = [
    roulette("spin"),
    roulette("still"),
    BLACKJACK | {"betting_seconds": 600, "result_seconds": 0.2},
]


def spin(table):
    played = table.round
    table.do("bet", spot="red", stake="0.50")
    table.do("ready")
    table.next("opened", lambda opened: opened["round"] != played)


def deal(table):
    seen = table.sync()
    if turn := seen.get("turn"):
        table.ask("act", round=seen["round"], turn=turn["turn"], action=turn["legal"][-1])
    elif seen["phase"] == "betting":
        table.ask("bet", stake="1.00")
        table.ask("ready")


def pull(machine):
    if Decimal(machine.sync()["you"]["credit"]) < 1:
        machine.do("insert", amount="5.00")
    machine.ask("play")


GAMES = {"spin": spin, "cards": deal, "harvest": pull}


def rounds_finished(casino):
    rows = dict(casino.sql("SELECT slug, rounds_finished FROM games_table"))
    return [rows[slug] for slug in GAMES]


@contextmanager
def playing(casino, guest):
    """Plays all three games. Each finishes a round before the block, and another after it."""
    enough = threading.Event()

    def play(slug):
        table = guest.at_table(slug)
        while not enough.wait(0.1):
            GAMES[slug](table)

    def wait_for_a_round_each():
        def are_ahead():
            assert not any(each.done() and not each.result() for each in players)
            return all(now > then for now, then in zip(rounds_finished(casino), start, strict=True))

        start = rounds_finished(casino)
        wait_until(are_ahead, 60)

    with ThreadPoolExecutor() as pool:
        players = [pool.submit(play, slug) for slug in GAMES]
        try:
            wait_for_a_round_each()
            yield
            wait_for_a_round_each()
        finally:
            enough.set()


def test_a_backup_taken_during_play_restores_and_play_goes_on(empty, vendor, tmp_path):
    file, old, new = tmp_path / "night.zip", empty(vendor), empty(vendor)
    old.import_floor(*FLOOR, commands_per_second=10_000)
    ana = old.start().guest("Ana", buys="900")
    left_open = ana.at_table("still")
    bet = {"id": "waiting", "round": left_open.round, "spot": "17", "stake": "5.00"}
    left_open.do("bet", **bet)
    with playing(old, ana):
        before = old.contents()
        old.does("backup", file)
    assert "being served" in old.refuses("restore", file, "--replace")
    assert old.stop() == 0
    assert is_private(file)

    assert new.start().stop() == 0  # which does not count as using it
    new.does("restore", file)
    restored, last = new.contents(), old.contents()
    for table in ("cashier_transfer", "games_move", "games_share"):
        assert before[table] <= restored[table] < last[table]
    for change in ("UPDATE cashier_transfer SET amount = 1", "DELETE FROM games_move"):
        with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError), match="immutable"):
            new.sql(change)

    new.port = old.port
    new.start()
    table = ana.at_table("still")  # still logged in
    assert table.snapshot["commitment"] == left_open.snapshot["commitment"]
    table.do("bet", **bet)  # known already, so it does nothing more
    assert table.sync()["you"]["staked"] == "5.00"
    table.do("ready")
    assert table.next("settled")["round"] == bet["round"]
    assert new.visitor().post("/login/", username="Ana", password=PASSWORD).status_code == 302
    with playing(new, ana):
        new.guest("Berta", buys="10")
    assert new.does("audit").startswith("ok")


def test_restore_warns_of_open_rounds_and_voids_them_if_asked(empty, vendor, tmp_path):
    file, old, new = tmp_path / "night.zip", empty(vendor), empty(vendor)
    clocks = {"betting_seconds": 600, "turn_seconds": 600, "result_seconds": 0.2}
    old.import_floor(roulette("still"), BLACKJACK | clocks)  # a natural leaves no turn: deal again
    ana = old.start().guest("Ana", buys="900")
    wheel, cards = ana.at_table("still"), ana.at_table("cards")
    ana.at_table("harvest").do("insert", amount="5.00")
    wheel.do("bet", spot="17", stake="5.00")

    def has_a_turn():
        if not (turn := cards.sync().get("turn")):
            cards.ask("bet", stake="1.00")
            cards.ask("ready")
        return turn

    wait_until(has_a_turn)
    old.does("backup", file)
    unfinished = "SELECT id FROM games_round WHERE finished_at IS NULL"

    said = new.does("restore", file)
    left_open = new.sql(unfinished)
    assert {(wheel.round,), (cards.round,)} < set(left_open)
    assert f"will go on: {len(left_open)}." in said
    assert "--void-open-rounds" in said

    said = new.does("restore", file, "--replace", "--void-open-rounds")
    assert f"voided: {len(left_open)}." in said
    assert new.sql(unfinished) == []
    refunds = new.sql("SELECT round, amount FROM cashier_transfer WHERE kind = 'refund'")
    assert dict(refunds) == {wheel.round: 500, cards.round: 100}

    assert old.stop() == 0
    new.port = old.port
    new.start()
    again = ana.at_table("still")
    spin(again)
    assert again.snapshot["commitment"] != wheel.snapshot["commitment"]
    assert new.does("audit").startswith("ok")
