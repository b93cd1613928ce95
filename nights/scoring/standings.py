"""A night's standings, from its guests' running totals. A result counts once it has been shown."""

import threading
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db.models import Count, QuerySet, Sum
from django.utils import timezone

from accounts.models import StaffAction
from core.db_snapshot import read_snapshot
from core.sql import Prepared
from games.models import NightGuest, Share
from nights.models import Night, Ticket

PODIUM_PLACES = 3

Who = TypeVar("Who")

_working_them_out = threading.Lock()
_ERASED = Prepared(
    lambda night: NightGuest.objects.filter(
        night=night, player__nickname__startswith="#"
    ).values_list("pk")
)
_HELD_BACK = Prepared(
    lambda night, now: (
        Share.objects.filter(night=night)
        .held_back(now)
        .values_list("pk", "player", "staked", "net")
    )
)


class Placing(NamedTuple):
    """One guest's line. It has no name but the nickname, so any page may have it."""

    place: int | None  # shared by those who tie, and None for one who never staked
    ticket_id: int
    player_id: int
    person: UUID
    nickname: str
    given: int
    net: int
    score: int  # what the night ranks by

    @property
    def chips(self) -> int:
        """Credit, stacks and stakes count as held."""
        return self.given + self.net


@dataclass(frozen=True)
class NightStandings:
    is_final: bool
    arrivals: list[Placing] = field(hash=False)  # in their order

    @cached_property
    def everyone(self) -> list[Placing]:
        """Best first, and then those without a place."""
        return sorted(self.arrivals, key=lambda each: (each.place is None, each.place or 0))

    @cached_property
    def placed(self) -> list[Placing]:
        return [each for each in self.everyone if each.place]

    @property
    def podium(self) -> dict[int, list[Placing]]:
        """By place. After two firsts there is no second."""
        by_place = groupby(self.placed, lambda each: each.place or 0)
        return {place: list(tied) for place, tied in by_place if place <= PODIUM_PLACES}

    @property
    def nicknames(self) -> dict[int, str]:
        """By player, as they were when the night ended."""
        return {each.player_id: each.nickname for each in self.arrivals}

    def is_shared(self, place: int | None) -> bool:
        return self._on_each_place[place] > 1

    @cached_property
    def _on_each_place(self) -> Counter[int | None]:
        return Counter(each.place for each in self.placed)

    def of(self, player_id: int | None) -> Placing | None:
        return self._by_player.get(player_id)

    @cached_property
    def _by_player(self) -> dict[int | None, Placing]:
        return {each.player_id: each for each in self.arrivals}


def standings_of(night: Night) -> NightStandings:
    """Worked out once for all who ask, until something can have changed them."""
    if night.is_over:
        shared, edition = _final, _final_edition(night)
    else:
        shared, edition = _running, _edition(night)
    with _working_them_out:
        return shared(night.pk, edition)


def _final_edition(night: Night) -> object:
    """Only erasing a guest changes them now, so tonight's top-ups cost a season's past nothing."""
    return night.door_code, night.ended_at, len(_ERASED.rows(night=night.pk))


def _edition(night: Night) -> object:
    """Changes with each arrival, result and reveal, and when staff give chips or change a name."""
    with read_snapshot():
        held_back = _HELD_BACK.rows(night=night.pk, now=timezone.now())
        return *_summary.rows(night=night.pk), frozenset(held_back), StaffAction.count()


def _work_out_edition(night_id: int, edition: object) -> NightStandings:
    return work_out(night_id)


_running = lru_cache(maxsize=2)(_work_out_edition)
_final = lru_cache(maxsize=64)(_work_out_edition)  # a season of weekly nights


def work_out(night_id: int) -> NightStandings:
    with read_snapshot():
        night = Night.with_id(night_id)
        assert night
        staked, won = Counter[int](), Counter[int]()
        for _pk, player_id, stake, net in _HELD_BACK.rows(night=night_id, now=timezone.now()):
            staked[player_id] += stake
            won[player_id] += net
        rows = _totals.rows(night=night_id)
    lines, scores, is_by_net = [], {}, night.rank_by == Night.RankBy.NET
    for ticket_id, player_id, person, final, nickname, given, all_staked, all_won in rows:
        net = all_won - won[player_id]
        score = net if is_by_net else given + net
        lines.append((ticket_id, player_id, person, final or nickname, given, net, score))
        if all_staked > staked[player_id]:
            scores[player_id] = score
    places = places_by(scores)
    arrivals = [Placing(places.get(line[1]), *line) for line in lines]
    return NightStandings(night.is_over, arrivals)


def places_by(scores: dict[Who, int]) -> dict[Who, int]:
    """Those who tie share the higher place.

    >>> places_by({"Ana": 5, "Pau": 9, "Eva": 9})
    {'Ana': 3, 'Pau': 1, 'Eva': 1}
    """
    first_with: dict[int, int] = {}
    for place, score in enumerate(sorted(scores.values(), reverse=True), 1):
        first_with.setdefault(score, place)
    return {who: first_with[score] for who, score in scores.items()}


@Prepared
def _summary(night: int) -> QuerySet[Night, Any]:
    sums = (Sum(f"guests__{name}") for name in ("given", "staked", "net"))
    settings = Night.objects.filter(pk=night).values_list("door_code", "stage", "rank_by")
    return settings.annotate(Count("guests"), *sums).order_by()


@Prepared
def _totals(night: int) -> QuerySet[Ticket, Any]:
    tickets = Ticket.objects.filter(night=night).arrived()
    return tickets.values_list(
        "pk", "guest__player", "person", "final_nickname", "guest__player__nickname",
        "guest__given", "guest__staked", "guest__net",
    )  # fmt: skip
