"""The return to a player who follows the hint: worked out exactly, and simulated on request."""

from math import sqrt
from statistics import NormalDist

from core.refusals import gettext_noop
from games.blackjack.analysis import exact_return
from games.blackjack.croupier import BlackjackCroupier
from games.blackjack.hint import by_the_hint
from games.blackjack.rules import Rules
from games.blackjack.shoe import Shoe
from games.cards.pack import Pack
from games.engine.chance import SECRET_BYTES, Chance
from games.engine.commands import STAKE_STEP
from games.engine.odds import Figure, Odds, Progress

# What `odds` gives, for pages, which cannot wait seconds for it. A test works both out again.
KNOWN_RETURNS = {"house": 1.000796, "classic": 0.996668}

EXACT = gettext_noop(
    "Exact, for one seat that follows the hint: every card that can come is counted."
)
_EXACT_AND_SIMULATED = gettext_noop(
    "Exact, for one seat that follows the hint: every card that can come is counted. "
    "Beside it, %(rounds)s rounds were shuffled, dealt and played by the table's croupier."
)
_STANDARD_ERRORS = NormalDist().inv_cdf(0.975)  # in half of a 95% interval
_PROGRESS_EVERY = 500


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
    for done in range(1, rounds + 1):
        net = _play(rules, Chance(bytes(SECRET_BYTES), f"odds-{done}", ())) / STAKE_STEP
        total, squares = total + net, squares + net * net
        if done % _PROGRESS_EVERY == 0 or done == rounds:
            progress(done, rounds)
    mean = total / rounds
    error = _STANDARD_ERRORS * sqrt(max(0, squares / rounds - mean * mean) / max(1, rounds - 1))
    return Figure("simulated", gettext_noop("Simulated return"), 1 + mean, error)


def _play(rules: Rules, chance: Chance) -> int:
    croupier = BlackjackCroupier.with_fresh_pack(rules, chance).open_play({1: STAKE_STEP})
    while not croupier.is_done:
        (question,) = croupier.questions()
        (action,) = by_the_hint(rules, question.hand, croupier.open_card, question.choices)
        croupier = croupier.take_answer(question, action)
    return croupier.nets()[1]
