"""The rule sets. Stored rounds name them, so a released one never changes: add a new name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from core.refusals import Refusal, gettext_noop, quoted
from games.engine.chance import Chance
from games.roulette import layout
from games.roulette.layout import Kind, Spot, pocket_name

RulesName = Literal["house", "house-00", "european", "french", "american"]


@dataclass(frozen=True)
class Rules:
    name: RulesName
    wheel: tuple[int, ...]
    spots: Mapping[str, Spot] = field(repr=False)
    half_back: bool = False  # on zero, for even-money bets
    calls: Mapping[str, Mapping[str, int]] = field(default_factory=dict, repr=False)

    @property
    def pockets(self) -> range:
        return range(len(self.wheel))

    def spot(self, name: str) -> Spot:
        if name not in self.spots:
            message = gettext_noop("There is no spot %(spot)s at this table.")
            raise Refusal("invalid_spot", message, spot=quoted(name))
        return self.spots[name]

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

    def return_to_player(self, spot: Spot) -> Fraction:
        """The exact share of a stake that comes back in the long run."""
        stake = 100
        returned = sum(stake + self.net(spot, stake, pocket) for pocket in self.pockets)
        return Fraction(returned, stake * len(self.wheel))


def _by_name(spots: Iterable[Spot]) -> dict[str, Spot]:
    return {spot.name: spot for spot in spots}


_HOUSE = _by_name(
    replace(spot, odds=36) if spot.kind is Kind.SINGLE else spot
    for spot in layout.SPOTS_WITHOUT_ZERO
    if spot.kind not in {Kind.STREET, Kind.SIX_LINE, Kind.HALF}
)
_EUROPEAN = _by_name(layout.SPOTS_WITHOUT_ZERO + layout.SINGLE_ZERO_SPOTS)
_AMERICAN = _by_name(layout.SPOTS_WITHOUT_ZERO + layout.DOUBLE_ZERO_SPOTS)

RULE_SETS: Mapping[str, Rules] = {
    rules.name: rules
    for rules in (
        Rules("house", layout.SINGLE_ZERO_WHEEL, _HOUSE),
        Rules("house-00", layout.DOUBLE_ZERO_WHEEL, _HOUSE),
        Rules("european", layout.SINGLE_ZERO_WHEEL, _EUROPEAN, calls=layout.CALL_BETS),
        Rules(
            "french", layout.SINGLE_ZERO_WHEEL, _EUROPEAN, half_back=True, calls=layout.CALL_BETS
        ),
        Rules("american", layout.DOUBLE_ZERO_WHEEL, _AMERICAN),
    )
}
