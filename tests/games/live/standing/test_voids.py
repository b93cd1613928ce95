"""A void or a halt takes nobody out of a bet that they are bound to, and strands no chip."""

from datetime import timedelta

from games.live.writer import halting
from games.voiding import void_open_rounds, void_round
from tests.support.nights import HOST

BOTH = {"pass": "10.00", "place-6": "12.00"}


def test_standing_bets_outlast_a_void_under_a_new_secret(dice, ana):
    voided, had_opened = dice.unfinished, dice.unfinished.pk == dice.round
    void_open_rounds(HOST)
    dice.go_on()
    assert dice.row.secret != voided.secret
    assert (dice.bets_of(ana), ana.chips) == (BOTH, 76_00)
    assert bool(dice.events("voided")) == had_opened
    dice.roll(ana, 1, 3)
    assert ana.chips == 96_00


def test_a_void_gives_back_the_new_bets_but_not_twice_what_was_taken_back(paused, ana):
    paused.go_on()
    paused.do(ana, "withdraw", spot="place-6")
    assert not paused.bet(ana, pass_odds="20", place_6="6")
    void_round(paused.unfinished, HOST)
    void_round(paused.unfinished, HOST)  # and then the round that was to follow it
    paused.go_on()
    assert (paused.bets_of(ana), ana.chips) == ({"pass": "10.00"}, 88_00)
    last = paused.snapshot(ana)["you"]["last"]
    assert (last["void"], last["staked"]) == (True, "26.00")


def test_a_halted_table_is_resumed(dice, ana, clock):
    halting.halt(dice.table.pk, RuntimeError())
    dice.tick()
    clock.shift(timedelta(seconds=60))
    dice.tick()
    assert (ana.chips, dice.escrow) == (76_00, 22_00)
    halting.resume(dice.table)
    dice.roll(ana, 1, 3)
    assert ana.chips == 96_00


def test_a_halted_table_is_voided(dice, ana):
    halting.halt(dice.table.pk, RuntimeError())
    dice.tick()
    void_round(dice.unfinished, HOST)
    dice.tick()
    assert (ana.chips, dice.escrow) == (98_00, 0)
    assert dice.snapshot(ana)["you"]["last"]["staked"] == "22.00"
    halting.resume(dice.table)
    dice.go_on()
    assert not dice.bet(ana, field="1")


def test_staff_are_told_of_stakes_that_are_stuck_and_of_no_others(either, staff, clock):
    def is_warned():
        return f"Round {either.unfinished.pk} is stuck" in staff.get("/admin/").text

    assert not is_warned()
    halting.halt(either.table.pk, RuntimeError())
    assert is_warned()
    halting.resume(either.table)
    assert not is_warned()
    clock.shift(timedelta(seconds=60))
    assert is_warned()
