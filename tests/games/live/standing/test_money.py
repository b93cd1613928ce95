"""A standing bet is at stake for the bank, the limits, the day's close and the audit."""

from datetime import timedelta

import pytest
from django.db import connection

from cashier.days import open_day
from cashier.limits import set_limit, used_today
from cashier.models import BANK, ClosedDay, DaySheet, Limit
from casino.actions.adjusting import Adjustment, adjust_capital
from casino.actions.audit import audit
from casino.actions.closing import close_early
from core.refusals import Refusal
from games.models import Round, StandingStake, Table, TableTally
from games.promises import promises
from games.voiding import void_round
from tests.support.house import Worker, balance, guest, new_id
from tests.support.nights import HOST
from tests.support.standing import with_a_point

WORST_CASE = 10_00 + 14_00  # of `pass` and `place-6`


def leave_in_the_bank(amount):
    adjust_capital(Adjustment(amount - balance(), new_id(), HOST))


def test_staff_cannot_take_out_what_is_promised(paused):
    with pytest.raises(Refusal, match="must be able to pay"):
        leave_in_the_bank(WORST_CASE - 1)
    leave_in_the_bank(WORST_CASE)
    assert sum(promises()[BANK].values()) == balance()


def test_nor_can_another_table_promise_it(paused):
    wheel, pau = Worker("wheel"), guest("Pau")
    leave_in_the_bank(WORST_CASE + 1_00)
    refusal = wheel.ask(pau, "bet", spot="red", stake="2")
    assert (refusal["error"], refusal["largest_stake"]) == ("bank_limit", "1.00")


def test_a_bet_that_won_comes_down_if_the_bank_cannot_cover_it_again(paused, ana):
    leave_in_the_bank(WORST_CASE)
    paused.roll(ana, 3, 3)
    paused.go_on()
    assert (ana.chips, paused.released()) == (102_00, [("12.00", "bank")])
    paused.roll(ana, 2, 2)
    assert (ana.chips, balance()) == (122_00, 0)


def test_the_limit_on_losses(paused, ana):
    set_limit(ana.player.pk, Limit.Kind.LOSSES, 25_00)
    assert used_today(ana.player.pk)[Limit.Kind.LOSSES] == 22_00
    paused.go_on()
    assert paused.ask(ana, "bet", spot="field", stake="4")["left"] == "3.00"
    paused.do(ana, "withdraw", spot="place-6")
    assert paused.ask(ana, "bet", spot="field", stake="16")["left"] == "15.00"


def test_bets_that_stand_into_a_new_day_count_against_its_limit_once(paused, ana):
    set_limit(ana.player.pk, Limit.Kind.LOSSES, 25_00)
    close_early(open_day(), HOST)
    assert Worker("wheel").ask(ana, "bet", spot="red", stake="4")["left"] == "3.00"
    paused.go_on()
    assert paused.ask(ana, "bet", spot="field", stake="4")["left"] == "3.00"
    paused.cache.forget([paused.table.pk])
    paused.roll(ana, 1, 2)
    paused.go_on()
    paused.do(ana, "withdraw", spot="place-6")
    assert paused.ask(ana, "bet", spot="field", stake="16")["left"] == "15.00"
    paused.roll(ana, 3, 4)
    assert used_today(ana.player.pk)[Limit.Kind.LOSSES] == 10_00


def test_a_lowered_limit_does_not_stop_the_bets_that_stand(paused, ana):
    set_limit(ana.player.pk, Limit.Kind.LOSSES, 1_00)
    paused.roll(ana, 2, 2)
    assert ana.chips == 96_00


def test_a_bet_counts_on_the_day_that_decides_it(paused, ana, staff):
    first = open_day()
    close_early(first, HOST)
    assert (DaySheet.objects.get().at_stake, ClosedDay.objects.get().bets) == (22_00, 0)
    paused.roll(ana, 3, 4)
    tallies = TableTally.objects.filter(table=paused.table).order_by("day")
    assert list(tallies.values_list("day", "staked", "paid")) == [
        (first, 0, 0),  # for the luck of the roll that set the point
        (first + timedelta(days=1), 22_00, 0),
    ]
    assert staff.get("/reports/earnings/").status_code == 200


def test_the_last_round_is_the_last_that_decided_something(paused, ana):
    assert paused.snapshot(ana)["you"]["last"] is None
    paused.roll(ana, 3, 3)
    won = paused.round
    assert paused.snapshot(ana)["you"]["last"] is None  # until its reveal
    paused.roll(ana, 1, 2)
    paused.go_on()
    last = paused.snapshot(ana)["you"]["last"]
    assert (last["round"], last["staked"], last["net"]) == (won, "12.00", "14.00")
    fates = [(bet["spot"], bet["fate"], bet["net"]) for bet in last["own"]["bets"]]
    assert fates == [("pass", "standing", "0.00"), ("place-6", "won", "14.00")]


def test_the_last_round_shows_its_player_just_what_they_were_shown_then(paused, ana):
    paused.go_on()
    paused.bet(ana, pass_odds="5", come="3", field="2")
    paused.do(ana, "withdraw", spot="place-6")
    paused.bet(guest("Bo"), field="1")
    paused.roll(ana, 4, 5)
    shown = paused.snapshot(ana)["you"]["bets"]
    paused.restart()
    paused.go_on()
    assert [bet["fate"] for bet in shown] == ["standing", "standing", "moved", "won"]
    assert paused.snapshot(ana)["you"]["last"]["own"] == {"bets": shown}


class TestTheAudit:
    @pytest.fixture
    def dice(self, ana, clock):
        return with_a_point("dice", clock, ana)

    def finds(self, rows, **changes):
        table = rows.model._meta.db_table
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
            on = f"ON {table}" if connection.vendor == "postgresql" else ""
            cursor.execute(f"DROP TRIGGER IF EXISTS {table}_no_update {on}")
        assert rows.update(**changes)
        return audit().first_difference

    def test_an_altered_stake(self, dice):
        assert "dice-1: It changed chips" in self.finds(StandingStake.objects.all(), stake=23_00)

    @pytest.mark.parametrize("after_a_void", [False, True])
    def test_a_bet_moved_to_another_spot(self, dice, after_a_void):
        if after_a_void:
            void_round(dice.unfinished, HOST)
        stakes = StandingStake.objects.filter(round=dice.unfinished)
        memory = stakes.get().memory
        memory["bets"][1][2] = "place-8"
        assert "did not open with the stakes" in self.finds(stakes, memory=memory)

    def test_a_round_with_another_point(self, dice):
        found = self.finds(Round.objects.unfinished(), memory=dice.memory | {"point": 6})
        assert found == "dice-2: It did not open with what the table remembered."

    def test_a_table_with_another_point(self, dice):
        found = self.finds(Table.objects.filter(slug="dice"), memory=dice.memory | {"point": 6})
        assert found == "dice: It does not remember what its last round left."
