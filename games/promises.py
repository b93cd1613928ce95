"""What each house could still lose on the rounds in play, and so must keep in hand."""

from collections import defaultdict

from core.sql import Prepared
from games.funding import FUNDED_BY, funding_of
from games.models import Round

_PROMISING = Prepared(
    lambda: Round.objects.promising().values_list(
        "id", "worst_case", *(f"table__{column}" for column in FUNDED_BY)
    )
)


def promises() -> defaultdict[str, dict[str, int]]:
    """By the house's account, each round's worst case. Read it under the bank's lock."""
    promised = defaultdict[str, dict[str, int]](dict)
    for round_id, worst_case, *table in _PROMISING.rows():
        promised[funding_of(*table).house][round_id] = worst_case
    return promised
