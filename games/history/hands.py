"""A player's own hands of hold'em, as files that poker software reads."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

import tomli_w
from django.utils import timezone

from games import log
from games.discretion import discreetly
from games.engine.game import Guest, Json
from games.engine.remembering import Inheritance
from games.history.rounds import revealed_shares
from games.holdem import phh
from games.holdem.game import Holdem
from games.holdem.hand import PokerHand
from games.models import Move, Round

FILE_HANDS = 500


class HandsPage(NamedTuple):
    rounds: list[Round]  # oldest first
    older: int | None  # the `before` of the next file


def hands_of(
    player_id: int, now: datetime, before: int | None = None, night_id: int | None = None
) -> HandsPage:
    """The latest, or those before a share, as the history's pages go. A void has no shares."""
    shares = revealed_shares(player_id, now, night_id).filter(round__table__game=Holdem.name)
    if before:
        shares = shares.filter(pk__lt=before)
    latest = shares.order_by("-pk").select_related("round__table").defer("round__record")
    found = list(latest[: FILE_HANDS + 1])
    rounds = [share.round for share in reversed(found[:FILE_HANDS])]
    return HandsPage(rounds, found[-2].pk if len(found) > FILE_HANDS else None)


def as_phh(row: Round, player_id: int) -> str:
    return tomli_w.dumps(next(_written([row], player_id)))


def as_phhs(rounds: Sequence[Round], player_id: int) -> str:
    hands = enumerate(_written(rounds, player_id), 1)
    return tomli_w.dumps({str(number): hand for number, hand in hands})


def _written(rounds: Sequence[Round], player_id: int) -> Iterator[Json]:
    """Their moves come in one query."""
    moves = defaultdict(list)
    logged = Move.objects.filter(round__in=rounds).order_by("step")
    columns = ("round", "player", "player__nickname", "body")
    for round_id, pk, nickname, body in logged.values_list(*columns):
        moves[round_id].append((Guest(pk, nickname), body))
    for row in rounds:
        with discreetly(row.table):
            state = log.empty(row.table, row).inheriting(Inheritance(row.memory or {}, {}))
            for guest, body in moves[row.id]:
                state, _step = log.after(state, guest, body)
            fields = _fields(state.state, player_id)
        yield fields | _occasion(row)


def _fields(hand: PokerHand, player_id: int) -> Json:
    viewer = next(each.guest for each in hand.entrants if each.guest.id == player_id)
    return phh.fields_of(hand, viewer)


def _occasion(row: Round) -> Json:
    opened = timezone.localtime(row.opened_at)
    return {
        "table": str(row.table.title),
        "hand": row.number,
        "year": opened.year,
        "month": opened.month,
        "day": opened.day,
        "time": opened.time().replace(microsecond=0),
        "time_zone": timezone.get_current_timezone_name(),
        "_round": row.id,
    }
