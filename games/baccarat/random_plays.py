"""Random legal plays at baccarat."""

from games.baccarat.rules import RULE_SETS
from games.engine.chance import Chance
from games.engine.game import BETTING, Json, Style
from games.engine.random_plays import any_stake, any_withdrawal, one_in, pick
from games.spots.limits import MOST_BETS_EACH
from games.spots.random_plays import bet_on

SPOTS_AT_ONCE = 2
STAKES_ON_A_HAND = 4  # so many usual ones, beside one on a side bet


def random_play(seen: Json, style: Style, chance: Chance) -> Json | None:
    if seen["phase"] != BETTING:
        return None
    return (_sensible_play if style.is_sensible else _any_play)(seen, style, chance)


def _sensible_play(seen: Json, style: Style, chance: Chance) -> Json | None:
    if seen["you"]["bets"]:
        return None
    stakes = [(pick(["player", "banker"], chance), style.usual_stake * STAKES_ON_A_HAND)]
    if one_in(3, chance):
        stakes.append((pick(["tie", "player-pair", "banker-pair"], chance), style.usual_stake))
    return bet_on(seen, stakes)


def _any_play(seen: Json, style: Style, chance: Chance) -> Json | None:
    placed = seen["you"]["bets"]
    if placed and (one_in(4, chance) or len(placed) + SPOTS_AT_ONCE > MOST_BETS_EACH):
        return any_withdrawal(placed, chance)
    names, count = list(RULE_SETS[seen["settings"]["rules"]].spots), 1 + chance.below(SPOTS_AT_ONCE)
    return bet_on(seen, [(pick(names, chance), any_stake(style, chance)) for _ in range(count)])
