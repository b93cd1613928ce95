"""The latest wins that are worth telling the room."""

from statistics import median_low

from django.utils import timezone

from core.money import format_amount
from games.live.protocol.parts import BigWinPart
from games.models import Share
from nights.models import Night
from nights.scoring.standings import NightStandings

MOST_WINS = 5
LOOKED_THROUGH = 2000  # of the latest results, so that a long night costs no more than a short one
STACK_FRACTION = 4  # a big win is at least a quarter of what a guest starts with


def big_wins(night: Night, standings: NightStandings) -> list[BigWinPart]:
    """Newest first, and only those that have been shown at their tables."""
    latest = Share.objects.filter(night=night).order_by("-pk").values("pk")[:LOOKED_THROUGH]
    big = Share.objects.filter(pk__in=latest, net__gte=_least_big_win(night, standings))
    shown = big.revealed(timezone.now()).order_by("-pk")[:MOST_WINS]
    return [
        {
            "number": number,
            "player": guest.nickname,
            "staked": format_amount(staked),
            "net": format_amount(net),
        }
        for number, player_id, staked, net in shown.values_list("pk", "player", "staked", "net")
        if (guest := standings.of(player_id))
    ]


def _least_big_win(night: Night, standings: NightStandings) -> int:
    """Without starting chips, a guest's stack comes from the guest list or the desk."""
    given = [each.given for each in standings.arrivals if each.given]
    stack = night.starting_chips or median_low(given or [0])
    return max(stack // STACK_FRACTION, 1)
