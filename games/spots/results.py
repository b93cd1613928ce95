"""The stakes in a round's record. It is the casino's own, so it is not checked again."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from core.money import parse_amount
from games.engine.game import Json

Stakes = Counter[tuple[str, int]]  # how many bets there are of each spot and stake

stake_from: Callable[[str], int] = lru_cache(maxsize=1024)(parse_amount)  # most are alike


def stakes_in(record: Json) -> Stakes:
    return Counter((bet["spot"], stake_from(bet["stake"])) for bet in record["bets"])


def totals_of(stakes: Stakes) -> Counter[str]:
    on_spot = Counter[str]()
    for (spot, stake), bets in stakes.items():
        on_spot[spot] += stake * bets
    return on_spot
