"""A slot machine's one play."""

from core.money import parse_amount
from games.engine.game import BETTING, Json


def random_play(seen: Json) -> Json | None:
    credit = parse_amount(seen["you"]["credit"], allow_zero=True)
    is_paid_for = credit >= parse_amount(seen["settings"]["price"])
    return {"type": "play"} if seen["phase"] == BETTING and is_paid_for else None
