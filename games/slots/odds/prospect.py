from fractions import Fraction
from typing import NamedTuple


class Prospect(NamedTuple):
    """What a mode makes of a set of prizes, whatever the cells and the price.

    `worth` is the sum of the prizes that the mode would accept, averaged over plays: those of the
    long run, or, if the machine is sure to stop, those before it does.
    """

    worth: Fraction | float
    stops: Fraction | float = Fraction(0)  # the chance, from an empty history
    worth_error: float | None = None  # half the width of a simulation's 95% interval
    stops_error: float | None = None
