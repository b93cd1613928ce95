"""The night's players by net winnings. A round counts only once its result has been shown.

The night is the latest stretch of play. It takes no notice of business days, so neither 06:00 nor
an early close cuts it short, and it stays to be read until play starts again after a lull.
"""

import threading
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Min, QuerySet, Sum
from django.utils import timezone

from accounts.models import Player, StaffAction
from core.sql import Prepared
from games.models import Share
from nights.models import Hosting

LULL = timedelta(hours=6)
LONGEST_NIGHT = timedelta(hours=48)  # for a house that never has a lull
LEADERS = 10

_working_them_out = threading.Lock()
_LAST_SHARE = Prepared(
    lambda: Share.objects.order_by("-pk").values_list("pk", "reveal_at", "player__nickname", "net")[
        :1
    ]
)
_NEXT_REVEAL = Prepared(
    lambda now: Share.objects.held_back(now).order_by("reveal_at").values_list("reveal_at")[:1]
)


class HousePlacing(NamedTuple):
    place: int  # shared by those who tie
    player_id: int
    nickname: str
    net: int


def shared_standings() -> list[HousePlacing]:
    """The standings, worked out once for all who ask until something can have changed them."""
    edition = _edition()
    with _working_them_out:
        return _standings_of(edition)


@lru_cache(maxsize=1)
def _standings_of(edition: object) -> list[HousePlacing]:
    return standings()


def _edition() -> object:
    """Changes when a round settles or is shown, and when staff clear the list or erase a name."""
    return *_LAST_SHARE.rows(), *_NEXT_REVEAL.rows(now=timezone.now()), StaffAction.count()


def standings() -> list[HousePlacing]:
    nets = dict(_tonights_shares().values_list("player").annotate(Sum("net")))
    players = Player.objects.filter(pk__in=nets, user__is_active=True)  # not the erased
    names = dict(players.values_list("pk", "nickname"))
    ranked: list[HousePlacing] = []
    for pk in sorted(names, key=lambda pk: (-nets[pk], pk)):
        place = ranked[-1].place if ranked and ranked[-1].net == nets[pk] else len(ranked) + 1
        ranked.append(HousePlacing(place, pk, names[pk], nets[pk]))
    return ranked


def _tonights_shares() -> QuerySet[Share]:
    shown = Share.objects.filter(night=None).revealed(timezone.now())
    if (latest := shown.order_by("-pk").values_list("reveal_at", flat=True).first()) is None:
        return shown.none()
    # Up to a lull later too: that was played tonight, before the clock was put back.
    tonight = shown.filter(reveal_at__range=(_start_of_play(latest), latest + LULL))
    return tonight.filter(pk__gt=Hosting.current().last_cleared)


def _start_of_play(latest: datetime) -> datetime:
    """Go back up to a lull at a time, until there is nothing to go back to."""
    start, earliest = latest, latest - LONGEST_NIGHT
    while True:
        within_reach = Share.objects.filter(night=None, reveal_at__gt=max(start - LULL, earliest))
        if (earlier := within_reach.aggregate(at=Min("reveal_at"))["at"]) >= start:
            return start
        start = earlier
