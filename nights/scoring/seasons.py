"""A season's table: the points of its nights, the running one included, added up by person."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from nights.models import Night
from nights.scoring.standings import NightStandings, places_by, standings_of


class SeasonLine(NamedTuple):
    place: int  # shared by those who tie
    person: UUID
    nickname: str  # their latest, which another guest may have had too
    points: int
    by_night: list[int | None]  # None where they did not come


@dataclass(frozen=True)
class Season:
    nights: list[Night]  # those that have opened, in that order
    lines: list[SeasonLine]  # best first

    def of(self, person: UUID | None) -> SeasonLine | None:
        return next((each for each in self.lines if each.person == person), None)


def season_of(nights: Iterable[Night]) -> Season:
    opened = sorted((each for each in nights if each.opened_at), key=attrgetter("opened_at", "pk"))
    return Season(opened, _shared(tuple(standings_of(each) for each in opened)))


def points_of(standings: NightStandings) -> dict[UUID, int]:
    """One for coming, and one for each guest placed below. One without a place is below nobody."""
    places = [each.place or 0 for each in standings.placed]
    # From the last up, so that someone who came in twice counts once, by their better place.
    return {
        each.person: 1 + (len(places) - bisect_right(places, each.place) if each.place else 0)
        for each in reversed(standings.everyone)
    }


def add_up(nights: Sequence[NightStandings]) -> list[SeasonLine]:
    """Those who tie stand in the order in which they first came."""
    nicknames = {each.person: each.nickname for night in nights for each in night.arrivals}
    by_night: dict[UUID, list[int | None]] = defaultdict(lambda: [None] * len(nights))
    for number, night in enumerate(nights):
        for person, points in points_of(night).items():
            by_night[person][number] = points
    totals = {person: sum(filter(None, by_night[person])) for person in nicknames}
    lines = [
        SeasonLine(place, person, nicknames[person], totals[person], by_night[person])
        for person, place in places_by(totals).items()
    ]
    return sorted(lines, key=attrgetter("place"))


_shared = lru_cache(maxsize=4)(add_up)
