"""What a bot does next. It knows only what a snapshot shows to any player."""

import random
from collections.abc import Callable
from uuid import uuid4

from core.money import format_amount, parse_amount
from games.blackjack.rules import SEATS
from games.engine.commands import Command
from games.engine.game import BETTING, Json
from games.live.protocol.reading import read_command
from games.models import Table
from games.roulette.layout import Kind
from games.roulette.rules import RULE_SETS

MOST_ROULETTE_BETS = 6
SECOND_THOUGHTS = 0.3  # the chance, at each look, of adding to a roulette bet
PLAYS_PAID_FOR = 40  # each time that a bot feeds a machine

# How often each kind of spot is chosen, and how many times the usual stake goes on it.
_SPOTS = {
    Kind.SINGLE: (3, 1), Kind.SPLIT: (2, 1), Kind.CORNER: (3, 1), Kind.DOZEN: (2, 3),
    Kind.COLUMN: (1, 3), Kind.COLOUR: (3, 5), Kind.PARITY: (1, 5),
}  # fmt: skip


def next_move(table: Table, seen: Json, usual_stake: int) -> Command | None:
    fields = _HABITS[table.game](seen, usual_stake)
    return command(table, seen, **fields) if fields else None


def command(table: Table, seen: Json, **fields: object) -> Command:
    """Read just as a socket's would be."""
    return read_command({"id": uuid4().hex, "round": seen["round"], **fields}, table.rules)


def _roulette(seen: Json, usual_stake: int) -> Json | None:
    placed = len(seen["you"]["bets"])
    if seen["phase"] != BETTING or placed >= MOST_ROULETTE_BETS:
        return None
    if placed and random.random() > SECOND_THOUGHTS:
        return None
    spots, bets = RULE_SETS[seen["settings"]["rules"]].spots.values(), []
    for kind in random.choices([*_SPOTS], [often for often, _ in _SPOTS.values()], k=2):
        spot = random.choice([spot for spot in spots if spot.kind is kind])
        bets.append({"spot": spot.name, "stake": _allowed(seen, usual_stake * _SPOTS[kind][1])})
    return {"type": "bet", "bets": bets}


def _blackjack(seen: Json, usual_stake: int) -> Json | None:
    you = seen["you"]
    if turn := _own_turn(seen):
        action = next(play for play in you["hint"]["plays"] if play in turn["legal"])
        return {"type": "act", "turn": turn["turn"], "action": action}
    if seen["phase"] != BETTING or you["bets"]:
        return None
    others = seen["seats"]["count"] - you["seated"]
    if others >= SEATS - 1:  # the last seat is kept for a person
        return {"type": "leave"} if you["seated"] else None
    return {"type": "bet", "stake": _allowed(seen, usual_stake * random.choice([2, 5, 5, 10]))}


def _slots(seen: Json, _usual_stake: int) -> Json | None:
    if seen["phase"] != BETTING or seen["stopped"]:
        return None
    price = parse_amount(seen["settings"]["price"])
    if parse_amount(seen["you"]["credit"], allow_zero=True) < price:
        return {"type": "insert", "amount": format_amount(price * PLAYS_PAID_FOR)}
    return {"type": "play"}


def _own_turn(seen: Json) -> Json | None:
    turn: Json | None = seen.get("turn")
    return turn if turn and turn["player"] == seen["you"]["player"] else None


def _allowed(seen: Json, stake: int) -> str:
    least, most = (parse_amount(seen["settings"][limit]) for limit in ("min_stake", "max_stake"))
    return format_amount(min(max(stake, least), most))


_HABITS: dict[str, Callable[[Json, int], Json | None]] = {
    "roulette": _roulette,
    "blackjack": _blackjack,
    "slots": _slots,
}
