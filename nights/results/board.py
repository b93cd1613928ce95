"""A night's standings and raffle as its pages show them. One board serves every viewer."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple, Self

from django.core.paginator import Page, Paginator
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from cashier.templatetags.amounts import amount, signed
from core.crowd import Shared
from games.engine.game import Json
from games.live.protocol.parts import ResultsPart
from games.luck import TableLuck, luck_at_night
from nights.models import Night, Raffle
from nights.scoring.raffle import raffle_of, revealed_wins
from nights.scoring.standings import NightStandings, Placing, standings_of

LINES_ON_A_PAGE = 100
# With more who tie, or a longer word in a nickname, the podium's steps lie one under another.
MOST_ON_A_STEP, LONGEST_ON_A_STEP = 3, 10
DRAWN = "drawn"  # the stage after `over`, once the raffle has its record


class PodiumStep(NamedTuple):
    place: int
    guests: list[Placing]
    prize: str


@dataclass(frozen=True)
class ResultsBoard:
    """Equal to another that would show the same. Sockets draw it, so it must need no query."""

    night: Night
    settings: Json  # of the night and the raffle, whose rows are equal by their ids alone
    standings: NightStandings
    raffle: Raffle | None
    raffle_winners: list[Placing]  # those who have been revealed
    luck: list[TableLuck]
    _html: dict[tuple[object, ...], str] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, night: Night) -> Self:
        raffle = raffle_of(night)
        settings = {each.name: each.value_from_object(night) for each in Night._meta.local_fields}
        settings |= {"stage": night.stage}
        if raffle:
            settings |= {"is_all_revealed": raffle.is_all_revealed}
        winners = [each.winner for each in revealed_wins(raffle)] if raffle else []
        luck = luck_at_night(night.pk, timezone.now())
        return cls(night, settings, standings_of(night), raffle, winners, luck)

    @property
    def stage(self) -> str:
        return DRAWN if self.raffle and self.raffle.is_all_revealed else self.night.stage

    @property
    def podium(self) -> list[PodiumStep]:
        steps = self.standings.podium.items() if self.night.is_over else ()
        return [PodiumStep(place, guests, self.prize_for(place)) for place, guests in steps]

    @property
    def is_podium_crowded(self) -> bool:
        words = (
            word for step in self.podium for each in step.guests for word in each.nickname.split()
        )
        is_too_wide = any(len(word) > LONGEST_ON_A_STEP for word in words)
        return is_too_wide or any(len(step.guests) > MOST_ON_A_STEP for step in self.podium)

    @cached_property
    def raffle_prizes(self) -> list[tuple[str, Placing | None]]:
        """Each with its winner, if that has been revealed."""
        return list(zip_longest(self.night.raffle_prizes, self.raffle_winners))

    def prize_for(self, place: int | None) -> str:
        """Nobody has one before the end."""
        if not (self.night.is_over and (prize := self.night.prize_at(place))):
            return ""
        words = _("%(prize)s (shared)") if self.standings.is_shared(place) else "%(prize)s"
        return words % {"prize": prize}

    def raffle_prize_for(self, guest: Placing) -> str:
        won = (prize for prize, by in self.raffle_prizes if by and by.ticket_id == guest.ticket_id)
        return next(won, "")

    def page(self, number: int | str | None) -> Page[Placing]:
        return Paginator(self.standings.placed, LINES_ON_A_PAGE).get_page(number)

    def seen_by(self, player_id: int | None, part: int | str | None = None) -> ResultsPart:
        """In the active language, with that page of the standings if one is asked for."""
        page = None if part is None else self.page(part)
        guest = self.standings.of(player_id)
        return {
            "stage": self.stage,
            "heading": self._heading(),
            "html": self._drawn("_standings", page.number, lambda: self._list(page))
            if page is not None
            else "",
            "raffle": self._drawn("_winners", None, dict) if self.raffle else "",
            "own": self._own_words(guest) if guest else "",
            "line": page.index(guest) if page and guest and guest in page.object_list else None,
        }

    def _heading(self) -> str:
        if self.night.is_planned:
            return _("Not open yet")
        return _("Final standings") if self.night.is_over else _("The standings so far")

    def _drawn(self, name: str, part: int | None, context: Callable[[], Json]) -> str:
        if (key := (name, part, get_language())) not in self._html:
            about = {"board": self, "night": self.night, **context()}
            self._html[key] = render_to_string(f"nights/results/{name}.html", about)
        return self._html[key]

    def _list(self, page: Page[Placing]) -> Json:
        return {
            "page": page,
            "lines": [(each, self.prize_for(each.place)) for each in page],
            "unplaced": len(self.standings.arrivals) - len(self.standings.placed),
        }

    def _own_words(self, guest: Placing) -> str:
        facts = {
            "place": guest.place,
            "guests": len(self.standings.placed),
            "chips": amount(guest.chips),
            "net": signed(guest.net),
            "prize": self.raffle_prize_for(guest),
        }
        if guest.place:
            words = _("Your place is %(place)s of %(guests)s, with %(chips)s in chips (%(net)s).")
        elif self.night.is_over:
            words = _("You played no round, so you have no place.")
        else:
            words = _("You have %(chips)s in chips. Your first result gives you a place.")
        if facts["prize"]:
            words += " " + _("You won in the raffle: %(prize)s.")
        return words % facts


board_of = Shared(ResultsBoard.of, key=attrgetter("pk", "stage"))
