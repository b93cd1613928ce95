"""When a bet may go down or come back, whose seeds count, and who shoots."""

import pytest

from core.refusals import Refusal
from games.craps.rules import RULE_SETS
from games.engine import records
from tests.games.spots.table import ANA, BO, CY, CrapsTable, refusal_of

THROWS = {4: (1, 3), 5: (2, 3), 6: (2, 4), 8: (3, 5), 9: (4, 5), 10: (4, 6)}
SEVEN, ELEVEN = (3, 4), (5, 6)
ALWAYS_OPEN = {
    *(f"place-{number}" for number in THROWS),
    *("hard-4", "hard-6", "hard-8", "hard-10"),
    *("field", "any-seven", "any-craps", "two", "three", "eleven", "twelve"),
}


def with_its_number(spot, number, **options):
    """Ana has 10.00 there. For a come bet, the point is another number."""
    table = CrapsTable(**options)
    if spot.endswith("come"):
        table.roll(*THROWS[5 if number == 4 else 4])
    table.bet(spot)
    table.roll(*THROWS[number])
    return table


def open_spots(table, guest=ANA):
    def is_open(spot):
        try:
            table.withdraw(guest, bet=table.bet(spot, guest=guest))
        except Refusal as refusal:
            if refusal.code == "invalid_spot":
                return False
            raise
        return True

    return set(filter(is_open, RULE_SETS["standard"].spots))


def test_the_line_is_open_with_no_point_and_come_with_one():
    table = CrapsTable()
    assert open_spots(table) == ALWAYS_OPEN | {"pass", "dont-pass"}
    table.roll(*THROWS[9])
    assert open_spots(table) == ALWAYS_OPEN | {"come", "dont-come"}


@pytest.mark.parametrize(
    ("spot", "odds"),
    [
        ("pass", "pass-odds"),
        ("dont-pass", "dont-pass-odds"),
        ("come", "come-odds-6"),
        ("dont-come", "dont-come-odds-6"),
    ],
)
def test_odds_open_only_behind_ones_own_bet_on_its_number(spot, odds):
    table = with_its_number(spot, 6)
    assert open_spots(table) - open_spots(table, BO) == {odds}


def test_come_odds_can_be_taken_while_there_is_no_point_and_pass_odds_cannot():
    table = with_its_number("come", 6)
    table.roll(*THROWS[4])
    table.bet("pass")
    assert open_spots(table) == ALWAYS_OPEN | {"pass", "dont-pass", "come-odds-6"}


@pytest.mark.parametrize(
    ("dice", "spot", "why"),
    [
        (SEVEN, "come", "Come takes bets only while there is a point."),
        (SEVEN, "pass-odds", "Pass odds takes bets only while there is a point."),
        ((2, 2), "dont-pass", "Don't pass takes bets only while there is no point."),
        ((2, 2), "come-6", "Come 6 takes no bets: only the dice move one there."),
        ((2, 2), "pass-odds", "Pass odds goes behind a bet of yours, and you have none there."),
    ],
)
def test_a_closed_spot_says_why(dice, spot, why):
    table = CrapsTable()
    table.roll(*dice)
    assert str(refusal_of(table.bet, spot)) == why


@pytest.mark.parametrize("spot", ["pass", "come", "dont-pass", "dont-come"])
@pytest.mark.parametrize(("number", "times"), [(4, 3), (10, 3), (5, 4), (9, 4), (6, 5), (8, 5)])
def test_odds_go_up_to_three_four_or_five_times_and_six_against(spot, number, times):
    table = with_its_number(spot, number)
    odds = f"{spot}-odds-{number}" if spot.endswith("come") else f"{spot}-odds"
    room = 10 * (6 if spot.startswith("dont") else times) - 10
    table.bet(odds, "10")
    refusal = refusal_of(table.bet, odds, f"{room}.10")
    assert (refusal.code, refusal.details["largest_stake"]) == ("outside_limits", room)
    table.bet(odds, str(room))
    assert refusal_of(table.bet, odds, "0.10").details["largest_stake"] == 0


def test_odds_in_one_command_are_added_up():
    bets = [{"spot": "pass-odds", "stake": "15.10"}] * 2
    assert refusal_of(with_its_number("pass", 4).play, ANA, "bet", bets=bets).code == (
        "outside_limits"
    )


def test_odds_are_never_offered_above_the_tables_maximum():
    table = with_its_number("pass", 6, max_stake="20")
    assert str(refusal_of(table.bet, "pass-odds", "60")).endswith("the maximum is 20.00.")
    table.bet("pass-odds", "20")


def test_a_bet_that_stands_counts_towards_the_maximum():
    table = with_its_number("place-6", 4, max_stake="15")
    assert refusal_of(table.bet, "place-6", "5.10").code == "outside_limits"
    table.bet("place-6", "5")


def test_pass_with_a_point_and_come_on_its_number_cannot_be_taken_back():
    table = CrapsTable()
    table.withdraw(bet=table.bet("pass"))
    line = table.bet("pass")
    table.roll(*THROWS[4])
    table.withdraw(bet=table.bet("come"))
    come = table.bet("come")
    table.roll(*THROWS[6])
    for which in ({"bet": line}, {"spot": "pass"}, {"bet": come}, {"spot": "come-6"}):
        refusal = refusal_of(table.withdraw, **which)
        assert (refusal.code, "stays until the dice" in str(refusal)) == ("illegal_action", True)
    table.roll(*THROWS[4])
    assert (table.point, refusal_of(table.withdraw, bet=come).code) == (None, "illegal_action")


def test_odds_come_back_without_their_bet():
    table = with_its_number("pass", 6)
    table.bet("pass-odds"), table.roll(*ELEVEN), table.bet("pass-odds")
    table.withdraw(spot="pass-odds")
    assert (table.layout(), table.round.staked) == ({"pass": "10.00"}, 10_00)


@pytest.mark.parametrize("by", ["bet", "spot"])
def test_a_bet_against_the_dice_comes_back_with_its_own_odds(by):
    table = CrapsTable()
    line = table.bet("dont-pass")
    table.roll(*THROWS[4])
    come = table.bet("dont-come")
    table.roll(*THROWS[9])
    table.bet("dont-pass-odds", "60"), table.bet("dont-come-odds-9", "30")
    table.roll(*ELEVEN)
    table.withdraw(**{by: come if by == "bet" else "dont-come-9"})
    assert table.layout() == {"dont-pass": "10.00", "dont-pass-odds": "60.00"}
    table.withdraw(**{by: line if by == "bet" else "dont-pass"})
    assert (table.layout(), table.round.staked, table.worst_case) == ({}, 0, 0)


@pytest.mark.parametrize(("odds", "left"), [("60.00", {"dont-pass-odds": "60.00"}), ("60.10", {})])
def test_odds_stay_only_if_what_is_left_of_their_bet_bears_them(odds, left):
    table = CrapsTable()
    first, _second = table.bet("dont-pass"), table.bet("dont-pass")
    table.roll(*THROWS[4])
    table.bet("dont-pass-odds", odds)
    table.withdraw(bet=first)
    assert table.layout() == {"dont-pass": "10.00", **left}


def test_a_withdrawal_by_spot_leaves_other_spots_and_other_players():
    table = with_its_number("place-6", 4)
    table.bet("place-6"), table.bet("place-8"), table.bet("place-6", guest=BO)
    table.withdraw(spot="place-6")
    assert (table.layout(), table.layout(BO)) == ({"place-8": "10.00"}, {"place-6": "10.00"})


def test_a_player_who_is_released_gets_back_all_that_is_not_bound():
    table = with_its_number("pass", 4)
    table.bet("come"), table.bet("dont-come"), table.roll(*THROWS[6])
    for spot in ("pass-odds", "come-odds-6", "dont-come-odds-6", "come", "place-8", "field"):
        table.bet(spot)
    assert (table.release(), table.layout()) == (70_00, {"pass": "10.00", "come-6": "10.00"})
    assert table.roll(*THROWS[6]).result.returned == {ANA: 20_00}
    assert table.round.after_releasing(ANA) is None


def test_a_void_leaves_what_stood_and_is_still_there():
    table = with_its_number("pass", 4)
    table.bet("place-6"), table.bet("hard-8"), table.roll(*ELEVEN)
    table.bet("pass-odds"), table.bet("place-6"), table.bet("field", guest=BO)
    table.withdraw(spot="hard-8")
    records.verify(table.game, table.round.record())
    table.inherit({"point": 4}, table.game.outlasting_a_void(table.round.state))
    assert (table.layout(), table.round.staked) == ({"pass": "10.00", "place-6": "10.00"}, 20_00)


def test_a_player_is_told_what_became_of_each_bet():
    table = with_its_number("pass", 4)
    table.bet("come"), table.bet("place-6", "5"), table.bet("field")
    settled = table.roll(*THROWS[6])
    told = table.game.view(settled.state, ANA)["bets"]
    assert [(b["spot"], b["stood"], b["fate"], b["net"], b["standing"]) for b in told] == [
        ("pass", True, "standing", "0.00", "pass"),
        ("come", False, "moved", "0.00", "come-6"),
        ("place-6", False, "won", "5.83", "place-6"),
        ("field", False, "lost", "-10.00", None),
    ]
    assert (settled.result.returned, settled.decided()) == ({ANA: 5_83}, {ANA: 15_00})


def test_the_clock_runs_while_any_bet_stands():
    table = with_its_number("pass", 4)
    assert table.game.clock(table.round.state).seconds == table.settings.betting_seconds
    table.roll(*SEVEN)
    assert table.game.clock(table.round.state) is None


def test_each_player_with_a_bet_has_one_seed_in_each_roll():
    table = CrapsTable()
    table.bet("pass", seed="a1"), table.bet("pass", seed="ignored"), table.bet("pass", guest=BO)
    assert refusal_of(table.play, ANA, "seed", seed="again").code == "illegal_action"
    assert refusal_of(table.play, CY, "seed", seed="no-bet").code == "illegal_action"
    assert table.roll(*THROWS[4]).record()["seeds"] == ["a1"]

    table.play(BO, "seed", seed="b2"), table.bet("field", guest=BO, seed="ignored")
    table.bet("field", seed="a2")
    assert refusal_of(table.play, ANA, "seed", seed="again").code == "illegal_action"
    record = table.roll(*ELEVEN).record()
    assert record["seeds"] == ["b2", "a2"]
    records.verify(table.game, record)


def test_the_dice_pass_on_at_a_seven_out_and_at_no_other_roll():
    table, shooters = CrapsTable(), []
    hand = [SEVEN, (1, 1), THROWS[4], THROWS[4], THROWS[6], SEVEN]
    for dice in hand * 4:
        for guest in (CY, ANA, BO):
            table.bet("field", guest=guest)
        shooters.append(table.shooter)
        table.roll(*dice)
    assert shooters == [name for name in ("Ana", "Bo", "Cy", "Ana") for _ in hand]


def test_a_newcomer_does_not_take_the_dice_in_the_middle_of_a_hand():
    table = CrapsTable()
    table.bet("pass", guest=BO), table.roll(*THROWS[4]), table.bet("come")
    assert table.shooter == "Bo"


def test_the_dice_pass_over_whoever_has_gone_until_they_bet_again():
    table = CrapsTable()
    table.bet("pass"), table.bet("pass", guest=BO), table.roll(*THROWS[4])
    table.release(ANA)
    assert table.shooter == "Bo"
    table.release(BO), table.roll(*ELEVEN)
    assert table.shooter is None
    table.bet("field")
    assert table.shooter == "Ana"
