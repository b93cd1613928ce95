"""Each player's latest finished round at a table, for a page that may have missed its end.

It is read from the books and the log: so it outlasts a restart, costs the same few
queries for any number of players, and works at a table whose game has failed.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from itertools import starmap
from typing import NamedTuple, cast

from django.db.models import OuterRef, Subquery

from accounts.models import Player
from cashier.models import Transfer
from core.money import format_amount
from core.sql import Prepared, placeholder
from games import log
from games.engine.commands import Play, Wager, Withdrawal
from games.engine.game import Json
from games.live.dealing.books import settlement_key
from games.live.protocol import payloads
from games.live.protocol.messages import milliseconds
from games.live.protocol.parts import BetPart, GameOwnView, LastRoundPart, LookBackPart
from games.live.writer.own_parts import own_views
from games.models import Move, Round, Share, Table


class Ending(NamedTuple):
    number: int
    reveal_at: datetime
    round: str
    player_id: int
    staked: int
    net: int = 0
    timed_out: bool | None = None
    headline: Json | None = None
    void_reason: str = ""


def last_rounds(
    table: Table, player_ids: Collection[int], now: datetime, on_show: Collection[str]
) -> dict[int, LastRoundPart]:
    """By player, for those who have had a stake in a round here that is revealed by `now`."""
    rows = _SETTLED.rows(
        table=table.pk,
        players=player_ids,
        now=now,
        on_show=on_show or [""],  # an empty list would match nothing at all
    )
    endings = [*starmap(Ending, rows), *_voided(table, player_ids)]
    endings.sort(key=lambda each: each.number)
    latest = {ending.player_id: ending for ending in endings}
    moves = _own_moves(latest)
    settled = {pk: ending.round for pk, ending in latest.items() if not ending.void_reason}
    own: dict[int, LookBackPart] = defaultdict(LookBackPart)
    for player_id, view in own_views(table, {} if table.fault else settled, moves).items():
        own[player_id] = {"own": cast(GameOwnView, view)}
    return {
        player_id: {
            **payloads.headline(ending.headline),
            "round": ending.round,
            "reveal_at": milliseconds(ending.reveal_at),
            "staked": format_amount(ending.staked),
            "net": format_amount(ending.net),
            "bets": _bets_that_stood(table, moves[player_id]),
            "timed_out": bool(ending.timed_out),
            "void": bool(ending.void_reason),
            "reason": ending.void_reason or None,
            **own[player_id],
        }
        for player_id, ending in latest.items()
    }


def _latest_shares() -> Subquery:
    own = Share.objects.filter(player=OuterRef("pk"), round__table=placeholder("table"))
    revealed = own.revealed(placeholder("now")).exclude(round__in=placeholder("on_show"))
    latest = Subquery(revealed.order_by("-pk").values("pk")[:1])
    return Subquery(Player.objects.filter(pk__in=placeholder("players")).values_list(latest))


_SETTLED = Prepared(
    lambda: Share.objects.filter(pk__in=_latest_shares()).values_list(
        "round__number", "reveal_at", "round", "player",
        "staked", "net", "timed_out", "round__headline",
    )
)  # fmt: skip
_VOIDED = Prepared(
    lambda: (
        Round.objects.voided_with_stakes()
        .filter(table=placeholder("table"))
        .values_list("id", "number", "finished_at", "void_reason")
    )
)
_REFUNDS = Prepared(
    lambda: Transfer.objects.filter(round__in=placeholder("rounds")).values_list("key", "amount")
)
_MOVES = Prepared(
    lambda: (
        Move.objects.filter(round__in=placeholder("rounds"), player__in=placeholder("players"))
        .order_by("step")
        .values_list("round", "player", "body")
    )
)


def _voided(table: Table, player_ids: Collection[int]) -> Iterator[Ending]:
    """A void has no shares, but the ledger knows what went back to whom."""
    voids = _VOIDED.rows(table=table.pk)
    refunds = dict(_REFUNDS.rows(rounds=[round_id for round_id, *_ in voids]))
    for round_id, number, finished_at, reason in voids:
        for player_id in player_ids:
            if staked := refunds.get(settlement_key(round_id, player_id)):
                yield Ending(number, finished_at, round_id, player_id, staked, void_reason=reason)


def _own_moves(latest: Mapping[int, Ending]) -> dict[int, list[Json]]:
    moves: dict[int, list[Json]] = {player_id: [] for player_id in latest}
    rounds = {ending.round for ending in latest.values()}
    for round_id, player_id, body in _MOVES.rows(rounds=rounds, players=list(latest)):
        if round_id == latest[player_id].round:
            moves[player_id].append(body)
    return moves


def _bets_that_stood(table: Table, moves: list[Json]) -> list[BetPart]:
    """That round's wagers that were not withdrawn, as they were sent."""
    bets: list[Json] = []
    for body in moves:
        kind = table.rules.commands.get(body["type"], Play)
        if body["type"] == log.RELEASED:
            bets = []
        elif issubclass(kind, Withdrawal):
            withdrawal = kind.read(body)
            bets = [bet for bet in bets if not withdrawal.names(bet["id"], bet.get("spot"))]
        elif issubclass(kind, Wager):
            own = {name: body[name] for name in body.keys() - Wager.model_fields}
            bets += [{"id": body["id"], **bet} for bet in own.get("bets", [own]) if bet]
    return cast(list[BetPart], bets)
