"""Random legal plays at craps."""

from collections import Counter

from core.money import format_amount, parse_amount
from games.craps.placing import is_bound, most_odds, why_closed
from games.craps.rules import RULE_SETS, CrapsSpot
from games.engine.chance import Chance
from games.engine.game import BETTING, Json, Style
from games.engine.random_plays import any_stake, one_in, pick, within_limits
from games.spots.limits import MOST_BETS_EACH

MOST_SENSIBLE_BETS = 5
STAKES_ON_THE_LINE = 3  # so many usual ones

_FAVOURITES = ("pass-odds", "pass-odds", "come", "place-6", "place-8", "field", "hard-6", "hard-8")


def random_play(seen: Json, style: Style, chance: Chance) -> Json | None:
    if seen["phase"] != BETTING:
        return None
    return (_sensible_play if style.is_sensible else _any_play)(seen, style, chance)


def _sensible_play(seen: Json, style: Style, chance: Chance) -> Json | None:
    placed, spots = seen["you"]["bets"], _open_spots(seen)
    if "pass" in spots and not _totals(seen).keys() & {"pass", "dont-pass"}:
        line = spots["dont-pass" if one_in(6, chance) else "pass"]
        return _bet(seen, line, style.usual_stake * STAKES_ON_THE_LINE)
    if not spots or len(placed) >= MOST_SENSIBLE_BETS or (placed and not one_in(3, chance)):
        return None
    favourite = pick([name for name in _FAVOURITES if name in spots], chance)
    return _bet(seen, spots[favourite], style.usual_stake * STAKES_ON_THE_LINE)


def _any_play(seen: Json, style: Style, chance: Chance) -> Json | None:
    rules, point = RULE_SETS[seen["settings"]["rules"]], seen["view"]["point"]
    placed, spots = seen["you"]["bets"], _open_spots(seen)
    free = [bet for bet in placed if not is_bound(rules.spots[bet["spot"]], point)]
    if placed and not seen["you"]["seeded"] and one_in(4, chance):
        return {"type": "seed", "seed": f"s{chance.below(10_000)}"}
    if free and one_in(5, chance):
        return _withdrawal(pick(free, chance), placed, chance)
    if not spots or len(placed) >= MOST_BETS_EACH:
        return None
    # By kind first, or the numbered spots would crowd out the line and its odds.
    kind = pick(sorted({spot.kind for spot in spots.values()}), chance)
    spot = pick([spot for spot in spots.values() if spot.kind is kind], chance)
    return _bet(seen, spot, any_stake(style, chance))


def _withdrawal(bet: Json, placed: list[Json], chance: Chance) -> Json:
    akin = [each for each in placed if bet["id"] == each["id"] or bet["spot"] == each["spot"]]
    by_id = akin == [bet] and one_in(2, chance)
    return {"type": "withdraw", **({"bet": bet["id"]} if by_id else {"spot": bet["spot"]})}


def _open_spots(seen: Json) -> dict[str, CrapsSpot]:
    if seen["last_orders"]:
        return {}
    spots, point = RULE_SETS[seen["settings"]["rules"]].spots, seen["view"]["point"]
    totals = _totals(seen)
    return {name: spot for name, spot in spots.items() if not why_closed(spot, point, totals)}


def _bet(seen: Json, spot: CrapsSpot, wanted: int) -> Json | None:
    there = [bet for bet in seen["you"]["bets"] if bet["spot"] == spot.name]
    if not (allowed := within_limits(seen, wanted, there)):
        return None
    stake, totals = parse_amount(allowed), _totals(seen)
    if spot.behind:
        stake = min(stake, most_odds(spot, seen["view"]["point"], totals) - totals[spot.name])
    if stake < parse_amount(seen["settings"]["min_stake"]):
        return None
    return {"type": "bet", "spot": spot.name, "stake": format_amount(stake)}


def _totals(seen: Json) -> Counter[str]:
    totals: Counter[str] = Counter()
    for bet in seen["you"]["bets"]:
        totals[bet["spot"]] += parse_amount(bet["stake"])
    return totals
