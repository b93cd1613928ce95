"""What a guest keeps of their night. Only results that have been shown are in it."""

from typing import NamedTuple

from django.utils import timezone

from games.history.chart import FortuneChart, chart_of
from games.history.fortune import AT_THE_DESK, Fortune, fortune_at_night
from games.history.rounds import revealed_shares
from games.models import Share
from nights.models import Night, Ticket
from nights.results.board import ResultsBoard
from nights.scoring.raffle import tickets_for
from nights.scoring.seasons import Season, SeasonLine, season_of
from nights.scoring.standings import Placing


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
    ticket = Ticket.objects.select_related("guest").get(pk=placing.ticket_id)
    assert ticket.guest and ticket.arrived_at  # noqa: PT018
    fortune = fortune_at_night(ticket.guest, ticket.arrived_at, now)
    wins = (
        revealed_shares(placing.player_id, now, night.pk).filter(net__gt=0).order_by("-net", "pk")
    )
    season = season_of(Night.objects.filter(season=night.season).exclude(season=""))
    return Keepsake(
        placing,
        out_of=len(board.standings.placed),
        is_tied=board.standings.is_shared(placing.place),
        prize=board.prize_for(placing.place),
        fortune=fortune,
        chart=chart_of(fortune),
        best_win=wins.select_related("round__table").defer("round__record").first(),
        raffle_tickets=tickets_for(placing, night) if board.raffle else 0,
        raffle_prize=board.raffle_prize_for(placing),
        season=season,
        in_season=season.of(placing.person),
    )
