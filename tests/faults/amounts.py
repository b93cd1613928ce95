"""Money as the trials count it, without the casino's own code for it."""

from typing import NamedTuple

PURSE = 1_000_000_00
STARTING_CHIPS, TOP_UP = 98_000_00, 25_00  # at the night
STANDING = "standing"  # a stake that a round inherits, and that no transfer shows


class Movement(NamedTuple):
    kind: str  # as the ledger names it, or STANDING
    amount: int
    round: str = ""


def after(round_id):
    """The id of its table's next round."""
    slug, _, number = round_id.rpartition("-")
    return f"{slug}-{int(number) + 1}"


def number_of(round_id):
    return int(round_id.rpartition("-")[2])


def written(hundredths):
    return f"{hundredths // 100}.{hundredths % 100:02}"


def hundredths(amount):
    return int(amount.replace(".", ""))
