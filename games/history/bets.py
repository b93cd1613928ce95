"""A row for each bet that has been decided and shown, for a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from core.csv_writing import Cell, csv_lines
from core.money import as_decimal
from games import log
from games.catalog import GAMES
from games.engine.game import DecidedBet
from games.models import Round, Share, ShareQuerySet, Table

HEADER = (
    "time", "table", "game", "round", "player", "bet", "stake", "outcome", "net", "expected_net",
)  # fmt: skip
_SHARES_AT_ONCE = 100  # their rounds are in memory together, and a busy round's record is large

Settled = tuple[DecidedBet, Decimal]  # with its net


class _Part(NamedTuple):
    id: int
    round_id: str
    player_id: int
    nickname: str
    staked: int
    net: int


def bets_csv(shares: ShareQuerySet, nicknames: Mapping[int, str] | None = None) -> Iterator[str]:
    """Those that had been shown by now, oldest first. `nicknames` outrank the players' own."""
    newest = Share.objects.order_by("pk").values_list("pk", flat=True).last() or 0
    shown = shares.filter(pk__lte=newest).revealed(timezone.now())
    return csv_lines(HEADER, _rows(shown, nicknames or {}))


def _rows(shares: QuerySet[Share], nicknames: Mapping[int, str]) -> Iterator[list[Cell]]:
    tables, last, bets = Table.objects.in_bulk(), None, dict[int, list[Settled]]()
    for row, parts in _by_round(shares):
        table = tables[row.table_id]
        if row.id != last:  # a busy round spans several queries
            last, bets = row.id, _bets_in(table, row, parts[0])
        assert row.finished_at
        time = timezone.localtime(row.finished_at).replace(microsecond=0)
        for part in parts:
            player = nicknames.get(part.player_id, part.nickname)
            for (spot, stake, outcome, worth), net in bets.get(part.player_id) or _whole(part):
                figures = (as_decimal(stake), outcome, net, _to_four_places(worth))
                yield [time, table.slug, table.game, row.id, player, spot, *figures]


def _by_round(shares: QuerySet[Share]) -> Iterator[tuple[Round, list[_Part]]]:
    """Each query is over at once, so a slow download keeps no transaction or cursor open."""
    columns = ("pk", "round", "player", "player__nickname", "staked", "net")
    in_order, after = shares.order_by("pk").values_list(*columns), 0
    while some := [_Part(*each) for each in in_order.filter(pk__gt=after)[:_SHARES_AT_ONCE]]:
        rounds = Round.objects.in_bulk({part.round_id for part in some})
        for round_id, parts in groupby(some, attrgetter("round_id")):
            yield rounds[round_id], list(parts)
        after = some[-1].id


def _bets_in(table: Table, row: Round, first: _Part) -> dict[int, list[Settled]]:
    """By player. A record names nobody, so only the log tells several players' bets apart."""
    game = GAMES.get(table.game)
    if not (game and row.record and (decided := game.decided_bets(row.record))):
        return {}
    owners: Sequence[int] = [first.player_id] * len(decided)
    if first.staked != row.staked:
        guests = game.owners_of_stakes(log.state_of(table, row).state) or ()
        owners = [guest.id for guest in guests]
    bets = defaultdict(list)
    for owner, bet, net in zip(owners, decided, row.record["net"], strict=True):
        if bet:
            bets[owner].append((bet, Decimal(net)))
    return bets


def _whole(part: _Part) -> list[Settled]:
    """A player's part as one bet, as at poker. Whoever folded with nothing in has made none."""
    bet = DecidedBet(spot="", stake=part.staked, outcome="", worth=None)
    return [(bet, as_decimal(part.net))] if part.staked or part.net else []


def _to_four_places(hundredths: float | None) -> Decimal | None:
    return None if hundredths is None else Decimal(round(hundredths * 100)).scaleb(-4)
