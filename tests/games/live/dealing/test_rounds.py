"""A table's rounds, batch by batch, on the real database."""

import hashlib
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction

from accounts import door
from accounts.models import Exclusion
from cashier.models import Transfer
from casino.actions.audit import audit
from games.live.writer.jobs import Resume
from games.models import Move, Round
from tests.support.house import Worker, balance, guest, set_floor
from tests.support.server import roulette


@pytest.fixture
def table(house):
    set_floor(roulette("t", betting_seconds=20, result_seconds=8), roulette("other"))
    yield Worker("t")
    assert audit().first_difference is None


@pytest.fixture
def ana(house):
    return guest("Ana")


@pytest.fixture
def bo(house):
    return guest("Bo")


def test_everyone_shares_one_spin_and_is_paid_when_it_settles(table, ana, bo, clock):
    table.do(ana, "bet", spot="17", stake="1", seed=table.seed_for_pocket(17))
    assert table.do(bo, "bet", spot="red", stake="10")["chips"] == "88.00"
    assert balance() == 1_000_004_00  # stakes in play are no part of the capital
    clock.shift(20)
    table.tick()
    (settled,), (opened,) = table.events("settled"), table.events("opened")
    assert (settled["pocket"], settled["winners"]) == ("17", [{"player": "Ana", "net": "35.00"}])
    assert hashlib.sha256(bytes.fromhex(settled["secret"])).hexdigest() == opened["commitment"]
    assert (ana.chips, bo.chips, balance()) == (133_00, 88_00, 1_000_004_00 - 25_00)


def test_an_empty_table_waits_and_its_clock_starts_with_the_first_bet(table, ana, clock):
    clock.shift(timedelta(hours=1))
    table.do(ana, "bet", id="a", spot="red", stake="1")
    clock.shift(19)
    table.do(ana, "withdraw", bet="a")
    clock.shift(100)
    assert (table.snapshot(ana)["phase"], table.snapshot(ana)["clock"]) == ("betting", None)
    assert ana.chips == 98_00


def test_a_late_bet_is_refused_and_never_moved_to_the_next_round(table, ana, bo, clock):
    table.do(ana, "bet", id="a", spot="red", stake="1")
    clock.shift(20)  # the clock has not yet ticked
    assert table.ask(bo, "bet", spot="red", stake="1")["error"] == "round_closed"
    assert table.ask(ana, "withdraw", bet="a")["error"] == "round_closed"
    clock.shift(8)
    assert table.ask(bo, "bet", round="t-1", spot="red", stake="1")["error"] == "round_closed"
    assert (table.round, bo.chips) == ("t-2", 98_00)


def test_the_secret_is_in_nothing_sent_before_the_round_is_over(table, ana):
    table.do(ana, "bet", spot="red", stake="1")
    assert table.row.secret not in repr([table.snapshot(ana), table.heard])


def test_a_command_sent_again_is_acknowledged_again_and_does_nothing(table, ana, clock):
    bet = table.order(ana, "bet", spot="17", stake="5", seed=table.seed_for_pocket(3))
    assert [answer["chips"] for answer in table.answers(bet, bet)] == ["93.00", "93.00"]
    for seconds in (20, 8):
        clock.shift(seconds)
        table.tick()
    table.do(ana, "bet", spot="red", stake="1")
    assert Worker("t").answers(bet)[0]["chips"] == "92.00"


def test_an_id_with_other_content_is_refused_but_is_each_players_own(table, ana, bo):
    table.do(ana, "bet", id="a", spot="red", stake="5")
    assert table.ask(ana, "bet", id="a", spot="red", stake="6")["error"] == "id_reused"
    table.do(bo, "sit", id="a")
    assert Worker("other").ask(bo, "sit", id="a")["error"] == "id_reused"


def test_a_refusal_does_not_touch_its_neighbours_or_spend_its_id(table, ana):
    orders = [
        table.order(ana, "bet", id=str(n), spot="red", stake=stake)
        for n, stake in enumerate(["60", "60", "38"])
    ]
    assert [each.get("error") for each in table.answers(*orders)] == [
        None,
        "insufficient_chips",
        None,
    ]
    table.do(ana, "withdraw", bet="0")
    assert table.answers(orders[1])[0]["chips"] == "0.00"


def test_the_bank_keeps_the_worst_cases_of_all_tables_together(table):
    set_floor(bank_capital="1000", min_rate="0", default_rate="0")
    other = Worker("other", table.cache)
    players = [guest(f"P{number}") for number in range(11)]
    for number, player in enumerate(players[:10]):
        (table if number % 2 else other).do(player, "bet", id="a", spot="red", stake="96")
    refusal = table.ask(players[10], "bet", spot="red", stake="50")
    assert (refusal["error"], refusal["largest_stake"]) == ("bank_limit", "40.00")
    assert "40.00" in refusal["message"]
    other.do(players[0], "withdraw", bet="a")
    table.do(players[10], "bet", spot="red", stake="50")


@pytest.mark.parametrize(
    "bar",
    [
        lambda caller: Exclusion.objects.create(document=caller.player.document, reason="cheat"),
        lambda caller: Session.objects.filter(pk=caller.login.session_key).delete(),
        lambda caller: (caller.player.user.set_password("new"), caller.player.user.save()),
        lambda caller: door.leave(caller.player),
    ],
    ids=["excluded", "logged out", "new password", "left"],
)
def test_a_barred_player_cannot_bet_but_their_bets_are_settled(table, ana, clock, bar):
    table.do(ana, "bet", spot="17", stake="1", seed=table.seed_for_pocket(17))
    bar(ana)
    assert table.ask(ana, "bet", spot="red", stake="1")["error"] == "not_admitted"
    clock.shift(20)
    table.tick()
    assert ana.chips == 133_00


class TestReady:
    def test_betting_closes_when_there_is_a_bet_and_all_seated_are_ready(self, table, ana, bo):
        assert table.ask(ana, "ready")["error"] == "not_seated"
        table.do(ana, "sit"), table.do(ana, "ready")
        table.do(bo, "bet", spot="red", stake="1")
        assert not table.events("settled")
        table.do(bo, "ready")
        assert table.events("settled")

    def test_a_quiet_seat_does_not_count_and_is_freed_later(self, table, ana, bo, clock):
        table.do(bo, "sit")
        clock.shift(10)
        table.do(ana, "bet", spot="red", stake="1"), table.do(ana, "ready")
        clock.shift(5)
        table.tick()
        assert table.events("settled")
        clock.shift(120)
        assert [seat["player"] for seat in table.snapshot(ana)["seats"]["players"]] == ["Ana"]

    def test_a_lone_player_who_drops_gets_the_whole_clock(self, table, ana, clock):
        table.do(ana, "bet", spot="red", stake="1")
        clock.shift(19)
        table.tick()
        assert not table.events("settled")

    def test_leaving_the_casino_frees_the_seat(self, table, ana, bo):
        table.do(bo, "sit"), table.do(ana, "bet", spot="red", stake="1"), table.do(ana, "ready")
        door.leave(bo.player)
        table.tick()
        assert table.events("settled")


class TestInterruptions:
    def test_after_a_restart_a_round_goes_on_with_a_fresh_clock(self, table, ana, clock):
        table.do(ana, "bet", id="a", spot="17", stake="1", seed=table.seed_for_pocket(17))
        before = table.snapshot(ana)
        clock.shift(3600)
        table.cache.forget([table.table.pk])
        table.commit(Resume(table.table.pk))
        after = table.snapshot(ana)
        assert (after["commitment"], after["you"]) == (before["commitment"], before["you"])
        assert after["clock"]["deadline"] - after["now"] == 20_000
        clock.shift(20)
        table.tick()
        assert ana.chips == 133_00

    def test_two_workers_share_the_table_and_settle_once(self, table, ana, bo, clock):
        second = Worker("t")
        table.do(ana, "bet", spot="17", stake="1", seed=table.seed_for_pocket(17))
        second.do(bo, "bet", spot="17", stake="2")
        clock.shift(20)
        table.tick(), second.tick()
        assert table.events("settled") == second.events("settled")
        assert [each["seq"] for each in second.heard if "seq" in each] == [2, 3]
        assert {each["player"]: each.get("net") for each in second.events("you")}["Bo"] == "70.00"
        assert (ana.chips, bo.chips) == (133_00, 168_00)

    def test_new_settings_void_an_empty_round_at_once(self, table):
        set_floor({"slug": "t", "rules": "american"})
        table.tick()
        assert [each["type"] for each in table.heard if "seq" in each] == [
            "opened",
            "voided",
            "opened",
        ]
        record = Round.objects.get(table=table.table, number=1).record
        assert (record["void"], record["net"], "pocket" in record) == (True, [], False)

    def test_new_settings_wait_for_a_round_with_bets(self, table, ana, clock):
        table.do(ana, "bet", spot="red", stake="1")
        set_floor({"slug": "t", "min_stake": "5"})
        table.do(ana, "bet", spot="black", stake="1")
        for seconds in (20, 8):
            clock.shift(seconds)
            table.tick()
        assert table.ask(ana, "bet", spot="red", stake="1")["error"] == "outside_limits"

    def test_a_closed_table_finishes_its_round_and_can_reopen(self, table, ana, clock):
        table.do(ana, "bet", spot="red", stake="1")
        set_floor({"slug": "t", "open": False})
        for seconds in (20, 8):
            clock.shift(seconds)
            table.tick()
        assert table.events("settled")
        assert table.snapshot(ana)["phase"] == "closed"
        assert "closed" in table.ask(ana, "bet", round="t-2", spot="red", stake="1")["message"]
        set_floor({"slug": "t", "open": True})
        assert table.snapshot(ana)["round"] == "t-2"


def test_a_round_counts_on_the_day_on_which_it_settles(table, ana, clock):
    clock.shift(timedelta(hours=9, seconds=-10))
    table.do(ana, "bet", spot="17", stake="1", seed=table.seed_for_pocket(0))
    clock.shift(20)
    table.tick()
    days = dict(Transfer.objects.filter(round="t-1").values_list("kind", "day__day"))
    assert days == {"stake": 10, "house_win": 11}


def test_the_database_refuses_changes_to_moves_and_finished_rounds(table, ana):
    table.do(ana, "bet", spot="red", stake="1"), table.do(ana, "ready")
    for rows, change in [(Round.objects.finished(), {"returned": 1}), (Move.objects, {"body": {}})]:
        with pytest.raises(IntegrityError), transaction.atomic():
            rows.update(**change)


def test_bets_are_shown_as_totals_and_not_one_by_one(table, ana, clock):
    for _ in range(20):
        table.do(ana, "bet", spot="red", stake="1")
    clock.shift(0.25)
    table.tick()
    shown = [each["view"]["spots"] for each in table.events("totals")]
    assert shown == [{}, {"red": "1.00"}, {"red": "20.00"}]
