"""A game's return to the player, and how it was obtained."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from statistics import NormalDist
from typing import TypeVar

from core.refusals import Refusal, gettext_noop, quoted

RulesT = TypeVar("RulesT")
Progress = Callable[[int, int], None]  # so much done, of so much

Z_95 = NormalDist().inv_cdf(0.975)  # standard errors in half of a 95% interval


def no_progress(done: int, total: int) -> None:
    pass


@dataclass(frozen=True)
class Figure:
    key: str  # for programs
    label: str  # for people, marked for translation
    share: Fraction | float
    error: float | None = None  # of a simulation: half the width of its 95% interval
    edge: Fraction | None = None  # the house's, for a game whose bets are known by it

    @property
    def percent(self) -> Decimal:
        return as_percent(self.share)

    @property
    def edge_percent(self) -> Decimal | None:
        return None if self.edge is None else as_percent(self.edge, places=4)

    @property
    def error_percent(self) -> Decimal | None:
        return None if self.error is None else as_percent(self.error)


@dataclass(frozen=True)
class Odds:
    figures: tuple[Figure, ...]  # the first is the headline return
    method: str  # marked for translation, and filled from `details`
    details: dict[str, object] = field(default_factory=dict)

    @property
    def is_exact(self) -> bool:
        return all(figure.error is None for figure in self.figures)


def rule_set_named(name: str, known: Mapping[str, RulesT]) -> RulesT:
    if name not in known:
        message = gettext_noop("There are no rules %(name)s. Choose from: %(known)s.")
        raise Refusal("invalid_message", message, name=quoted(name), known=", ".join(known))
    return known[name]


def as_percent(share: Fraction | float, places: int = 2) -> Decimal:
    return Decimal(round(share * 10 ** (2 + places))).scaleb(-places)
