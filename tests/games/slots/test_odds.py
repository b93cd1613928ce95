import itertools
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

import pytest

from core.refusals import Refusal
from games.engine.odds import no_progress
from games.slots.game import Slots
from games.slots.modes import Conservative, Gain, Mode
from games.slots.odds import machine_odds
from games.slots.odds.exact import exact_prospect
from games.slots.odds.simulated import simulated_prospect
from games.slots.prizes import FRUITS, Prize
from games.slots.schema import SlotsSettings
from tests.games.slots.machines import one_cell


def shares(odds):
    return {figure.key: figure.share for figure in odds.figures}


def odds_of(settings):
    return Slots().describe(SlotsSettings.read(settings))["odds"]


def prizes_of(*amounts):
    return tuple(map(Prize, itertools.product(FRUITS, repeat=3), amounts))


@pytest.mark.parametrize(
    ("mode", "percents"),
    [("fair", ["96.00"]), ("conservative", ["48.00"]), ("gain", ["74.89", "25.39"])],
)
def test_the_example_machine_has_the_published_odds_exactly(mode, percents):
    odds = Slots().odds(mode, no_progress)
    assert [str(figure.percent) for figure in odds.figures] == percents
    assert odds.is_exact


def test_the_example_machine_stops_65_times_in_256():
    assert shares(Slots().odds("gain", no_progress))["stops"] == Fraction(65, 256)


def test_an_unknown_mode_is_refused_with_the_choices():
    with pytest.raises(Refusal, match="fair, conservative, gain"):
        Slots().odds("generous", no_progress)


def test_a_limit_that_ten_top_prizes_fit_under_is_as_good_as_fair():
    odds = odds_of(one_cell("1", "3", mode="gain", limit="30"))
    assert shares(odds) == {"return": Fraction(4, 5), "stops": 0}


@pytest.mark.parametrize("mode", [{"mode": "conservative"}, {"mode": "gain", "limit": "11"}])
def test_a_machine_that_is_sure_to_stop_gives_its_return_until_then(mode):
    odds = odds_of(one_cell("3", **mode))
    assert shares(odds) == {"return": Fraction(3, 5), "stops": 1}
    assert odds.figures[0].label == "Return until it stops"


def followed_hit_by_hit(mode, prizes, hits):
    """Worth and chance of stopping, from every history's chance after so many hits."""
    chances = {(): 1.0}
    for _ in range(hits):
        later = defaultdict(float)
        for (history, chance), prize in itertools.product(chances.items(), prizes):
            granted = (*history, prize)[-mode.remembers :]
            later[granted if mode.accepts(prize, history) else history] += chance / len(prizes)
        chances = later
    stops = sum(chance for history, chance in chances.items() if mode.is_stuck(prizes, history))
    worth = sum(
        chance * prize.amount
        for (history, chance), prize in itertools.product(chances.items(), prizes)
        if mode.accepts(prize, history)
    )
    return worth / (1 - stops), stops


@pytest.mark.parametrize(
    ("mode", "amounts"),
    [(Conservative(), (1, 2, 7)), (Gain(13), (1, 2)), (Gain(11), (1, 2, 2, 99))],
)
def test_counting_agrees_with_following_the_modes_own_rule(mode, amounts):
    exact = exact_prospect(mode, prizes_of(*amounts))
    followed = followed_hit_by_hit(mode, prizes_of(*amounts), hits=300)
    assert (exact.worth, exact.stops) == pytest.approx(followed, rel=1e-3)


@pytest.mark.parametrize(
    ("mode", "amounts"),
    [(Gain(150), (10, 20)), (Gain(70), (2, 2, 5, 9, 20)), (Gain(40), (5, 5, 12))],
)
def test_simulation_agrees_with_counting_within_its_error(mode, amounts):
    exact = exact_prospect(mode, prizes_of(*amounts))
    simulated = simulated_prospect(mode, prizes_of(*amounts), hits=60_000)
    assert abs(simulated.worth - exact.worth) < simulated.worth_error < exact.worth / 20
    assert abs(simulated.stops - exact.stops) < simulated.stops_error < 0.06


def test_a_gain_machine_with_too_many_totals_to_count_is_simulated():
    odds = machine_odds(3, 10_000_00, Gain(5_000_000), prizes_of(*(n**3 for n in range(1, 126))))
    assert odds.method.startswith("Simulated")
    assert all(figure.error > 0 for figure in odds.figures)


def test_a_new_mode_gets_its_odds_by_simulation():
    @dataclass(frozen=True)
    class Alternating(Mode):
        remembers = 1

        def accepts(self, prize, history):
            return not history or history[-1].amount != prize.amount

    (figure,) = machine_odds(3, 25, Alternating(), prizes_of(20_00, 10_00)).figures
    assert figure.share == pytest.approx(0.48, abs=figure.error)
