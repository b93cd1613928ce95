"""Bets, turns, clocks and what is told, at a table with players."""

from decimal import Decimal

import pytest

from core.refusals import Refusal
from games.blackjack.limits import MOST_BETS
from games.engine import records
from games.engine.game import Attempt
from games.engine.rounds import RoundState
from tests.games.blackjack.table import ANA, BRUNO, CARLA, GAME, Table, dealt, means


def refused(code):
    return pytest.raises(Refusal, check=lambda refusal: refusal.code == code)


def test_bets_add_up_and_the_limits_apply_to_the_total():
    table = Table(min_stake="1.00", max_stake="5.00")
    with refused("outside_limits"):
        table.bet(ANA, "0.50")
    first = table.bet(ANA, "4.50")
    second = table.bet(ANA, "0.50")
    with refused("outside_limits"):
        table.bet(ANA, "0.10")
    with refused("outside_limits"):
        table.play(ANA, "withdraw", bet=first)
    table.play(ANA, "withdraw", bet=second)
    assert table.staked == 4_50


def test_the_betting_clock_runs_while_there_is_a_bet():
    table = Table()
    bet = table.bet(ANA)
    assert table.clock.seconds == 20
    with refused("illegal_action"):
        table.play(BRUNO, "withdraw", bet=bet)
    table.play(ANA, "withdraw", bet=bet)
    assert (table.clock, table.staked) == (None, 0)


def test_a_player_cannot_pile_up_bets_without_end():
    table = Table()
    for _ in range(MOST_BETS):
        table.bet(ANA, "0.10")
    with refused("outside_limits"):
        table.bet(ANA, "0.10")


def test_a_bet_needs_the_chips_and_a_bank_that_could_pay_every_natural():
    table = Table()
    with refused("insufficient_chips"):
        table.bet(ANA, funds=means(chips="9.90"))
    table.bet(ANA, funds=means(chips="10.00", bank="15.00"))
    with refused("bank_limit") as caught:
        table.bet(BRUNO, funds=means(bank="29.99"))
    assert caught.value.details["largest_stake"] == Decimal("9.90")


def test_the_deal_ends_the_betting():
    table = Table()
    bet = table.bet(ANA)
    with refused("illegal_action"):
        table.play(ANA, "act", turn=1, action="hit")
    table.deal("5S 6S 6H TS")
    with refused("round_closed"):
        table.bet(BRUNO)
    with refused("round_closed"):
        table.play(ANA, "withdraw", bet=bet)


def test_cards_and_turns_go_by_seat_whoever_bet_first():
    table = Table()
    table.bet(ANA, seat=6)
    table.bet(BRUNO, "2.00", seat=2)
    table.deal("2S 3S 9S 4S 5S KS")
    told = [(event["seat"], event["card"]) for event in table.events]
    assert told == [(2, "2S"), (6, "3S"), (None, "9S"), (2, "4S"), (6, "5S"), (None, None)]
    assert list(table.turns) == [BRUNO]
    assert GAME.scenario(table.state)["stakes"] == ["2.00", "10.00"]


def test_a_double_tap_draws_one_card_and_nobody_plays_out_of_turn():
    table = dealt("2S 3S 9S 4S 5S KS 2H", players=2)
    turn = table.turns[ANA]
    assert table.legal(BRUNO) == []
    with refused("illegal_action"):
        table.play(BRUNO, "act", turn=turn, action="hit")
    table.play(ANA, "act", turn=turn, action="hit")
    with refused("illegal_action"):
        table.play(ANA, "act", turn=turn, action="hit")


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "legal"),
    [
        ("house", "8S 6S 8H TS", "", "hit stand"),
        ("classic", "8S 6S 8H TS", "", "hit stand double split surrender"),
        ("classic", "8S 6S 9H TS", "", "hit stand double surrender"),
        ("classic", "8S 6S 8H TS 2S", "hit", "hit stand"),
        ("classic", "8S 6S 8H TS 8D", "split", "hit stand double split"),
        ("classic", "8S 6S 8H TS 8D 8C 8S", "split split split", "hit stand double"),
        ("classic", "AS AH KS 5S", "", "insure decline"),
    ],
)
def test_the_choices(rules, cards, actions, legal):
    table = dealt(cards, rules)
    table.act(ANA, *actions.split())
    assert table.legal(ANA) == legal.split()


@pytest.mark.parametrize("action", ["double", "split"])
@pytest.mark.parametrize(
    ("funds", "error"),
    [(means(chips="9.99"), "insufficient_chips"), (means(bank="19.99"), "bank_limit")],
)
def test_a_choice_that_is_not_covered_is_neither_offered_nor_taken(action, funds, error):
    table = dealt("8S 6S 8H TS 2S")
    assert table.legal(ANA, funds) == ["hit", "stand", "surrender"]
    with refused(error):
        table.act(ANA, action, funds=funds)
    table.act(ANA, action, funds=means(chips="10.00", bank="20.00"))
    assert table.staked == GAME.worst_case(table.state) == 20_00


def test_insurance_needs_half_a_stake_and_nothing_more_of_the_bank():
    table = dealt("TS AS 9S KS")
    assert table.legal(ANA, means(chips="4.99")) == ["decline"]
    table.act(ANA, "insure", funds=means(chips="5.00", bank="10.00"))
    assert (table.staked, table.returned) == (15_00, {ANA: "15.00"})


def test_insurance_is_answered_all_at_once_and_recorded_by_seat():
    table = dealt("TS TH TD AS 9S 9H 9D KS", players=3)
    clock, turns = table.clock, table.turns
    assert (table.phase, turns) == ("insurance", {ANA: 1, BRUNO: 2, CARLA: 3})
    table.act(CARLA, "insure")
    table.act(ANA, "decline")
    assert (table.clock, table.turns) == (clock, {BRUNO: 2})
    table.time_up()
    scenario = GAME.scenario(table.state)
    assert (scenario["actions"], scenario["timeouts"]) == (["decline", "decline", "insure"], [1])
    assert table.returned == {ANA: "0.00", BRUNO: "0.00", CARLA: "15.00"}


def test_the_clock_stands_for_a_player_and_says_so():
    table = dealt("TS TH 7S 9S 8H KS", "house", players=2)
    table.time_up()
    assert (table.events[-1]["action"], table.events[-1]["by_clock"]) == ("stand", True)
    table.act(BRUNO, "stand")
    assert table.result.timed_out == {ANA}
    assert GAME.scenario(table.state)["timeouts"] == [0]


def test_the_first_split_hand_is_played_out_before_the_second_gets_its_card():
    table = dealt("8S 6S 8H TS 3S TH KS 2S")
    table.act(ANA, "split")
    hands = GAME.view(table.state, ANA)["box"]["hands"]
    assert [hand["cards"] for hand in hands] == [["8S", "3S"], ["8H"]]
    table.act(ANA, "double")
    assert GAME.view(table.state, None)["asked"] == [{"turn": 3, "seat": 1, "hand": 1}]


def test_clocks_allow_for_the_time_that_pages_take_to_show_the_cards():
    table = dealt("TS 6S 9S 5S 2S KS", turn_seconds=15)
    dealing = sum(event["seconds"] for event in table.events)
    assert table.clock.seconds == pytest.approx(15 + dealing)
    table.act(ANA, "stand")
    ending = sum(event["seconds"] for event in table.events) - dealing
    assert table.result.reveal_seconds == pytest.approx(ending)
    assert table.result.pause_seconds == pytest.approx(ending + 5)
    assert min(dealing, ending) > 2


@pytest.mark.parametrize("setting", ["turn_seconds", "result_seconds"])
def test_a_table_with_short_times_deals_quickly(setting):
    assert dealt("AS 6S KS 5S", **{setting: 0.1}).result.reveal_seconds < 0.15


def test_a_round_voided_in_mid_play_is_recorded_without_its_cards():
    state = RoundState.open(GAME, GAME.settings.read({"rules": "house"}), "t-1", bytes(32))
    records.verify(GAME, state.record())
    bet = GAME.commands["bet"].read({"type": "bet", "id": "a", "round": "t-1", "stake": "1.00"})
    state, _ = state.after(Attempt(ANA, bet, seat=4))[0].after_time_up()
    record = state.record()
    assert (state.phase, record["void"], record["net"]) == ("playing", True, ["0.00"])
    assert "cards" not in record
    records.verify(GAME, record)
