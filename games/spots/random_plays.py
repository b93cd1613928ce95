"""The parts of a random bet that every cloth has."""

from collections.abc import Iterable

from games.engine.game import Json
from games.engine.random_plays import within_limits


def bet_on(seen: Json, stakes: Iterable[tuple[str, int]]) -> Json | None:
    """Each stake on its spot, as far as the table's limits allow."""
    bets: list[Json] = []
    for name, wanted in stakes:
        there = [bet for bet in (*seen["you"]["bets"], *bets) if bet["spot"] == name]
        if stake := within_limits(seen, wanted, there):
            bets.append({"spot": name, "stake": stake})
    if len(bets) == 1:
        return {"type": "bet", **bets[0]}
    return {"type": "bet", "bets": bets} if bets else None
