"""What can come of a bet, and how likely each result is."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Self

from games.engine.odds import Z_95


@dataclass(frozen=True)
class Distribution:
    """
    >>> red = Distribution.of([(1, 18), (-1, 19)])
    >>> red.mean, red.variance
    (Fraction(-1, 37), Fraction(1368, 1369))
    """

    chances: tuple[tuple[Fraction, Fraction], ...]  # each gain on a chip and its chance, rising
    sampled: int | None = None  # from how many rounds, if it is simulated and not exact

    @classmethod
    def of(
        cls, weights: Iterable[tuple[Fraction | int, Fraction | int]], sampled: int | None = None
    ) -> Self:
        """From gains on a chip, each with a chance or a count. A gain may come more than once."""
        added: defaultdict[Fraction, Fraction] = defaultdict(Fraction)
        for gain, weight in weights:
            added[Fraction(gain)] += weight
        whole = sum(added.values())
        return cls(tuple((at, added[at] / whole) for at in sorted(added) if added[at]), sampled)

    @cached_property
    def mean(self) -> Fraction:
        return sum((gain * chance for gain, chance in self.chances), Fraction(0))

    @cached_property
    def variance(self) -> Fraction:
        return sum(((gain - self.mean) ** 2 * chance for gain, chance in self.chances), Fraction(0))

    @property
    def error(self) -> float | None:
        """Of a simulation: half the width of the widest 95% interval that any chance has."""
        if self.sampled is None:
            return None
        widest = max(chance * (1 - chance) for _gain, chance in self.chances)
        return float(Z_95 * (widest / self.sampled) ** 0.5)

    def worth(self, stake: int) -> float:
        """What a stake gains on average, in hundredths, with wins rounded down as at the table.

        >>> Distribution.of([(Fraction(19, 20), 1), (-1, 1)]).worth(10)
        -0.5
        """
        return sum(stake * above // below * chance for above, below, chance in self._plain)

    @cached_property
    def _plain(self) -> list[tuple[int, int, float]]:
        """Fractions are too slow for every bet of every round."""
        return [(gain.numerator, gain.denominator, float(chance)) for gain, chance in self.chances]


class Forecast(NamedTuple):
    """What one round's players gain together on average, and how far chance moves that."""

    net: float  # in hundredths
    variance: float  # in their squares


def variance_over(gains: Iterable[tuple[float, float]]) -> float:
    """Of a gain, from what it is and how likely that is for each way in which a draw can go.

    >>> variance_over([(10, 0.5), (-10, 0.5)])
    100.0
    """
    gains = list(gains)
    if len({gain for gain, _chance in gains}) < 2:
        return 0  # and not the dust that floats would leave
    mean = sum(gain * chance for gain, chance in gains)
    return sum((gain - mean) ** 2 * chance for gain, chance in gains)
