"""A machine's true return: exact where that takes under a second, and otherwise simulated."""

from functools import lru_cache

from core.refusals import gettext_noop
from games.engine.odds import Figure, Odds
from games.slots.modes import Gain, Mode
from games.slots.odds.exact import exact_prospect
from games.slots.odds.simulated import simulated_prospect
from games.slots.prizes import Prize, count_combinations

LONG_RUN = gettext_noop("Return in the long run")
UNLESS_IT_STOPS = gettext_noop("Return in the long run, unless it stops")
UNTIL_IT_STOPS = gettext_noop("Return until it stops")
CHANCE_OF_STOPPING = gettext_noop("Chance that it stops paying")
EXACT = gettext_noop(
    "Exact: counted over every combination and every history that the mode can reach from an "
    "empty one. The takings are assumed to cover every prize."
)
SIMULATED = gettext_noop(
    "Simulated through the mode’s own rule, from an empty history. The true figure is within the "
    "margin 19 times in 20. The takings are assumed to cover every prize."
)


@lru_cache(maxsize=1024)  # the lobby asks for every machine's odds every second
def machine_odds(cells: int, price: int, mode: Mode, prizes: tuple[Prize, ...]) -> Odds:
    exact = exact_prospect(mode, prizes)
    worth, stops, worth_error, stops_error = exact or simulated_prospect(mode, prizes)
    cost = price * count_combinations(cells)  # of playing every combination once
    label = UNTIL_IT_STOPS if stops == 1 else UNLESS_IT_STOPS if stops else LONG_RUN
    error = None if worth_error is None else worth_error / cost
    figures = [Figure("return", label, worth / cost, error)]
    if stops or isinstance(mode, Gain):
        figures.append(Figure("stops", CHANCE_OF_STOPPING, stops, stops_error))
    return Odds(tuple(figures), EXACT if exact else SIMULATED)
