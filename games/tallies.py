"""Each table's running totals for a business day, for the report."""

from datetime import date
from fractions import Fraction

from core.sql import store
from games.models import Round, TableTally

SUMS = ("rounds", "staked", "paid", "voided", "refunded", "rated", "expected")


class Tallies:
    """The rounds that one batch finishes. Their tables' locks guard the stored rows."""

    def __init__(self) -> None:
        self._tables: dict[tuple[date, int], TableTally] = {}

    def count(self, row: Round, *, is_void: bool, expected: Fraction | None) -> None:
        if not row.staked:
            return  # nobody played it
        assert row.day
        tally = self._tables.setdefault(
            (row.day, row.table_id), TableTally(day=row.day, table_id=row.table_id)
        )
        if is_void:
            tally.voided += 1
            tally.refunded += row.staked
            return
        tally.rounds += 1
        tally.staked += row.staked
        tally.paid += row.returned
        if expected is not None:
            tally.rated += row.staked
            tally.expected += round(expected * TableTally.FINENESS)

    def save(self) -> None:
        store(self._tables.values(), key=["day", "table"], adding=SUMS)
        self._tables = {}
