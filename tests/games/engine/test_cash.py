"""What the engine holds a game to when its players play each other, or its deal is sealed."""

from dataclasses import replace

import pytest

from games.engine.payouts import WrongPayout
from games.holdem.game import Holdem
from tests.games.holdem.hands import GUESTS, dealt


class Raking(Holdem):
    """It takes from the big blind's winnings, and its record agrees."""

    def __init__(self, rake):
        self.rake = rake

    def apply(self, state, attempt, chance):
        step = super().apply(state, attempt, chance)
        returned = {guest: paid - self.rake for guest, paid in step.result.returned.items()}
        return replace(step, result=replace(step.result, returned=returned))

    def replay(self, scenario):
        big_blind, button = super().replay(scenario)
        return [big_blind - self.rake, button]


@pytest.mark.parametrize(("rake", "total"), [(1, "-0.01"), (-1, "0.01")])
def test_a_round_whose_nets_do_not_sum_to_zero_gets_no_record(rake, total):
    live = dealt(9_00, 9_00, game=Raking(rake)).act("fold")
    with pytest.raises(WrongPayout, match=f"Its players netted {total},"):
        live.round.record()


def test_nor_does_one_that_pays_the_wrong_player():
    state = dealt(9_00, 9_00).act("fold").round
    with pytest.raises(WrongPayout, match=r"Player 101 netted -0\.50"):
        replace(state, result=replace(state.result, returned={GUESTS[2]: 100})).record()


def test_nor_one_that_shows_a_card_from_another_place_in_the_pack():
    class Slipping(Holdem):
        def scenario(self, state):
            return super().scenario(state) | {"board": [*map(str, state.board[::-1])]}

    with pytest.raises(RuntimeError, match="not the one sealed"):
        dealt(9_00, 9_00, game=Slipping()).act("raise 9, call").round.record()


def test_everyone_dealt_in_has_a_part_in_the_result_though_they_staked_nothing():
    state = dealt(9_00, 9_00, 9_00).act("fold, fold").round
    assert state.nets() == {GUESTS[1]: -50, GUESTS[2]: 50, GUESTS[3]: 0}
    assert state.decided() == {GUESTS[1]: 50, GUESTS[2]: 50, GUESTS[3]: 0}
