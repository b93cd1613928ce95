"""Random legal plays at a blackjack table. A sensible player follows the hint."""

from games.blackjack.limits import MOST_BETS
from games.blackjack.rules import SEATS
from games.engine.chance import Chance
from games.engine.game import BETTING, Json, Style
from games.engine.random_plays import (
    any_stake,
    any_withdrawal,
    one_in,
    own_turn,
    pick,
    within_limits,
)

USUAL_STAKES_BET = (2, 5, 5, 10)


def random_play(seen: Json, style: Style, chance: Chance) -> Json | None:
    if turn := own_turn(seen):
        if style.is_sensible:
            action = next(play for play in seen["you"]["hint"]["plays"] if play in turn["legal"])
        else:
            action = pick(turn["legal"], chance)
        return {"type": "act", "turn": turn["turn"], "action": action}
    if seen["phase"] != BETTING or not _has_room(seen):
        return None
    placed = seen["you"]["bets"]
    if placed and (style.is_sensible or one_in(2, chance)):
        return None
    if placed and (one_in(2, chance) or len(placed) >= MOST_BETS):
        return any_withdrawal(placed, chance)
    if style.is_sensible:
        wanted = style.usual_stake * pick(USUAL_STAKES_BET, chance)
    else:
        wanted = any_stake(style, chance)
    stake = within_limits(seen, wanted, placed)
    return {"type": "bet", "stake": stake} if stake else None


def _has_room(seen: Json) -> bool:
    """A bet holds its seat, even if its player has left."""
    you, holders = seen["you"], (*seen["seats"]["players"], *seen["view"]["boxes"])
    return len({each["seat"] for each in holders if each["player"] != you["player"]}) < SEATS
