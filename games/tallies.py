"""Running totals: each table's for the day's report, and each guest's for a night's standings."""

from collections.abc import Iterable
from datetime import date
from fractions import Fraction

from core.drafts import draft
from core.sql import store
from games.engine.distribution import Forecast
from games.models import NightGuest, Round, Share, TableTally

SUMS = (
    "rounds", "staked", "paid", "voided", "refunded", "rated", "expected",
    "foreseen", "expected_win", "variance",
)  # fmt: skip


class Tallies:
    """The rounds that one batch finishes. Their tables' locks guard the stored rows."""

    def __init__(self) -> None:
        self._tables: dict[tuple[date, int], TableTally] = {}

    def count(self, row: Round, *, is_void: bool, expected: Fraction | None) -> None:
        if not row.staked:
            return  # nobody played it
        tally = self._of(row)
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

    def foresee(self, row: Round, forecast: Forecast | None) -> None:
        """Even a roll that decides no stake has its luck, since it can set a point."""
        if forecast and (row.staked or forecast.variance):
            tally = self._of(row)
            tally.foreseen += row.staked
            tally.expected_win -= forecast.net
            tally.variance += forecast.variance

    def save(self) -> None:
        store(self._tables.values(), key=["day", "table"], adding=SUMS)
        self._tables = {}

    def _of(self, row: Round) -> TableTally:
        assert row.day
        if (key := (row.day, row.table_id)) not in self._tables:
            self._tables[key] = TableTally(day=row.day, table_id=row.table_id)
        return self._tables[key]


def add_to_guests_totals(shares: Iterable[Share]) -> None:
    guests: dict[tuple[int, int], NightGuest] = {}
    for share in shares:
        if share.night_id is not None:
            guest = guests.setdefault(
                (share.night_id, share.player_id),
                draft(NightGuest, night_id=share.night_id, player_id=share.player_id),
            )
            guest.staked += share.staked
            guest.net += share.net
    store(guests.values(), key=["night", "player"], adding=["staked", "net"])
