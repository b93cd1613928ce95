"""The bank never pays more than it allowed for, and no chip is stranded."""

import random
from contextlib import suppress

import pytest

from core.money import format_amount
from core.refusals import Refusal
from games.craps.dice import ALL_DICE, Roll
from games.craps.rules import RULE_SETS
from games.engine import records
from tests.games.spots.table import ANA, BO, CY, CrapsTable

RULES = RULE_SETS["standard"]
GUESTS = [ANA, BO, CY]
SPOTS = [*RULES.spots, *["pass", "come", "come", "dont-pass", "dont-come", "pass-odds"] * 4]
NO_SEVEN = [dice for dice in ALL_DICE if sum(dice) != 7]


def lay_bets(table, luck):
    for _ in range(6):
        stake = format_amount(10 * luck.randint(1, 300))
        with suppress(Refusal):
            table.bet(luck.choice(SPOTS), stake, luck.choice(GUESTS))


def winnings(state, roll):
    """With nothing taken off for the bets that lose."""
    return sum(max(0, RULES.net(bet.spot, bet.stake, roll)) for _, bet in state.cloth.in_order)


def test_no_throw_pays_more_than_the_worst_case():
    table, luck = CrapsTable(), random.Random(1)
    for _ in range(150):
        lay_bets(table, luck)
        state, allowed, staked = table.round.state, table.worst_case, table.round.staked
        assert max(winnings(state, Roll(state.point, dice)) for dice in ALL_DICE) <= allowed
        settled = table.roll()
        assert settled.result.worst_case == table.worst_case
        paid = sum(settled.result.returned.values())
        assert paid + table.round.staked - staked == sum(table.game.replay(settled.record()))
        records.verify(table.game, settled.record())


@pytest.mark.parametrize("throws", [ALL_DICE, NO_SEVEN], ids=["any dice", "never a 7"])
def test_once_all_are_released_the_layout_empties_within_the_worst_case(throws):
    luck, longest = random.Random(2), 0
    for _ in range(20):
        table = CrapsTable()
        for _ in range(luck.randint(1, 6)):
            lay_bets(table, luck)
            table.roll(*luck.choice(NO_SEVEN))
        before = table.worst_case
        for guest in GUESTS:
            table.release(guest)
        allowed, paid, rolls = table.worst_case, 0, 0
        assert allowed <= before
        while table.round.staked:
            settled, rolls = table.roll(*luck.choice(throws)), rolls + 1
            paid += winnings(settled.state, settled.state.outcome)
            assert paid + table.worst_case <= allowed
            assert rolls < 200
        assert (table.worst_case, table.round.state.cloth.in_order) == (0, [])
        longest = max(longest, rolls)
    assert longest > 5
