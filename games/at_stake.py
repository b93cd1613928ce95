"""A player's chips on the tables, as pages may show them: at stake until a result's reveal."""

from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from cashier.ledger import credits_of, read_accounts
from cashier.models import Transfer, chips_of
from core.db_snapshot import read_snapshot
from core.sql import Prepared
from games import log
from games.balance import paid_for, unrevealed_shares
from games.models import Move, Round, Seat, StandingStake, Table

_SEATED = Prepared(
    lambda tables: Seat.objects.filter(table__in=tables).values_list("table", "player")
)
_DEALT_IN = Prepared(log.dealt_into_unshown_hands)


class AtStake(NamedTuple):
    table: Table
    amount: int


def at_stake_for(player_id: int, night_id: int | None = None) -> list[AtStake]:
    """At that night's tables, or else at the house's. A machine plays on credit, so is left out."""
    with read_snapshot():  # or a round that settled meanwhile would count twice
        held = _in_unfinished_rounds(player_id, night_id)
        for share in unrevealed_shares.objects(
            player=player_id, night=night_id, now=timezone.now()
        ):
            if share.round.player_id is None:
                held[share.round.table_id] += paid_for(share) - share.net  # what it took down
    return [AtStake(table, held[table.pk]) for table in Table.with_ids(list(+held))]


def awaits_a_result(player_id: int) -> bool:
    """At any table. It errs towards yes, since it counts a bet that was taken back."""
    return bool(_awaited.rows(player=player_id))


def playing_from_a_stack(tables: Collection[Table]) -> set[int]:
    """The ids of those with a stack at these tables. One that is lost counts until the reveal."""
    if not (cash := {table.pk: table for table in tables if table.is_cash}):
        return set()
    with read_snapshot():
        owners = {cash[at].funding.player(pk): pk for at, pk in _SEATED.rows(tables=list(cash))}
        held = {owners[name] for name, stack in read_accounts(owners).items() if stack.balance}
        return held | {pk for _at, pk in _DEALT_IN.rows(table_ids=list(cash), now=timezone.now())}


def _in_unfinished_rounds(player_id: int, night_id: int | None) -> Counter[int]:
    """By the table's id."""
    own = [
        chips_of(player_id, night_id),
        *(each.name for each in credits_of(player_id, night_id).values()),
    ]
    held, rows = Counter[int](), _stakes_of.rows(player=player_id, night=night_id, accounts=own)
    for table_id, stood, put_down, taken_back in rows:
        held[table_id] += int((stood or 0) + (put_down or 0) - (taken_back or 0))
    return held


@Prepared
def _stakes_of(player: int, night: int | None, accounts: list[str]) -> QuerySet[Round, Any]:
    standing, moved = _standing(player), Transfer.objects.filter(round=OuterRef("pk"))
    # With `player=None`, SQLite would read every round that was ever shared.
    shared = Round.objects.unfinished().filter(table__night=night).exclude(player__isnull=False)
    return shared.filter(Q(deadline__isnull=False) | Exists(standing)).values_list(
        "table",
        Subquery(standing.values("stake")),
        _total_of(moved.filter(source__in=accounts)),
        _total_of(moved.filter(target__in=accounts)),
    )


@Prepared
def _awaited(player: int) -> QuerySet[Round, Any]:
    moved = Exists(Move.objects.filter(round=OuterRef("pk"), player=player))
    return Round.objects.in_play().filter(moved | Exists(_standing(player))).values_list("pk")[:1]


def _standing(player_id: int) -> QuerySet[StandingStake]:
    return StandingStake.objects.filter(round=OuterRef("pk"), player=player_id)


def _total_of(transfers: QuerySet[Transfer]) -> Subquery:
    return Subquery(transfers.values("round").annotate(all=Sum("amount")).values("all"))
