"""Ways to set a simulation going."""

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.support.search import SEED


def simulate(make, runs, steps, number=SEED, shrink=False):
    limits = settings(
        max_examples=runs,
        stateful_step_count=steps,
        phases=[Phase.generate, Phase.shrink] if shrink else [Phase.generate],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(seed(number)(make), settings=limits)


def play_until_bets_stand(casino, whims):
    """Three of them, into a round that has opened."""
    while len(casino._bets_that_stood()) < 3:
        casino.play_on(0, [(who, next(whims), 1_30) for who in range(3)], 0, "once", then=[])
