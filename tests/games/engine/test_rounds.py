"""What the engine holds for any game: its chance, and the chips that its steps move."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.chance import Chance
from games.engine.game import Attempt, Guest, Step
from games.engine.rounds import RoundState, WrongStake
from games.engine.settings import TableSettings
from tests.games.cards.high_card import Bet, HighCard

ANA, BO, SECRET = Guest(1, "Ana"), Guest(2, "Bo"), bytes(range(32))


class Scripted(HighCard):
    """Each step is whatever the test puts in `next`."""

    def apply(self, state, attempt, chance):
        return self.next(chance)

    def time_up(self, state, chance):
        return self.next(chance)


def opened():
    return RoundState.open(Scripted(), TableSettings(), "t-1", SECRET)


def after(state, make_step, guest=None, seed=None):
    state.game.next = make_step
    if guest is None:
        return state.after_time_up()[0]
    bet = Bet.read({"type": "bet", "id": "b", "round": "t-1", "stake": "1", "seed": seed})
    return state.after(Attempt(guest, bet))[0]


def drawing(*bounds):
    return lambda chance: Step([chance.below(bound) for bound in bounds])


def staking(staked=0, by=None):
    return lambda chance: Step(None, staked, staked_by=by or {})


# Half of the words are too large for the last bound, and are skipped.
draws = st.lists(st.sampled_from([2, 37, 2**32, 2**31 + 1]), max_size=12)


@given(st.lists(st.tuples(st.sampled_from([ANA, BO, None]), draws), max_size=8))
def test_steps_draw_one_stream_however_the_draws_are_split_among_them(steps):
    state, stream = opened(), Chance(SECRET, "t-1", [])
    for guest, bounds in steps:
        state = after(state, drawing(*bounds), guest)
        assert state.state == [stream.below(bound) for bound in bounds]


def test_a_step_that_is_thrown_away_uses_up_no_words():
    state = after(opened(), drawing(2**32))
    assert after(state, drawing(2**32)).state == after(state, drawing(2**32)).state != state.state


def test_a_chance_that_a_game_has_kept_gives_nothing_more():
    kept = after(opened(), Step).state
    with pytest.raises(RuntimeError, match="a step that is over"):
        kept.below(37)


def test_no_seed_is_taken_after_the_first_draw():
    first = after(opened(), drawing(2**32), ANA, seed="early")
    second = after(first, drawing(2**32), BO, seed="late")
    stream = Chance(SECRET, "t-1", second.seeds)
    assert second.seeds == ("early",)
    assert first.state + second.state == [stream.below(2**32), stream.below(2**32)]


def test_any_step_moves_the_chips_of_anyone_in_the_round():
    state = after(after(opened(), staking(100), ANA), staking(0), BO)
    state = after(state, staking(by={ANA: -40, BO: 25}))
    state = after(state, staking(5, by={ANA: 1, BO: 10}), BO)
    assert (dict(state.stakes), state.staked) == ({ANA: 61, BO: 40}, 101)


@pytest.mark.parametrize(
    ("step", "guest", "cause"),
    [
        (staking(10), None, "must say whose chips"),
        (staking(-10), None, "must say whose chips"),
        (staking(by={BO: 10}), None, "has made no play"),
        (staking(by={ANA: -101}), None, "cannot add -101"),
        (staking(-1), BO, "cannot add -1"),
        (staking(0.5), ANA, "cannot add 0.5"),
    ],
)
def test_chips_that_cannot_be_booked_are_a_fault(step, guest, cause):
    with pytest.raises(WrongStake, match=cause):
        after(after(opened(), staking(100), ANA), step, guest)
