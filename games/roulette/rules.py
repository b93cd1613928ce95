"""The rule sets. Stored rounds name them, so a released one never changes: add a new name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from core.refusals import Refusal, gettext_noop, quoted
from games.engine.chance import Chance
from games.roulette import layout
from games.roulette.layout import Kind, Spot, pocket_name
from games.spots.one_draw import OneDrawRules

RulesName = Literal["house", "house-00", "european", "french", "american"]


@dataclass(frozen=True)
class Rules(OneDrawRules[Spot, int]):
    wheel: tuple[int, ...]
    half_back: bool = False  # on zero, for even-money bets
    calls: Mapping[str, Mapping[str, int]] = field(default_factory=dict, repr=False)

    @property
    def pockets(self) -> range:
        return range(len(self.wheel))

    def pocket(self, name: str) -> int:
        for pocket in self.pockets:
            if pocket_name(pocket) == name:
                return pocket
        message = gettext_noop("This wheel has no pocket %(pocket)s.")
        raise Refusal("invalid_message", message, pocket=quoted(name))

    def spin(self, chance: Chance) -> int:
        return chance.below(len(self.wheel))

    def net(self, spot: Spot, stake: int, pocket: int) -> int:
        if pocket in spot.pockets:
            return stake * spot.odds
        if self.half_back and pocket == 0 and spot.odds == 1:
            return -stake // 2
        return -stake

    def draws(self) -> list[tuple[int, Fraction]]:
        return [(pocket, Fraction(1, len(self.wheel))) for pocket in self.pockets]


def _by_name(spots: Iterable[Spot]) -> dict[str, Spot]:
    return {spot.name: spot for spot in spots}


_HOUSE = _by_name(
    replace(spot, odds=36) if spot.kind is Kind.SINGLE else spot
    for spot in layout.SPOTS_WITHOUT_ZERO
    if spot.kind not in {Kind.STREET, Kind.SIX_LINE, Kind.HALF}
)
_EUROPEAN = _by_name(layout.SPOTS_WITHOUT_ZERO + layout.SINGLE_ZERO_SPOTS)
_AMERICAN = _by_name(layout.SPOTS_WITHOUT_ZERO + layout.DOUBLE_ZERO_SPOTS)
_ONE_ZERO, _TWO_ZEROS = layout.SINGLE_ZERO_WHEEL, layout.DOUBLE_ZERO_WHEEL

RULE_SETS: Mapping[str, Rules] = {
    rules.name: rules
    for rules in (
        Rules("house", _HOUSE, gettext_noop("House, with one zero"), _ONE_ZERO),
        Rules("house-00", _HOUSE, gettext_noop("House, with two zeros"), _TWO_ZEROS),
        Rules(
            "european",
            _EUROPEAN,
            gettext_noop("European, with one zero"),
            _ONE_ZERO,
            calls=layout.CALL_BETS,
        ),
        Rules(
            "french",
            _EUROPEAN,
            gettext_noop("French, with half back on zero"),
            _ONE_ZERO,
            half_back=True,
            calls=layout.CALL_BETS,
        ),
        Rules("american", _AMERICAN, gettext_noop("American, with two zeros"), _TWO_ZEROS),
    )
}
