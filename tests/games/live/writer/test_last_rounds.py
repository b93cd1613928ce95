"""`you.last`: what a snapshot tells of the player's latest finished round."""

import json

import pytest
from django.db import connection

from accounts.audit_trail import Attribution
from accounts.models import User
from games.live.dealing.dealer import TABLE_CLOSED
from games.live.protocol.messages import encode
from games.live.sockets.translation import translated, worded_fields
from games.models import Round, Table
from games.voiding import void_round
from tests.games.live.dealing.test_machines import STRAWBERRY, machine, play  # noqa: F401
from tests.games.live.dealing.test_turns import act, deal, start, wait  # noqa: F401
from tests.support.house import Worker, guest, set_floor
from tests.support.server import roulette


@pytest.fixture
def table(house):
    set_floor(roulette("t", betting_seconds=20, result_seconds=8), roulette("other"))
    return Worker("t")


@pytest.fixture
def ana(house):
    return guest("Ana")


def last(table, player, *fields):
    found = table.snapshot(player)["you"]["last"]
    return tuple(found[name] for name in fields) if fields else found


def spin(table, player, clock, pocket=17, spot="17"):
    table.do(player, "bet", spot=spot, stake="1", seed=table.seed_for_pocket(pocket))
    wait(table, clock, 20, 8)


def void(table, reason="A spilt drink"):
    void_round(table.row, Attribution(User.objects.create_user(f"boss-{table.round}"), reason))
    table.tick()


def test_it_is_the_players_own_at_this_table_and_outlasts_a_restart(table, ana, clock):
    bo = guest("Bo")
    assert last(table, ana) is None
    spin(table, ana, clock)
    spin(table, bo, clock, pocket=3)
    restarted = Worker("t")
    assert last(restarted, ana, "round", "staked", "net", "pocket") == (
        "t-1",
        "1.00",
        "35.00",
        "17",
    )
    assert last(restarted, bo, "round", "net", "void") == ("t-2", "-1.00", False)
    assert last(Worker("other"), ana) is None


def test_it_gives_nothing_away_before_the_reveal(table, ana, clock):
    spin(table, ana, clock, pocket=3)
    table.do(ana, "bet", spot="17", stake="1", seed=table.seed_for_pocket(17))
    wait(table, clock, 20)
    reveal_at = table.row.reveal_at.timestamp()
    clock.move_to(reveal_at - 0.01)
    assert last(table, ana, "round", "net") == ("t-1", "-1.00")
    clock.move_to(reveal_at)
    assert last(table, ana, "round", "net") == ("t-2", "35.00")


def test_its_bets_are_those_that_stood(table, ana, clock):
    table.do(ana, "bet", id="a", spot="red", stake="2", seed="mine")
    table.do(ana, "bet", id="b", spot="5", stake="1")
    table.do(guest("Bo"), "bet", id="a", spot="odd", stake="9")
    table.do(ana, "bet", id="c", bets=[{"spot": "1-2", "stake": "1"}, {"spot": "0", "stake": "3"}])
    table.do(ana, "withdraw", bet="b")
    shown = table.snapshot(ana)["you"]["bets"]
    wait(table, clock, 20, 8)
    assert [bet["spot"] for bet in shown] == ["red", "1-2", "0"]
    assert last(table, ana)["bets"] == shown


def test_a_round_whose_bets_were_all_withdrawn_is_not_the_players(table, ana, clock):
    spin(table, ana, clock)
    for ending in (lambda: wait(table, clock, 20, 8), lambda: void(table)):
        table.do(guest(f"In-{table.round}"), "bet", spot="red", stake="1")
        table.do(ana, "withdraw", bet=table.do(ana, "bet", spot="red", stake="1")["id"])
        ending()
        assert last(table, ana)["round"] == "t-1"


def test_a_void_is_told_until_a_later_round_is(table, ana, clock):
    spin(table, ana, clock)
    table.do(ana, "bet", id="a", spot="red", stake="4")
    void(table)
    told = last(Worker("t"), ana, "round", "void", "reason", "staked", "net", "bets")
    bets = [{"id": "a", "spot": "red", "stake": "4.00"}]
    assert told == ("t-2", True, "A spilt drink", "4.00", "0.00", bets)
    spin(table, ana, clock)
    assert last(table, ana, "round", "void") == ("t-3", False)


def test_a_voids_reason_is_in_the_sockets_language(table, ana):
    table.do(ana, "bet", spot="red", stake="4")
    void(table, TABLE_CLOSED)
    text = encode(table.snapshot(ana))
    spanish = json.loads(translated(text, worded_fields(text), "es").text)
    assert spanish["you"]["last"]["reason"] == "Se ha cerrado la mesa."


def test_a_closed_or_halted_table_still_tells_it(table, ana, clock):
    spin(table, ana, clock)
    Table.objects.filter(slug="t").update(fault="It broke")
    assert last(Worker("t"), ana, "round", "net") == ("t-1", "35.00")


def test_it_says_whose_hand_the_clock_played(house, ana, deal, clock):  # noqa: F811
    table, bo = Worker("classic"), guest("Bo")
    deal("TS TH TD 9S 7H 8D")
    start(table, ana, bo)
    assert act(table, ana, "stand")["type"] == "ack"
    wait(table, clock, 60, 60)
    restarted = Worker("classic")
    assert last(restarted, ana, "net", "timed_out") == ("10.00", False)
    assert last(restarted, bo, "net", "timed_out") == ("-10.00", True)
    assert [bet["stake"] for bet in last(restarted, bo)["bets"]] == ["10.00"]


def test_at_a_machine_it_is_the_last_play(machine, ana, clock):  # noqa: F811
    machine.do(ana, "insert", amount="5")
    played = machine.snapshot(ana)["round"]
    play(machine, ana, STRAWBERRY)
    assert last(machine, ana) is None
    clock.shift(60)
    assert last(Worker("m"), ana, "round", "net", "prize", "bets") == (played, "2.00", "3.00", [])


@pytest.mark.own_database
def test_voids_are_found_without_reading_every_round(table):
    query = Round.objects.voided_with_stakes().filter(table=table.table).values("id")
    assert connection.vendor == "sqlite"
    assert "voided_rounds" in query.explain()
