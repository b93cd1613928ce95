from hypothesis import given
from hypothesis import strategies as st

from games.slots.machine import Outcome
from games.slots.modes import Conservative, Fair, Gain
from games.slots.prizes import Prize
from tests.games.slots.machines import MELONS, NOTHING, STRAWBERRIES, orchard


def paid(machine, *prizes):
    return [machine.play(prize.combination).paid for prize in prizes]


def test_a_play_moves_the_price_from_the_credit_to_the_takings():
    machine = orchard()
    assert machine.play(NOTHING) == Outcome(NOTHING)
    assert (machine.credit, machine.takings, machine.history) == (29_75, 200_25, ())


def test_a_prize_moves_from_the_takings_to_the_credit_and_into_the_history():
    machine = orchard()
    assert paid(machine, MELONS) == [10_00]
    assert (machine.credit, machine.takings, machine.history) == (39_75, 190_25, (MELONS,))


def test_the_same_fruits_in_another_order_win_nothing():
    assert orchard().play(tuple(sorted(MELONS.combination))).prize is None


def test_the_price_joins_the_takings_before_they_are_asked_to_pay():
    machine = orchard(takings=19_75)
    assert paid(machine, STRAWBERRIES) == [20_00]
    assert machine.takings == 0


def test_a_prize_beyond_the_takings_is_withheld_and_stays_out_of_the_history():
    machine = orchard(takings=19_74)
    outcome = machine.play(STRAWBERRIES.combination)
    assert (outcome.prize, outcome.withheld, outcome.paid) == (STRAWBERRIES, "takings", 0)
    assert machine.history == ()


def test_credit_adds_up_and_is_collected_once():
    machine = orchard(credit=10)
    assert not machine.can_play
    machine.insert(15)
    assert machine.can_play
    assert [machine.collect(), machine.collect()] == [25, 0]


def test_a_prize_pays_from_when_it_is_added_until_it_is_removed():
    machine, new = orchard(), Prize(NOTHING, 1_00)
    machine.add_prize(new)
    assert paid(machine, new) == [1_00]
    machine.remove_prize(NOTHING)
    assert paid(machine, new) == [0]
    assert machine.prizes == (STRAWBERRIES, MELONS)


def test_a_fair_machine_pays_the_same_prize_again_and_again():
    assert paid(orchard(), *[MELONS] * 12) == [10_00] * 12


def test_a_conservative_machine_never_pays_a_combination_twice_running():
    machine = orchard(mode=Conservative())
    assert paid(machine, MELONS, Prize(NOTHING, 0)) == [10_00, 0]
    assert machine.play(MELONS.combination).withheld == "conservative"
    assert paid(machine, STRAWBERRIES, MELONS) == [20_00, 10_00]


def test_a_conservative_machine_looks_at_the_combination_and_not_at_the_amount():
    machine = orchard(mode=Conservative(), history=[Prize(MELONS.combination, 1)])
    machine.add_prize(twin := Prize(NOTHING, STRAWBERRIES.amount))
    assert paid(machine, MELONS, STRAWBERRIES, twin) == [0, 20_00, 20_00]


def test_a_gain_machine_pays_up_to_exactly_its_limit_and_then_plays_on_without_paying():
    machine = orchard(mode=Gain(50_00))
    assert paid(machine, *[STRAWBERRIES] * 3, MELONS, MELONS) == [20_00, 20_00, 0, 10_00, 0]
    assert machine.mode.is_stuck(machine.prizes, machine.history)


def test_a_gain_machine_counts_the_last_nine_prizes_and_no_more():
    mode = Gain(110_00)
    assert not mode.accepts(STRAWBERRIES, [STRAWBERRIES, *[MELONS] * 8])
    assert mode.accepts(STRAWBERRIES, [STRAWBERRIES, *[MELONS] * 9])


def test_a_new_mode_takes_over_the_history():
    machine = orchard()
    paid(machine, MELONS)
    machine.change_mode(Conservative())
    assert paid(machine, MELONS) == [0]


@given(
    st.sampled_from([Fair(), Conservative(), Gain(45_00), Gain(150_00)]),
    st.integers(0, 300_00),
    st.lists(st.sampled_from([STRAWBERRIES.combination, MELONS.combination, NOTHING]), max_size=30),
)
def test_money_is_conserved_and_the_history_is_what_was_paid(mode, takings, plays):
    machine = orchard(mode=mode, takings=takings)
    amounts = [machine.play(fruits).paid for fruits in plays]
    assert machine.collect() + machine.takings == 30_00 + takings
    assert [prize.amount for prize in machine.history] == [each for each in amounts if each]
