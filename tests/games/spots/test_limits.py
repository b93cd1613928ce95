"""Limits, the 10% rule and the bank's cover, where odds may be a fraction."""

import random

import pytest

from core.money import format_amount, parse_amount
from core.refusals import Refusal
from games.baccarat.rules import RULE_SETS as BACCARAT_RULES
from games.craps.rules import RULE_SETS as CRAPS_RULES
from games.spots.limits import MOST_BETS_EACH
from tests.games.spots.table import ANA, BO, CY, CrapsTable, Table, refusal_of

EACH_GAME = pytest.mark.parametrize(
    ("game", "spot", "other"), [("baccarat", "banker", "tie"), ("craps", "place-6", "field")]
)


def largest(table, spot, guest=ANA):
    refusal = refusal_of(table.bet, spot, "1000000", guest)
    assert refusal.code == "bank_limit"
    return str(refusal.details["largest_stake"])


@EACH_GAME
def test_limits_apply_to_each_players_total_on_a_spot(game, spot, other):
    table = Table(game, min_stake="5", max_stake="10")
    assert "minimum on a spot is 5.00" in str(refusal_of(table.bet, spot, "4.90"))
    table.bet(spot, "5"), table.bet(spot, "0.10"), table.bet(spot, "4.90")
    assert refusal_of(table.bet, spot, "0.10").code == "outside_limits"
    table.bet(other, "10"), table.bet(spot, "10", BO)
    assert table.round.staked == 30_00


@EACH_GAME
def test_a_withdrawal_takes_only_ones_own_bet_and_leaves_the_minimum(game, spot, other):
    table = Table(game, min_stake="5")
    first, second = table.bet(spot, "5"), table.bet(spot, "1")
    table.bet(other)
    assert refusal_of(table.withdraw, BO, bet=second).code == "illegal_action"
    assert refusal_of(table.withdraw, bet=first).code == "outside_limits"
    table.withdraw(bet=second), table.withdraw(bet=first)
    assert (table.layout(), table.round.staked) == ({other: "10.00"}, 10_00)


@EACH_GAME
def test_several_spots_go_down_together_or_not_at_all(game, spot, other):
    table = Table(game, chips=15_00)
    bets = [{"spot": spot, "stake": "10"}, {"spot": other, "stake": "5.10"}]
    assert refusal_of(table.play, ANA, "bet", bets=bets).code == "insufficient_chips"
    assert table.layout() == {}
    table.play(ANA, "bet", bets=[bets[0], {"spot": other, "stake": "5"}])
    assert table.layout() == {spot: "10.00", other: "5.00"}


@EACH_GAME
def test_a_player_has_only_so_many_bets(game, spot, other):
    table = Table(game)
    for _ in range(MOST_BETS_EACH // 100):
        table.play(ANA, "bet", bets=[{"spot": spot, "stake": "1"}] * 100)
    assert f"at most {MOST_BETS_EACH} bets" in str(refusal_of(table.bet, other))


@pytest.mark.parametrize(
    ("game", "spot", "stake"),
    [
        ("baccarat", "player", "100.00"),
        ("baccarat", "banker", "105.20"),  # wins 99.94
        ("baccarat", "tie", "12.50"),
        ("baccarat", "player-pair", "9.00"),
        ("craps", "pass", "100.00"),
        ("craps", "place-6", "85.70"),  # wins 99.98
        ("craps", "hard-8", "11.10"),
        ("craps", "field", "50.00"),
        ("craps", "twelve", "3.30"),
    ],
)
def test_nobody_stands_to_win_more_than_a_tenth_of_the_capital(game, spot, stake):
    assert largest(Table(game, capital=1000_00), spot) == stake


@pytest.mark.parametrize(
    ("game", "first", "apart", "together"),
    [
        ("baccarat", ("player", "45"), ("tie", "12.50"), ("banker-pair", "5.00")),
        ("craps", ("twelve", "2"), ("two", "3.30"), ("field", "20.00")),
    ],
)
def test_the_ten_percent_rule_adds_up_what_can_win_at_once(game, first, apart, together):
    table = Table(game, capital=1000_00)
    table.bet(*first)
    assert [(spot, largest(table, spot)) for spot, _ in (apart, together)] == [apart, together]


def test_at_baccarat_the_bank_covers_the_worst_coup_for_everyone_together():
    table = Table("baccarat", bank_room=100_00)
    table.bet("player", "60", BO), table.bet("banker", "40", CY)
    assert (table.worst_case, largest(table, "player")) == (60_00, "40.00")


def test_at_craps_the_bank_covers_every_bet_that_can_stand_and_the_worst_throw():
    table = CrapsTable(bank_room=100_00)
    table.bet("place-6", "6", BO), table.bet("place-8", "6", CY)
    table.bet("two", "1", BO), table.bet("three", "1", CY)
    assert (table.worst_case, largest(table, "pass")) == (7_00 + 7_00 + 30_00, "56.00")
    table.roll(2, 2)
    assert (table.worst_case, largest(table, "come")) == (14_00, "86.00")


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    ("game", "rules"),
    [("baccarat", BACCARAT_RULES["punto-banco"]), ("craps", CRAPS_RULES["standard"])],
    ids=["baccarat", "craps"],
)
def test_the_largest_stake_named_is_taken_and_a_step_more_is_not(game, rules, seed):
    luck = random.Random(seed)
    capital = luck.randrange(500_00, 5000_00)
    table = Table(game, capital, bank_room=luck.randrange(capital // 20, capital // 3))
    taken = 0
    for _ in range(20):
        spot, guest = luck.choice(list(rules.spots)), luck.choice([ANA, BO, CY])
        refusal = refusal_of(table.bet, spot, "900000", guest)
        if refusal.code == "invalid_spot":
            continue
        most = parse_amount(str(refusal.details["largest_stake"]), allow_zero=True)
        with pytest.raises(Refusal, match=r"largest stake|bears at most"):
            table.bet(spot, format_amount(most + 10), guest)
        if most:
            taken += 1
            table.withdraw(guest, bet=table.bet(spot, format_amount(most), guest))
            table.bet(spot, format_amount(10 * luck.randint(1, most // 10)), guest)
        assert table.worst_case <= table.funds.bank_room
    assert taken


@pytest.mark.parametrize(("dice", "most"), [((2, 2), "60.00"), ((2, 4), "100.00")])
def test_odds_on_the_line_count_at_what_their_point_pays(dice, most):
    table = CrapsTable(capital=1700_00)
    table.bet("pass", "50")
    table.roll(*dice)
    refusal = refusal_of(table.bet, "pass-odds", "150")
    assert (refusal.code, str(refusal.details["largest_stake"])) == ("bank_limit", most)


def test_a_bet_that_will_move_counts_for_what_it_wins_there():
    table = CrapsTable(capital=200_00)
    table.roll(3, 3)
    table.bet("dont-come", "15")
    table.roll(4, 4)
    assert largest(table, "dont-come") == "5.00"
