"""What guests' phones are told of their night. One reading serves all its guests."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime
from operator import attrgetter
from typing import Self

from django.utils import timezone

from core.crowd import Shared
from core.money import format_amount
from core.sql import Prepared
from games.at_stake import playing_from_a_stack
from games.live.protocol.messages import BulletinMessage, milliseconds
from games.live.protocol.parts import GuestPart, OwnWinPart
from games.models import Table
from games.views import described
from nights.bulletin import Bulletin, Stage
from nights.guest.stubs import Stub
from nights.models import Night, ReplacedCode, Ticket
from nights.scoring.ceremony import is_honoured, podium_shown_at
from nights.scoring.raffle import RaffleWin, raffle_of, revealed_wins
from nights.scoring.standings import NightStandings, Placing, standings_of

_REPLACED = Prepared(
    lambda night: ReplacedCode.objects.filter(ticket__night=night).values_list("ticket")
)


@dataclass(frozen=True)
class NightNews:
    night: Night
    house: Bulletin
    standings: NightStandings
    smallest_stake: int
    with_a_stack: set[int]  # who play on with however little
    replacements: Counter[int]  # by ticket
    raffle_wins: list[RaffleWin]
    read_at: datetime
    own: Placing | None = None  # for one guest's page: their line, if the standings are behind

    @classmethod
    def of(cls, night: Night) -> Self:
        raffle = raffle_of(night) if night.is_over else None
        in_use = [] if night.is_over else night.open_tables()
        return cls(
            night,
            Bulletin.current(),
            standings_of(night),
            _smallest_stake(in_use),
            playing_from_a_stack(in_use),
            Counter(ticket for (ticket,) in _REPLACED.rows(night=night.pk)),
            revealed_wins(raffle) if raffle else [],
            timezone.now(),
        )

    @classmethod
    def current(cls, night_id: int) -> "NightNews | Bulletin":
        """Or just the house's bulletin, if the night is no more."""
        return news_of.afresh(night) if (night := Night.with_id(night_id)) else Bulletin.current()

    def knowing(self, ticket: Ticket) -> Self:
        """Shared news may be from before its guest came, or had their latest top-up."""
        guest = ticket.guest
        assert guest
        own = self.standings.of(guest.player_id) or Placing(
            None, ticket.pk, guest.player_id, ticket.person, ticket.nickname, 0, 0, 0
        )
        return (
            self if own.given == guest.given else replace(self, own=own._replace(given=guest.given))
        )

    def placing_of(self, player_id: int) -> Placing | None:
        return self.own or self.standings.of(player_id)

    @property
    def bulletin(self) -> Bulletin:
        """The host's announcement is for everyone, but the stage is the night's own."""
        return self.house._replace(stage=Stage(self.night.stage))

    def about(self, player_id: int) -> GuestPart | None:
        """Only shown results count in it, so it gives none away."""
        if not (own := self.placing_of(player_id)):
            return None
        night, place = self.night, self._place_of(own)
        return {
            "night": night.slug,
            "stage": night.stage,
            "house_stage": self.house.stage,
            "ends_at": milliseconds(night.ends_at) if night.ends_at else None,
            "place": place,
            "placed": len(self.standings.placed),
            "given": format_amount(own.given),
            "run_out": own.chips < self.smallest_stake and player_id not in self.with_a_stack,
            "replaced": self.replacements[own.ticket_id],
            "wins": [*self._podium(place), *self._raffle(own)],
        }

    def message_for(self, stub: Stub) -> BulletinMessage:
        if not (guest := self.about(stub.player_id)):
            return self.house.message()
        is_back_in_the_house = self.night.is_over and not stub.came_by_ticket
        return {**(self.house if is_back_in_the_house else self.bulletin).message(), "guest": guest}

    def _place_of(self, own: Placing) -> int | None:
        """A final one waits for its moment in the show."""
        is_final = own.place and self.night.is_over
        is_early = is_final and self.read_at < podium_shown_at(self.night, own.place or 0)
        return None if is_early else own.place

    def _podium(self, place: int | None) -> list[OwnWinPart]:
        if self.night.is_over and place and is_honoured(self.night, place):
            prize, is_shared = self.night.prize_at(place), self.standings.is_shared(place)
            return [{"place": place, "prize": prize, "shared": is_shared}]
        return []

    def _raffle(self, own: Placing) -> list[OwnWinPart]:
        won = (each for each in self.raffle_wins if each.winner.ticket_id == own.ticket_id)
        return [{"place": None, "prize": each.prize, "shared": False} for each in won]


news_of = Shared(NightNews.of, key=attrgetter("pk", "stage", "ends_at"))


def message_from(news: NightNews | Bulletin, stub: Stub | None) -> BulletinMessage:
    if isinstance(news, Bulletin):
        return news.message()
    return news.message_for(stub) if stub else news.house.message()


def is_only_a_new_place(before: BulletinMessage | None, after: BulletinMessage) -> bool:
    """Of a guest who had one, during play."""
    old, new = before.get("guest") if before else None, after.get("guest")
    if not (old and new and old["place"]) or new["stage"] == Night.Stage.OVER:
        return False
    return before == {**after, "guest": {**new, "place": old["place"], "placed": old["placed"]}}


def stamped(message: BulletinMessage) -> BulletinMessage:
    """A guest's page counts down by the server's clock."""
    return {**message, "now": milliseconds(timezone.now())} if "guest" in message else message


def _smallest_stake(tables: list[Table]) -> int:
    terms = (described(table)["settings"] for table in tables)
    least = (
        vars(each).get(name) for each in terms for name in ("min_stake", "price", "min_buy_in")
    )
    return min(filter(None, least), default=0)
