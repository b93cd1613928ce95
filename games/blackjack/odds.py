"""The return to a player who follows the hint: worked out exactly, and simulated on request."""

from math import sqrt

from core.refusals import gettext_noop
from games.blackjack.analysis import exact_return
from games.blackjack.hint import by_the_hint
from games.blackjack.rules import Rules
from games.blackjack.sampling import played
from games.blackjack.shoe import Shoe
from games.cards.pack import Pack
from games.engine.commands import STAKE_STEP
from games.engine.odds import Z_95, Figure, Odds, Progress

# What `odds` gives, for pages, which cannot wait seconds for it. A test works both out again.
KNOWN_RETURNS = {"house": 1.000796, "classic": 0.996668}

EXACT = gettext_noop(
    "Exact, for one seat that follows the hint: every card that can come is counted."
)
_EXACT_AND_SIMULATED = gettext_noop(
    "Exact, for one seat that follows the hint: every card that can come is counted. "
    "Beside it, %(rounds)s rounds were shuffled, dealt and played by the table's croupier."
)


def odds(rules: Rules, progress: Progress, rounds: int | None = None) -> Odds:
    shoe = Shoe.of(Pack.of(rules.decks).cards)
    exact = Figure(
        "return", gettext_noop("Return"), exact_return(rules, shoe, by_the_hint, progress)
    )
    if not rounds:
        return Odds((exact,), EXACT)
    return Odds(
        (exact, simulate(rules, rounds, progress)), _EXACT_AND_SIMULATED, {"rounds": rounds}
    )


def simulate(rules: Rules, rounds: int, progress: Progress) -> Figure:
    """The same rounds every time, so that a figure can be reproduced."""
    total = squares = 0.0
    for (gain,) in played(rules, rounds, 1, progress):
        net = gain / STAKE_STEP
        total, squares = total + net, squares + net * net
    mean = total / rounds
    error = Z_95 * sqrt(max(0, squares / rounds - mean * mean) / max(1, rounds - 1))
    return Figure("simulated", gettext_noop("Simulated return"), 1 + mean, error)
