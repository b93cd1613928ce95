"""Money as the trials count it, without the casino's own code for it."""

from typing import NamedTuple

PURSE = 1_000_000_00
STARTING_CHIPS, TOP_UP = 98_000_00, 25_00  # at the night


class Movement(NamedTuple):
    kind: str  # as the ledger names it
    amount: int
    round: str = ""


def written(hundredths):
    return f"{hundredths // 100}.{hundredths % 100:02}"


def hundredths(amount):
    return int(amount.replace(".", ""))
