"""Credit and each player's own rounds, at a slot machine."""

from datetime import timedelta

import pytest

from accounts import door
from accounts.login import PASSWORD_BACKEND
from cashier.days import open_day
from cashier.earnings import earnings_on
from cashier.models import takings_of
from casino.actions.audit import audit
from games.models import Round
from games.tables import reopen_yesterdays_machines
from tests.support.house import Worker, balance, guest, set_floor

STRAWBERRY, PEAR = 0, 4


@pytest.fixture
def machine(house):
    prizes = [{"combination": ["strawberry"], "amount": "3.00"}]
    design = {"cells": 1, "price": "1.00", "takings": "10.00", "mode": "fair", "prizes": prizes}
    set_floor({"slug": "m", "name": "M", "game": "slots", **design})
    yield Worker("m")
    assert audit().first_difference is None


@pytest.fixture
def ana(machine):
    player = guest("Ana")
    assert machine.do(player, "insert", amount="5")["credit"] == "5.00"
    return player


def play(machine, player, fruit):
    own = machine.snapshot(player)["round"]
    seed = machine.seed_for(lambda chance: chance.below(5) == fruit, own)
    return machine.ask(player, "play", round=own, seed=seed)


def test_a_play_moves_the_price_and_the_prize_between_credit_and_takings(machine, ana, clock):
    assert play(machine, ana, STRAWBERRY)["credit"] == "7.00"
    clock.shift(2.5)
    assert play(machine, ana, PEAR)["credit"] == "6.00"
    assert (balance(takings_of(machine.table.pk)), balance()) == (9_00, 1_000_002_00)
    assert earnings_on(open_day()).bets == -1_00
    assert [(won["player"], won["amount"]) for won in machine.events("won")] == [("Ana", "3.00")]


def test_a_play_takes_its_time_and_leaving_does_not_shorten_it(machine, ana, clock):
    play(machine, ana, PEAR)
    machine.do(ana, "leave")
    clock.shift(2.4)
    assert Worker("m").snapshot(ana)["phase"] == "settled"
    assert play(machine, ana, PEAR)["error"] == "round_closed"
    clock.shift(0.1)
    assert play(machine, ana, PEAR)["type"] == "ack"


def test_each_player_has_their_own_credit_and_round(machine, ana):
    bo = guest("Bo")
    anas, bos = machine.snapshot(ana), machine.snapshot(bo)
    assert anas["commitment"] != bos["commitment"]
    assert play(machine, bo, PEAR)["error"] == "insufficient_credit"
    machine.do(bo, "insert", amount="1")
    assert machine.ask(bo, "play", round=anas["round"])["error"] == "round_closed"
    play(machine, bo, PEAR), play(machine, ana, PEAR)
    assert [each["to"] for each in machine.events("settled")] == [bo.player.pk, ana.player.pk]
    numbered = Round.objects.finished().filter(table=machine.table).order_by("number")
    assert [row.id for row in numbered] == [bos["round"], anas["round"]]


def test_collecting_twice_pays_once(machine, ana):
    assert machine.ask(ana, "insert", amount="93.01")["error"] == "insufficient_chips"
    answers = machine.answers(machine.order(ana, "collect"), machine.order(ana, "collect"))
    assert [(each["chips"], each["credit"]) for each in answers] == [("98.00", "0.00")] * 2


def test_leaving_the_casino_collects_the_credit_and_voids_the_open_round(machine, ana):
    own = machine.snapshot(ana)["round"]
    door.leave(ana.player)
    machine.tick()
    assert (ana.chips, Round.objects.get(pk=own).record["void"]) == (98_00, True)


def test_the_cashier_collects_credit_from_a_closed_machine(machine, ana, client):
    set_floor({"slug": "m", "open": False})
    assert machine.ask(ana, "insert", amount="1")["error"] == "round_closed"
    client.force_login(ana.player.user, PASSWORD_BACKEND)
    assert "5.00 of credit" in client.get("/cashier/").text
    client.post("/cashier/collect/")
    assert ana.chips == 98_00
    assert "Collected from a machine" in client.get("/cashier/statement/").text


def test_a_machine_that_can_never_pay_stops_until_the_next_business_day(machine, ana, clock):
    set_floor({"slug": "m", "mode": "conservative"})
    play(machine, ana, STRAWBERRY)
    clock.shift(3)
    reopen_yesterdays_machines()
    assert "never accept another" in play(machine, ana, PEAR)["message"]
    assert "never accept another" in machine.snapshot(ana)["stopped"]
    clock.shift(timedelta(hours=9))
    reopen_yesterdays_machines()
    assert play(machine, ana, STRAWBERRY)["credit"] == "9.00"
