"""Random legal plays in a hand of hold'em. A sensible player weighs their cards and the price."""

from core.money import format_amount, parse_amount
from games.cards.card import Card
from games.engine.chance import Chance
from games.engine.game import BETTING, Json, Style
from games.engine.random_plays import one_in, own_turn, pick
from games.holdem.judgement import promise_of

STRONG, PLAYABLE = 0.65, 0.38  # of a hand's promise
BLUFFS_ONE_IN = 9


def random_play(seen: Json, style: Style, chance: Chance) -> Json | None:
    you = seen["you"]
    if seen["phase"] == BETTING and you["position"] is not None and you["seated"]:
        return None if you["seeded"] else {"type": "seed", "seed": f"s{chance.below(10**9)}"}
    if not (turn := own_turn(seen)):
        return None
    choose = _sensibly if style.is_sensible else _anyhow
    action, total = choose(seen, turn["legal"], chance)
    play = {"type": "act", "turn": turn["turn"], "action": action}
    if action != "raise":
        return play
    least, most = (_amount(seen["view"]["asked"][bound]) for bound in ("least", "most"))
    return play | {"amount": format_amount(min(max(total, least), most))}


def _anyhow(seen: Json, legal: list[str], chance: Chance) -> tuple[str, int]:
    """Calls come oftener, or few hands would reach a showdown."""
    reach = _amount(seen["view"]["asked"]["most"] or "0")
    action = pick([*legal, *(each for each in legal if each in {"call", "check"})], chance)
    return action, pick([0, 0, reach, chance.below(reach + 1)], chance)


def _sensibly(seen: Json, legal: list[str], chance: Chance) -> tuple[str, int]:
    view, big_blind = seen["view"], _amount(seen["settings"]["big_blind"])
    promise = promise_of(
        [*map(Card.parse, seen["you"]["cards"])], [*map(Card.parse, view["board"])]
    )
    call, price = _amount(view["asked"]["call"]), _amount(view["price"])
    pot = sum(_amount(each["brought"]) - _amount(each["stack"]) for each in view["places"])
    is_cheap = call <= big_blind
    is_strong = promise >= (STRONG if is_cheap else STRONG + 0.2)
    if "raise" in legal and (is_strong or (not call and one_in(BLUFFS_ONE_IN, chance))):
        wanted = price + (pot + call) * pick([2, 3, 4], chance) // 4
        return "raise", wanted - wanted % big_blind
    if not call:
        return "check", 0
    is_worth_it = promise >= (PLAYABLE if is_cheap else 0.2 + call / (pot + call))
    return ("call" if is_worth_it else "fold"), 0


def _amount(text: str) -> int:
    return parse_amount(text, allow_zero=True)
