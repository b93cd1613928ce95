"""Why a player's stack went home, for a page that was asleep when it did."""

from collections.abc import Collection

from django.db.models import F, OuterRef, Subquery

from accounts.models import Player
from core.sql import Prepared, placeholder
from games import log
from games.live.protocol.parts import LastUnseatingPart
from games.models import Move, Table


def _latest_moves() -> Subquery:
    latest = Subquery(Move.objects.filter(player=OuterRef("pk")).order_by("-pk").values("pk")[:1])
    return Subquery(Player.objects.filter(pk__in=placeholder("players")).values_list(latest))


# At any table. Given one, SQLite would read all the moves ever made there.
_LATEST = Prepared(
    lambda: Move.objects.filter(
        pk__in=_latest_moves(), at__gte=F("player__visit_started_at")
    ).values_list("player", "table", "body")
)


def last_unseatings(table: Table, player_ids: Collection[int]) -> dict[int, LastUnseatingPart]:
    """By player, for those who have made no move since, at any table."""
    if not table.is_cash:
        return {}
    return {
        pk: {"unseated": {"amount": body["amount"], "cause": body["cause"]}}
        for pk, table_id, body in _LATEST.rows(players=player_ids)
        if table_id == table.pk and body["type"] == log.UNSEATED
    }
