"""Random legal plays at the wheel."""

from games.engine.chance import Chance
from games.engine.game import BETTING, Json, Style
from games.engine.random_plays import any_stake, any_withdrawal, one_in, pick, within_limits
from games.roulette.layout import Kind
from games.roulette.limits import MOST_BETS_EACH
from games.roulette.rules import RULE_SETS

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
    bets = _bets(seen, stakes, chance)
    return {"type": "bet", "bets": bets} if bets else None


def _any_play(seen: Json, style: Style, chance: Chance) -> Json | None:
    placed = seen["you"]["bets"]
    if placed and (one_in(4, chance) or len(placed) + SPOTS_AT_ONCE > MOST_BETS_EACH):
        return any_withdrawal(placed, chance)
    # By kind first, or the many inside spots would crowd out the rest.
    kinds = sorted({spot.kind for spot in RULE_SETS[seen["settings"]["rules"]].spots.values()})
    count = 1 + chance.below(SPOTS_AT_ONCE)
    stakes = [(pick(kinds, chance), any_stake(style, chance)) for _ in range(count)]
    if not (bets := _bets(seen, stakes, chance)):
        return None
    return {"type": "bet", **bets[0]} if len(bets) == 1 else {"type": "bet", "bets": bets}


def _bets(seen: Json, stakes: list[tuple[Kind, int]], chance: Chance) -> list[Json]:
    """Each stake on some spot of its kind, as far as the table's limits allow."""
    spots = RULE_SETS[seen["settings"]["rules"]].spots.values()
    bets: list[Json] = []
    for kind, wanted in stakes:
        name = pick([spot.name for spot in spots if spot.kind is kind], chance)
        there = [bet for bet in (*seen["you"]["bets"], *bets) if bet["spot"] == name]
        if stake := within_limits(seen, wanted, there):
            bets.append({"spot": name, "stake": stake})
    return bets
