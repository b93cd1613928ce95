"""Work out again, from stored records, the totals behind the report's bands."""

from collections import defaultdict
from datetime import date
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.catalog import GAMES
from games.engine.distribution import Forecast
from games.engine.game import Json


class Foreseen(NamedTuple):
    """Three columns of a `TableTally`."""

    foreseen: int = 0
    expected_win: float = 0
    variance: float = 0

    def plus(self, staked: int, forecast: Forecast) -> "Foreseen":
        foreseen, expected_win, variance = self
        return Foreseen(
            foreseen + staked, expected_win - forecast.net, variance + forecast.variance
        )


def forecast_of(game: str, record: Json | None) -> Forecast | None:
    if not record or record.get("void") or game not in GAMES:
        return None
    try:
        return GAMES[game].forecast(record)
    except Exception:  # a damaged record must not stop an upgrade, and the audit names it
        return None


def foreseen_in(rounds: QuerySet[Any]) -> dict[tuple[date, int], Foreseen]:
    """By day and table. A migration calls this, with rounds as they were then."""
    totals: defaultdict[tuple[date, int], Foreseen] = defaultdict(Foreseen)
    finished = rounds.filter(finished_at__isnull=False).order_by()
    rows = finished.values_list("day", "table", "table__game", "staked", "record")
    for day, table_id, game, staked, record in rows.iterator(100):
        if forecast := forecast_of(game, record):
            totals[day, table_id] = totals[day, table_id].plus(staked, forecast)
    return {key: each for key, each in totals.items() if any(each)}
