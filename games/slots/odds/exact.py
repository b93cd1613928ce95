"""Exact odds, from the Markov chain whose state is what the mode remembers.

In each mode, as many prizes lead into a history as lead out of it, and all are equally likely to
be drawn. So the long run spends equal time in every history that can still pay, and averaging is
counting. `docs/slots.md` has the argument in full.
"""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

from games.slots.modes import Conservative, Fair, Gain, Mode
from games.slots.odds.prospect import Prospect
from games.slots.prizes import Prize

MOST_ADDITIONS = 500_000  # beyond this, counting a gain machine would hold up the page that asks

Weights = Mapping[int, int]  # by the total of a history


def exact_prospect(mode: Mode, prizes: Sequence[Prize]) -> Prospect | None:
    """None if the mode is not known here, or if there is too much to count."""
    amounts = sorted(prize.amount for prize in prizes)
    match mode:
        case Fair():
            return Prospect(Fraction(sum(amounts)))
        case Conservative() if len(amounts) == 1:
            return Prospect(Fraction(sum(amounts)), stops=Fraction(1))
        case Conservative():  # each prize is the barred one for an equal share of the time
            return Prospect(sum(amounts) * (1 - Fraction(1, len(amounts))))
        case Gain(limit) if amounts[-1] * (Gain.remembers + 1) <= limit:
            return Prospect(Fraction(sum(amounts)))
        case Gain(limit):
            return _GainChain(amounts, limit).prospect()
    return None


class _GainChain:
    """Histories with the same total accept the same prizes, so they are counted together."""

    def __init__(self, amounts: list[int], limit: int) -> None:
        self.amounts = amounts  # in rising order
        self.limit = limit
        self.prizes_of = Counter(amounts)

    def prospect(self) -> Prospect | None:
        windows = self._full_windows()
        if windows is None:
            return None
        stops, worth_until_stopped = self._first_prizes()
        paying = {total: count for total, count in windows.items() if self._choices(total)}
        if not paying:
            return Prospect(worth_until_stopped, stops)
        worth = sum(
            count * sum(self.amounts[: self._choices(total)]) for total, count in paying.items()
        )
        return Prospect(Fraction(worth, sum(paying.values())), stops)

    def _full_windows(self) -> Weights | None:
        """How many runs of nine prizes have each total within the limit."""
        counts: Weights = {0: 1}
        additions = 0
        for _ in range(Gain.remembers):
            additions += len(counts) * len(self.prizes_of)
            if additions > MOST_ADDITIONS:
                return None
            counts = self._one_prize_later(counts)
        return counts

    def _first_prizes(self) -> tuple[Fraction, Fraction]:
        """The chance of stopping, and the worth up to the stop where that is certain.

        It stops before its tenth prize or never: after that, the prize that has just left the
        window always fits again.
        """
        # Chances are in parts of `whole`, which every division leaves whole. Fractions are slow.
        whole = math.lcm(*range(1, len(self.amounts) + 1)) ** Gain.remembers
        chances: Weights = {0: whole}
        stopped = paid = waited = 0
        for _ in range(Gain.remembers):
            each = {total: chance // self._choices(total) for total, chance in chances.items()}
            waited += sum(each.values())  # with half as many choices, a prize takes twice as long
            reached = self._one_prize_later(each)
            chances = {total: chance for total, chance in reached.items() if self._choices(total)}
            for total in reached.keys() - chances.keys():
                stopped += reached[total]
                paid += reached[total] * total
        return Fraction(stopped, whole), Fraction(paid, waited)

    def _choices(self, total: int) -> int:
        """How many of the prizes still fit."""
        return bisect_right(self.amounts, self.limit - total)

    def _one_prize_later(self, weights: Weights) -> Weights:
        later: defaultdict[int, int] = defaultdict(int)
        for amount, prizes in self.prizes_of.items():
            room = self.limit - amount
            for total, weight in weights.items():
                if total <= room:
                    later[total + amount] += weight * prizes
        return later
