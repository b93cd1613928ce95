"""A player's chips over their visit, counting machine credit and stakes in play as theirs.

Counted so, chips change only at the cashier and when a result is shown. The fortune is added up
from those changes and never read from a balance, which would give a result away early.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery, Sum

from accounts.models import Player
from cashier.models import Transfer, chips_of
from core.sql import Prepared
from games.history.rounds import revealed_shares
from games.models import NightGuest, Share

ROUND = "round"
OPENING = "opening"
AT_THE_CASHIER = (Transfer.Kind.PURCHASE, Transfer.Kind.CASH_OUT, Transfer.Kind.CORRECTION)
AT_THE_DESK = (Transfer.Kind.TOP_UP, Transfer.Kind.TOP_UP_UNDONE)


class FortuneChange(NamedTuple):
    place: int  # in the ledger, whose order holds even if the clock was changed
    at: datetime
    cause: str  # `ROUND`, or a transfer's kind
    amount: int


class Moment(NamedTuple):
    at: datetime
    cause: str
    change: int
    chips: int  # after it


@dataclass(frozen=True)
class Fortune:
    moments: list[Moment]  # oldest first, from the visit's opening

    @property
    def first(self) -> Moment:
        return self.moments[0]

    @property
    def last(self) -> Moment:
        return self.moments[-1]

    @property
    def highest(self) -> Moment:
        return max(self.moments, key=attrgetter("chips"))

    @property
    def lowest(self) -> Moment:
        return min(self.moments, key=attrgetter("chips"))

    @property
    def rounds(self) -> int:
        return len(self._changes(ROUND))

    @property
    def net(self) -> int:
        return sum(self._changes(ROUND))

    @property
    def bought(self) -> int:
        return sum(self._changes(Transfer.Kind.PURCHASE))

    @property
    def cashed_out(self) -> int:
        return -sum(self._changes(Transfer.Kind.CASH_OUT))

    def _changes(self, cause: str) -> list[int]:
        return [moment.change for moment in self.moments if moment.cause == cause]


def fortune_of(player: Player, now: datetime) -> Fortune:
    began = player.visit_counted_from or player.visit_started_at
    dealings = list(_dealings(chips_of(player.pk), AT_THE_CASHIER))
    chips = sum(int(net) for (net,) in _net_before.rows(player=player.pk, now=now, began=began))
    chips += sum(change.amount for change in dealings if change.at < began)
    changes = [change for change in dealings if change.at >= began]
    opening = Moment(player.visit_started_at, OPENING, 0, chips)
    return _added_up(opening, changes + _results(player.pk, None, now, began))


def fortune_at_night(guest: NightGuest, arrived_at: datetime, now: datetime) -> Fortune:
    """In that night's chips, from those that the guest was given at the door."""
    chips = chips_of(guest.player_id, guest.night_id)
    at_the_door = sum(change.amount for change in _dealings(chips, [Transfer.Kind.STARTING_CHIPS]))
    results = _results(guest.player_id, guest.night_id, now)
    opening = Moment(arrived_at, OPENING, 0, at_the_door)
    return _added_up(opening, [*_dealings(chips, AT_THE_DESK), *results])


def _added_up(opening: Moment, changes: list[FortuneChange]) -> Fortune:
    moments = [opening]
    for _place, at, cause, amount in sorted(changes):
        moments.append(Moment(at, cause, amount, moments[-1].chips + amount))
    return Fortune(moments)


def _results(
    player_id: int, night_id: int | None, now: datetime, since: datetime | None = None
) -> list[FortuneChange]:
    rounds = _rounds.rows(player=player_id, night=night_id, now=now, since=since)
    return [FortuneChange(place, at, ROUND, net) for place, at, net in rounds]


def _dealings(chips: str, kinds: Collection[str]) -> Iterator[FortuneChange]:
    for pk, at, kind, amount, target in _transfers.rows(chips=chips, kinds=kinds):
        yield FortuneChange(pk, at, kind, amount if target == chips else -amount)


@Prepared
def _rounds(
    player: int, night: int | None, now: datetime, since: datetime | None
) -> QuerySet[Share, Any]:
    shares = revealed_shares(player, now, night)
    shares = shares.filter(reveal_at__gte=since) if since else shares
    last = Transfer.objects.filter(round=OuterRef("round")).order_by("-pk").values("pk")[:1]
    return shares.values_list(Subquery(last), "reveal_at", "net")


@Prepared
def _net_before(player: int, now: datetime, began: datetime) -> QuerySet[Share, Any]:
    earlier = revealed_shares(player, now).filter(reveal_at__lt=began)
    return earlier.values("player").annotate(all=Sum("net")).values_list("all")


@Prepared
def _transfers(chips: str, kinds: Collection[str]) -> QuerySet[Transfer, Any]:
    own = Transfer.objects.filter(Q(source=chips) | Q(target=chips), kind__in=kinds)
    return own.order_by("pk").values_list("pk", "at", "kind", "amount", "target")
