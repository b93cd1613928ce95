"""Random legal plays at the wheel."""

from games.engine.chance import Chance
from games.engine.game import BETTING, Json, Style
from games.engine.random_plays import any_stake, any_withdrawal, one_in, pick
from games.roulette.layout import Kind
from games.roulette.rules import RULE_SETS
from games.spots.limits import MOST_BETS_EACH
from games.spots.random_plays import bet_on

SPOTS_AT_ONCE = 2
MOST_SENSIBLE_BETS = 6

# How often a sensible player chooses each kind of spot, and how many usual stakes go on it.
_FAVOURITES = {
    Kind.SINGLE: (3, 1), Kind.SPLIT: (2, 1), Kind.CORNER: (3, 1), Kind.DOZEN: (2, 3),
    Kind.COLUMN: (1, 3), Kind.COLOUR: (3, 5), Kind.PARITY: (1, 5),
}  # fmt: skip
_AS_OFTEN_AS_CHOSEN = [kind for kind, (often, _) in _FAVOURITES.items() for _ in range(often)]


def random_play(seen: Json, style: Style, chance: Chance) -> Json | None:
    if seen["phase"] != BETTING:
        return None
    return (_sensible_play if style.is_sensible else _any_play)(seen, style, chance)


def _sensible_play(seen: Json, style: Style, chance: Chance) -> Json | None:
    placed = len(seen["you"]["bets"])
    if placed >= MOST_SENSIBLE_BETS or (placed and not one_in(3, chance)):
        return None
    kinds = [pick(_AS_OFTEN_AS_CHOSEN, chance) for _ in range(SPOTS_AT_ONCE)]
    stakes = [(kind, style.usual_stake * _FAVOURITES[kind][1]) for kind in kinds]
    return _bet(seen, stakes, chance)


def _any_play(seen: Json, style: Style, chance: Chance) -> Json | None:
    placed = seen["you"]["bets"]
    if placed and (one_in(4, chance) or len(placed) + SPOTS_AT_ONCE > MOST_BETS_EACH):
        return any_withdrawal(placed, chance)
    # By kind first, or the many inside spots would crowd out the rest.
    kinds = sorted({spot.kind for spot in RULE_SETS[seen["settings"]["rules"]].spots.values()})
    count = 1 + chance.below(SPOTS_AT_ONCE)
    stakes = [(pick(kinds, chance), any_stake(style, chance)) for _ in range(count)]
    return _bet(seen, stakes, chance)


def _bet(seen: Json, stakes: list[tuple[Kind, int]], chance: Chance) -> Json | None:
    """Each stake on some spot of its kind."""
    spots = RULE_SETS[seen["settings"]["rules"]].spots.values()
    names = [pick([s.name for s in spots if s.kind is kind], chance) for kind, _stake in stakes]
    return bet_on(seen, zip(names, (stake for _kind, stake in stakes), strict=True))
