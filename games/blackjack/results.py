"""What a seat that follows the hint wins or loses: a simulated spread, about the exact return."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from core.money import parse_amount
from core.refusals import Phrase, gettext_noop
from games.blackjack import scenarios
from games.blackjack.odds import KNOWN_RETURNS
from games.blackjack.rules import RULE_SETS
from games.blackjack.sampling import Sample
from games.engine.distribution import Distribution, Forecast
from games.engine.game import DecidedBet, Json
from games.engine.lab import LabBet, LabRules

# From `python -m scripts.blackjack_samples`. Stored totals rest on them, so they never change.
SAMPLES = {
    "house": Sample(
        rounds=250_000,
        gains={
            -2: 233861, 0: 42621, 2: 200019, 3: 23499,
        },
        products=320115,
    ),
    "classic": Sample(
        rounds=250_000,
        gains={
            -14: 1, -12: 13, -10: 48, -8: 258, -6: 1013, -4: 20760, -2: 200153, -1: 22424,
            0: 42486, 2: 159066, 3: 22618, 4: 29487, 6: 1202, 8: 375, 10: 72, 12: 19, 14: 4, 16: 1,
        },
        products=479619,
    ),
}  # fmt: skip

_TITLES = {
    "house": gettext_noop("House, with one deck"),
    "classic": gettext_noop("Classic, with six decks"),
}
_NOTE = gettext_noop(
    "Every hand is played as the hint says. A stake is the first one: any double or split is "
    "always made, even if it leaves the player in debt."
)


@cache
def distribution(rules: str) -> Distribution:
    """The sample's mean is off by about as much as the whole edge, so it is leant to the true one.

    Each chance is scaled in proportion to its gain's distance from the mean. That moves none by
    more than its own error.
    """
    seen, true_mean = as_sampled(rules), Fraction(str(KNOWN_RETURNS[rules])) - 1
    lean = (true_mean - seen.mean) / seen.variance
    leant = ((gain, chance * (1 + lean * (gain - seen.mean))) for gain, chance in seen.chances)
    return Distribution.of(leant, seen.sampled)


def as_sampled(rules: str) -> Distribution:
    rounds, gains, _products = SAMPLES[rules]
    return Distribution.of(((Fraction(halves, 2), gains[halves]) for halves in gains), rounds)


@cache
def covariance(rules: str) -> float:
    """Between two seats with a chip each. They face the same croupier's hand."""
    rounds, _gains, products = SAMPLES[rules]
    return float(Fraction(products, 4 * rounds) - as_sampled(rules).mean ** 2)


def forecast(record: Json) -> Forecast:
    each, shared = distribution(record["rules"]), covariance(record["rules"])
    stakes = [parse_amount(stake) for stake in record["stakes"]]
    own = (float(each.variance) - shared) * sum(stake**2 for stake in stakes)
    return Forecast(float(each.mean) * sum(stakes), own + shared * sum(stakes) ** 2)


def decided_bets(record: Json) -> list[DecidedBet]:
    croupier, each = scenarios.play(record), distribution(record["rules"])
    return [
        DecidedBet(
            spot="",
            stake=box.staked,
            outcome=" ".join(croupier.outcome(hand) for hand in box.hands),
            worth=each.worth(parse_amount(first_stake)),
        )
        for box, first_stake in zip(croupier.boxes, record["stakes"], strict=True)
    ]


def lab_rules() -> Sequence[LabRules]:
    title = Phrase(gettext_noop("A seat, with the best play"))
    return [
        LabRules(name, _TITLES[name], [LabBet("best-play", title, distribution(name))], _NOTE)
        for name in RULE_SETS
    ]
