"""What a guest keeps of their night. Only results that have been shown are in it."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from core.sql import Prepared
from games.history.chart import FortuneChart, chart_of
from games.history.fortune import AT_THE_DESK, Fortune, fortune_at_night
from games.history.rounds import revealed_shares
from games.models import Share
from nights.models import Night, Ticket
from nights.results.board import ResultsBoard
from nights.scoring.raffle import tickets_for
from nights.scoring.seasons import Season, SeasonLine, season_of
from nights.scoring.standings import Placing

_TICKET = Prepared(lambda ticket: Ticket.objects.filter(pk=ticket).select_related("guest"))
_OF_A_SEASON = Prepared(lambda season: Night.objects.filter(season=season))


class Keepsake(NamedTuple):
    placing: Placing
    out_of: int
    is_tied: bool
    prize: str
    fortune: Fortune
    chart: FortuneChart | None
    best_win: Share | None
    raffle_tickets: int  # none if there is no raffle
    raffle_prize: str
    season: Season
    in_season: SeasonLine | None

    @property
    def marks(self) -> set[str]:
        """Those of the desk's that the chart has."""
        return {each.cause for each in self.fortune.moments if each.cause in AT_THE_DESK}


def keepsake_of(board: ResultsBoard, placing: Placing) -> Keepsake:
    night, now = board.night, timezone.now()
    (ticket,) = _TICKET.objects(ticket=placing.ticket_id)
    assert ticket.guest and ticket.arrived_at  # noqa: PT018
    fortune = fortune_at_night(ticket.guest, ticket.arrived_at, now)
    season = season_of(_OF_A_SEASON.objects(season=night.season) if night.season else [])
    return Keepsake(
        placing,
        out_of=len(board.standings.placed),
        is_tied=board.standings.is_shared(placing.place),
        prize=board.prize_for(placing.place),
        fortune=fortune,
        chart=chart_of(fortune),
        best_win=_best_win.first(player=placing.player_id, night=night.pk, now=now),
        raffle_tickets=tickets_for(placing, night) if board.raffle else 0,
        raffle_prize=board.raffle_prize_for(placing),
        season=season,
        in_season=season.of(placing.person),
    )


@Prepared
def _best_win(player: int, night: int, now: datetime) -> QuerySet[Share]:
    wins = revealed_shares(player, now, night).filter(net__gt=0).order_by("-net", "pk")
    return wins.select_related("round__table").defer("round__record")[:1]
