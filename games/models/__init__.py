"""What the tables store."""

from games.models.company import ChatLine, Event, Seat
from games.models.night_floor import NightFloor, NightGuest
from games.models.results import Share, ShareQuerySet, TableTally
from games.models.rounds import Move, Round, RoundQuerySet, StandingStake
from games.models.tables import SLUG_PATTERN, LastOrders, Table, TableQuerySet

__all__ = [
    "SLUG_PATTERN",
    "ChatLine",
    "Event",
    "LastOrders",
    "Move",
    "NightFloor",
    "NightGuest",
    "Round",
    "RoundQuerySet",
    "Seat",
    "Share",
    "ShareQuerySet",
    "StandingStake",
    "Table",
    "TableQuerySet",
    "TableTally",
]
