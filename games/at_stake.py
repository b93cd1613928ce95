"""A player's chips on the tables, as pages may show them: at stake until a result's reveal."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from cashier.ledger import credits_of, read_accounts
from cashier.models import Transfer, chips_of
from core.db_snapshot import read_snapshot
from games import log
from games.balance import paid_for
from games.models import Move, Round, Seat, Share, StandingStake, Table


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
            held[share.round.table_id] += paid_for(share) - share.net  # what its result took down
    return [AtStake(table, held[table.pk]) for table in Table.objects.filter(pk__in=list(+held))]


def awaits_a_result(player_id: int) -> bool:
    """At any table. It errs towards yes, since it counts a bet that was taken back."""
    moved = Exists(Move.objects.filter(round=OuterRef("pk"), player=player_id))
    rounds = Round.objects.in_play()
    return rounds.filter(moved | Exists(_standing(player_id))).exists()


def playing_from_a_stack(tables: Collection[Table]) -> set[int]:
    """The ids of those with a stack at these tables. One that is lost counts until the reveal."""
    if not (cash := {table.pk: table for table in tables if table.is_cash}):
        return set()
    with read_snapshot():
        seats = Seat.objects.filter(table__in=cash).values_list("table", "player")
        owners = {cash[table_id].funding.player(pk): pk for table_id, pk in seats}
        held = {owners[name] for name, stack in read_accounts(owners).items() if stack.balance}
        dealt_in = log.dealt_into_unshown_hands(timezone.now()).filter(table__in=cash)
        return held | set(dealt_in.values_list("player", flat=True))


def _in_unfinished_rounds(player_id: int, night_id: int | None) -> Counter[int]:
    """By the table's id."""
    own = [
        chips_of(player_id, night_id),
        *(each.name for each in credits_of(player_id, night_id).values()),
    ]
    standing = _standing(player_id)
    moved = Transfer.objects.filter(round=OuterRef("pk"))
    shared = Round.objects.unfinished().filter(table__night=night_id, player=None)
    rows = shared.filter(Q(deadline__isnull=False) | Exists(standing)).values_list(
        "table",
        Subquery(standing.values("stake")),
        _total_of(moved.filter(source__in=own)),
        _total_of(moved.filter(target__in=own)),
    )
    held = Counter[int]()
    for table_id, stood, put_down, taken_back in rows:
        held[table_id] += int((stood or 0) + (put_down or 0) - (taken_back or 0))
    return held


def _standing(player_id: int) -> QuerySet[StandingStake]:
    return StandingStake.objects.filter(round=OuterRef("pk"), player=player_id)


def _total_of(transfers: QuerySet[Transfer]) -> Subquery:
    return Subquery(transfers.values("round").annotate(all=Sum("amount")).values("all"))
