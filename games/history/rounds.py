"""The rounds in which a player had a stake."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from core.sql import Prepared
from games.models import Share

PAGE_ROUNDS = 25


class RoundsPage(NamedTuple):
    shares: list[Share]
    older: int | None  # the `before` of the next page


def revealed_shares(player_id: int, now: datetime, night_id: int | None = None) -> QuerySet[Share]:
    return Share.objects.filter(player=player_id, night=night_id).revealed(now)


def rounds_of(
    player_id: int, now: datetime, before: int | None = None, night_id: int | None = None
) -> RoundsPage:
    """Newest first. Pages go by share, so that new rounds do not shift them."""
    own = {"player": player_id, "night": night_id, "now": now}
    if before and not revealed_shares(player_id, now, night_id).filter(pk=before).exists():
        before = None
    found = _latest.objects(**own, before=before or None)
    return RoundsPage(found[:PAGE_ROUNDS], found[-2].pk if len(found) > PAGE_ROUNDS else None)


@Prepared
def _latest(player: int, night: int | None, now: datetime, before: int | None) -> QuerySet[Share]:
    shares = revealed_shares(player, now, night).order_by("-pk")
    shares = shares.filter(pk__lt=before) if before else shares
    # A record holds everyone's bets, and may be large.
    return shares.select_related("round__table").defer("round__record")[: PAGE_ROUNDS + 1]
