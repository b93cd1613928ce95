"""Odds for any mode, by putting prizes to its own `accepts`.

Only hits are drawn: the plays whose fruits have a prize. The others leave the history as it is,
and their share is known.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from games.engine.chance import SECRET_BYTES, Chance
from games.engine.odds import Z_95
from games.slots.modes import Mode
from games.slots.odds.prospect import Prospect
from games.slots.prizes import Prize

HITS = 150_000
WARM_UP = 50  # prizes granted before a run counts as the long run
MEASURED = 50  # prizes granted after that
FEWEST_RUNS = 10  # with fewer, their spread says too little about the error


class Run(NamedTuple):
    paid: int
    hits: int


def simulated_prospect(mode: Mode, prizes: Sequence[Prize], hits: int = HITS) -> Prospect:
    chance = Chance(bytes(SECRET_BYTES), "odds", [])  # fixed, so that every page says the same
    prizes = sorted(prizes, key=lambda prize: prize.amount)  # `is_stuck` is then soonest done
    lasting: list[Run] = []
    stopped: list[Run] = []
    while hits > 0:
        history: list[Prize] = []
        start = _run(mode, prizes, history, WARM_UP, chance)
        rest = _run(mode, prizes, history, MEASURED, chance)
        hits -= start.hits + rest.hits
        if len(history) == WARM_UP + MEASURED:
            lasting.append(rest)
        else:
            stopped.append(Run(start.paid + rest.paid, start.hits + rest.hits))
    per_hit, error = _paid_per_hit(lasting or stopped)
    stops, stops_error = _share(len(stopped), len(lasting) + len(stopped))
    return Prospect(per_hit * len(prizes), stops, error * len(prizes), stops_error)


def _run(
    mode: Mode, prizes: Sequence[Prize], history: list[Prize], grants: int, chance: Chance
) -> Run:
    """Add so many prizes to the history, or as many as the mode will ever accept."""
    paid = hits = 0
    for _ in range(grants):
        if mode.is_stuck(prizes, history):
            break
        hits += 1
        while not mode.accepts(prize := prizes[chance.below(len(prizes))], history):
            hits += 1
        history.append(prize)
        paid += prize.amount
    return Run(paid, hits)


def _paid_per_hit(runs: list[Run]) -> tuple[float, float]:
    """A ratio of sums, with its error by the delta method."""
    hits = sum(run.hits for run in runs)
    ratio = sum(run.paid for run in runs) / hits
    if len(runs) < FEWEST_RUNS:
        return ratio, ratio
    squares = sum((run.paid - ratio * run.hits) ** 2 for run in runs)
    return ratio, Z_95 * math.sqrt(squares * len(runs) / (len(runs) - 1)) / hits


def _share(count: int, trials: int) -> tuple[float, float]:
    """With Agresti and Coull's error, which does not vanish at none or all."""
    eased = (count + 2) / (trials + 4)
    return count / trials, Z_95 * math.sqrt(eased * (1 - eased) / (trials + 4))
