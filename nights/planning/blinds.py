"""Blinds and buy-ins that suit a night's starting chips, for whatever its host leaves open."""

from collections.abc import Mapping

from nights.models.nights import USUAL_CHIPS

BIG_BLINDS_AT_THE_DOOR = 250  # at least, so that the largest buy-in is not all that a guest has
SMALLEST_BUY_IN, LARGEST_BUY_IN = 20, 100  # in big blinds


def suited_to(starting_chips: int, chosen: Mapping[str, int]) -> dict[str, int]:
    """
    >>> suited_to(500_00, {})
    {'small_blind': 100, 'big_blind': 200, 'min_buy_in': 4000, 'max_buy_in': 20000}
    >>> suited_to(500_00, {"small_blind": 25_00})
    {'small_blind': 2500, 'big_blind': 5000, 'min_buy_in': 50000, 'max_buy_in': 500000}
    """
    chips = starting_chips or USUAL_CHIPS  # at such a night, the desk gives them
    usual = 2 * chosen.get("small_blind", 0) or _round_down(chips // BIG_BLINDS_AT_THE_DOOR)
    big = chosen.get("big_blind", usual)
    most = chosen.get("max_buy_in", max(LARGEST_BUY_IN * big, chosen.get("min_buy_in", 0)))
    return {
        "small_blind": chosen.get("small_blind", max(1, big // 2)),
        "big_blind": big,
        "min_buy_in": chosen.get("min_buy_in", min(SMALLEST_BUY_IN * big, chips, most)),
        "max_buy_in": most,
    }


def _round_down(amount: int) -> int:
    """To a round amount whose half is round too.

    >>> [_round_down(amount) for amount in (0, 40, 99, 4_00, 12_00)]
    [2, 20, 20, 200, 1000]
    """
    power: int = 10 ** (len(str(amount)) - 1)
    return max(2, 2 * power if amount >= 2 * power else power)
