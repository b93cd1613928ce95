"""When a spot takes a bet, and when a bet can be taken back."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from core.money import as_decimal
from core.refusals import Refusal, gettext_noop
from games.craps.layout import AGAINST_THE_DICE, TIMES_TO_LAY, TIMES_TO_TAKE, BetKind
from games.craps.rules import CrapsSpot
from games.spots.cloth import SpotBet, Stack

_LINE = {BetKind.PASS, BetKind.DONT_PASS}
_COMING = {BetKind.COME, BetKind.DONT_COME}


def needs_a_point(spot: CrapsSpot) -> bool:
    """No bet can lie there without one."""
    return spot.number is None and (spot.kind in _COMING or spot.behind is not None)


def why_closed(spot: CrapsSpot, point: int | None, on_spot: Mapping[str, int]) -> Refusal | None:
    """To a player who has these totals on the layout."""
    if point is None and needs_a_point(spot):
        message = gettext_noop("%(spot)s takes bets only while there is a point.")
    elif point is not None and spot.kind in _LINE:
        message = gettext_noop("%(spot)s takes bets only while there is no point.")
    elif spot.number and spot.kind in _COMING:
        message = gettext_noop("%(spot)s takes no bets: only the dice move one there.")
    elif spot.behind and spot.behind not in on_spot:
        message = gettext_noop("%(spot)s goes behind a bet of yours, and you have none there.")
    else:
        return None
    return Refusal("invalid_spot", message, spot=spot.words)


def most_odds(spot: CrapsSpot, point: int | None, on_spot: Mapping[str, int]) -> int:
    """What the player's bet can bear behind it, in all."""
    number = spot.number_at(point)
    assert spot.behind
    assert number
    times = TIMES_TO_LAY if spot.kind in AGAINST_THE_DICE else TIMES_TO_TAKE[number]
    return times * on_spot.get(spot.behind, 0)


def check_placing(
    stakes: Iterable[tuple[CrapsSpot, int]], point: int | None, stack: Stack, max_stake: int
) -> None:
    added: Counter[CrapsSpot] = Counter()
    for spot, stake in stakes:
        if closed := why_closed(spot, point, stack.on_spot):
            raise closed
        added[spot] += stake
    for spot in (spot for spot in added if spot.behind):
        most, there = most_odds(spot, point, stack.on_spot), stack.on_spot.get(spot.name, 0)
        # Where the table's maximum is the lower limit, that is the one to name.
        if there + added[spot] > most and most <= max_stake:
            message = gettext_noop(
                "Your bet bears at most %(limit)s on %(spot)s, so you can add %(largest_stake)s."
            )
            limit, largest = as_decimal(most), as_decimal(most - there)
            raise Refusal(
                "outside_limits", message, limit=limit, spot=spot.words, largest_stake=largest
            )


def is_bound(spot: CrapsSpot, point: int | None) -> bool:
    """Its best roll is behind it, so it must be seen through."""
    return spot.kind in {BetKind.PASS, BetKind.COME} and spot.number_at(point) is not None


def check_taking_back(bets: Iterable[SpotBet], point: int | None) -> None:
    for bet in bets:
        if is_bound(bet.spot, point):
            message = gettext_noop("%(spot)s has its number, and stays until the dice decide it.")
            raise Refusal("illegal_action", message, spot=bet.spot.words)


def with_their_odds(bets: Sequence[SpotBet], point: int | None, stack: Stack) -> list[SpotBet]:
    """Odds go too, unless what is left of their bet still bears them."""
    left = stack.without(bets)
    unborne = (
        bet
        for bet in left.bets
        if bet.spot.behind
        and left.on_spot[bet.spot.name] > most_odds(bet.spot, point, left.on_spot)
    )
    return [*bets, *unborne]
