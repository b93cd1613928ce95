"""What can be taken back goes back, and the dice roll on for the rest."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import door
from accounts.excluding import exclude
from accounts.models import Exclusion, Player
from accounts.protection import carry_on
from games.engine.rounds import RoundState
from games.last_orders import all_results_are_out, set_last_orders
from games.models import Share, Table
from games.tables import set_up_table
from tests.support.house import guest
from tests.support.nights import HOST
from tests.support.standing import DiceTable

BOTH = {"pass": "10.00", "place-6": "12.00"}


def set_up(is_open=True, **changes):
    table = Table.objects.get(slug="dice")
    settings = table.rules.settings.read(table.settings | changes)
    set_up_table("dice", name=table.name, game="craps", settings=settings, is_open=is_open)


def test_bets_stand_until_the_dice_decide_them(paused, ana):
    paused.roll(ana, 1, 2)
    assert (ana.chips, paused.escrow, Share.objects.count()) == (76_00, 22_00, 0)
    paused.roll(ana, 1, 3)
    assert (ana.chips, paused.escrow) == (96_00, 12_00)


def test_leaving_the_table(dice, ana):
    dice.do(ana, "leave")
    dice.go_on()
    assert (ana.chips, dice.released()) == (88_00, [("12.00", "absent")])
    dice.roll(ana, 1, 3)
    assert (ana.chips, dice.escrow) == (108_00, 0)


def test_an_exclusion(either, ana):
    exclude(ana.player, Exclusion.Reason.SELF_EXCLUDED, None, HOST)
    either.go_on()
    assert (ana.chips, either.escrow) == (88_00, 10_00)
    either.play_out()
    assert ana.chips == 98_00 + Share.objects.get().net


def test_leaving_the_casino_and_coming_back_to_the_bound_bet(paused, ana):
    door.leave(ana.player)
    paused.go_on()
    door.enter(ana.player)
    assert paused.bets_of(ana) == {"pass": "10.00"}
    assert not paused.bet(ana, pass_odds="10")
    paused.do(ana, "leave")
    assert (ana.chips, paused.escrow) == (88_00, 10_00)


def test_two_quiet_minutes(paused, ana, clock):
    paused.go_on()
    began = timezone.now()
    while not paused.released():
        paused.roll(ana, 1, 2)
        paused.go_on()
    assert timedelta(seconds=105) < timezone.now() - began < timedelta(seconds=150)
    assert (ana.chips, paused.released()) == (88_00, [("12.00", "absent")])


def test_a_long_stop_is_not_taken_for_an_absence(either, ana, clock):
    clock.shift(timedelta(hours=1))
    either.restart()
    assert (either.bets_of(ana), either.released()) == (BOTH, [])
    assert either.row.deadline == timezone.now() + timedelta(seconds=15)


def test_a_reminder_that_waits_through_a_round(dice, ana, clock):
    clock.shift(timedelta(seconds=1))
    Player.objects.update(remind_at=timezone.now())
    dice.go_on()
    assert dice.bet(ana, field="1") == "reminder_due"
    dice.roll(ana, 1, 2)
    assert not dice.released()
    dice.roll(ana, 3, 3)
    assert (ana.chips, dice.released()) == (88_00, [("12.00", "reminder")])


def test_a_reminder_that_is_answered(paused, ana):
    Player.objects.update(remind_at=timezone.now())
    paused.go_on()
    carry_on(Player.objects.get())
    paused.roll(ana, 3, 3)
    assert (ana.chips, paused.released()) == (90_00, [])


def test_closing_and_reopening(dice, ana):
    set_up(is_open=False)
    dice.go_on()
    assert (ana.chips, dice.released()) == (88_00, [("12.00", "closing")])
    assert dice.bet(ana, field="1") == "round_closed"
    dice.roll(ana, 3, 4)
    dice.go_on()
    assert (dice.round, dice.escrow, ana.chips) == (None, 0, 88_00)
    set_up()
    dice.tick()
    assert not dice.bet(ana, **{"pass": "1"})


def test_last_orders_wait_for_the_bound_bet(dice, ana, clock):
    set_last_orders(called=True)
    DiceTable("dice", clock)  # a process that starts meanwhile changes nothing
    dice.go_on()
    assert dice.bet(ana, field="1") == "round_closed"
    dice.roll(ana, 1, 2)
    clock.move_to(dice.row.reveal_at)
    assert not all_results_are_out()
    dice.roll(ana, 2, 2)
    assert not all_results_are_out()
    clock.move_to(dice.row.reveal_at)
    assert all_results_are_out()
    assert ana.chips == 108_00


def test_last_orders_end_at_once_if_nothing_is_bound(paused, ana):
    paused.roll(ana, 2, 2)
    set_last_orders(called=True)
    paused.go_on()
    assert (paused.round, ana.chips, all_results_are_out()) == (None, 108_00, True)


def test_last_orders_taken_back(paused, ana):
    set_last_orders(called=True)
    paused.go_on()
    set_last_orders(called=False)
    assert not paused.bet(ana, place_8="6")
    set_last_orders(called=True)
    paused.tick()
    assert (ana.chips, paused.escrow) == (88_00, 10_00)


def test_new_limits_leave_standing_bets_alone(paused, ana):
    set_up(min_stake="20.00", betting_seconds=5)
    paused.roll(ana, 3, 3)
    paused.roll(ana, 1, 2)
    paused.go_on()
    assert (paused.bets_of(ana), ana.chips) == (BOTH, 90_00)
    assert paused.snapshot(ana)["clock"]["seconds"] == 5
    assert paused.bet(ana, field="1") == "outside_limits"
    paused.do(ana, "withdraw", spot="place-6")
    assert ana.chips == 102_00


def test_settings_changed_in_the_pause_hold_for_the_next_round(paused, ana):
    set_up(max_stake="5.00")
    paused.go_on()
    assert (paused.row.settings["max_stake"], paused.bets_of(ana)) == ("5.00", BOTH)
    assert paused.bet(ana, field="6") == "outside_limits"


@pytest.mark.parametrize(("sits_again", "shooter"), [(True, "Ana"), (False, None)])
def test_a_player_who_comes_back_to_their_seat_has_the_dice_again(paused, ana, sits_again, shooter):
    paused.go_on()
    paused.do(ana, "leave")
    if sits_again:
        paused.do(ana, "sit")
    paused.do(ana, "seed", seed="back")
    assert paused.snapshot(ana)["view"]["shooter"] == shooter


def test_each_who_leaves_is_looked_at_once(paused, ana, monkeypatch):
    (dice := paused).go_on()
    crowd, asked = [guest(f"Leaver{number}") for number in range(5)], []
    for each in crowd:
        dice.bet(each, place_6="6")
    release = RoundState.after_releasing
    monkeypatch.setattr(
        RoundState, "after_releasing", lambda state, who: asked.append(who) or release(state, who)
    )
    dice.do(ana, "leave")  # her line bet stands on
    for each in crowd:
        dice.do(each, "leave")
    assert [who.id for who in asked] == [each.player.pk for each in (ana, *crowd)]
