"""What pages are told of a spot whose odds may be a fraction."""

from fractions import Fraction
from math import lcm

from core.money import format_amount
from games.engine.commands import STAKE_STEP
from games.engine.game import Json
from games.engine.odds import Figure


def priced(odds: Fraction) -> Json:
    """A stake that is a multiple of `whole_at` loses nothing to rounding.

    >>> priced(Fraction(7, 6))
    {'odds': [7, 6], 'whole_at': '0.30'}
    """
    whole_at = lcm(STAKE_STEP, odds.denominator)
    return {"odds": [odds.numerator, odds.denominator], "whole_at": format_amount(whole_at)}


def with_its_edge(key: str, label: str, returns: Fraction) -> Figure:
    return Figure(key, label, returns, edge=1 - returns)
