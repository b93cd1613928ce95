"""A player's chips on the tables, as pages may show them: at stake until a result's reveal."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from cashier.models import Transfer, chips_of
from core.db_snapshot import read_snapshot
from games.balance import paid_for
from games.models import Move, Round, Share, StandingStake, Table


class AtStake(NamedTuple):
    table: Table
    amount: int


def at_stake_for(player_id: int, night_id: int | None = None) -> list[AtStake]:
    """At that night's tables, or else at the house's. A machine plays on credit, so is left out."""
    shares = Share.objects.filter(player=player_id, night=night_id, round__player=None)
    with read_snapshot():  # or a round that settled meanwhile would count twice
        held = _in_unfinished_rounds(player_id, night_id)
        unrevealed = shares.held_back(timezone.now()).select_related("round__table")
        for share in unrevealed.defer("round__record"):
            held[share.round.table] += paid_for(share) - share.net  # what its result took down
    in_order = sorted(held, key=lambda table: table.pk)
    return [AtStake(table, held[table]) for table in in_order if held[table]]


def awaits_a_result(player_id: int) -> bool:
    """At any table. It errs towards yes, since it counts a bet that was taken back."""
    moved = Exists(Move.objects.filter(round=OuterRef("pk"), player=player_id))
    return Round.objects.promising().filter(moved | Exists(_standing(player_id))).exists()


def _in_unfinished_rounds(player_id: int, night_id: int | None) -> Counter[Table]:
    chips, standing = chips_of(player_id, night_id), _standing(player_id)
    moved = Transfer.objects.filter(round=OuterRef("pk"))
    shared = Round.objects.unfinished().filter(table__night=night_id, player=None)
    rounds = shared.filter(Q(deadline__isnull=False) | Exists(standing)).annotate(
        stood=Subquery(standing.values("stake")),
        put_down=_total_of(moved.filter(source=chips)),
        taken_back=_total_of(moved.filter(target=chips)),
    )
    held = Counter[Table]()
    for row in rounds.select_related("table"):
        held[row.table] += int((row.stood or 0) + (row.put_down or 0) - (row.taken_back or 0))
    return held


def _standing(player_id: int) -> QuerySet[StandingStake]:
    return StandingStake.objects.filter(round=OuterRef("pk"), player=player_id)


def _total_of(transfers: QuerySet[Transfer]) -> Subquery:
    return Subquery(transfers.values("round").annotate(all=Sum("amount")).values("all"))
