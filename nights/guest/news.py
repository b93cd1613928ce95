"""What guests' phones are told of their night. One reading serves all its guests."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.utils import timezone

from core.money import format_amount
from games.at_stake import playing_from_a_stack
from games.live.protocol.messages import BulletinMessage, milliseconds
from games.live.protocol.parts import GuestPart, OwnWinPart
from games.models import Table
from games.views import described
from nights.bulletin import Bulletin, Stage
from nights.guest.stubs import Stub
from nights.models import Night, ReplacedCode
from nights.scoring.ceremony import is_honoured, podium_shown_at
from nights.scoring.raffle import RaffleWin, raffle_of, revealed_wins
from nights.scoring.standings import NightStandings, Placing, standings_of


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

    @classmethod
    def of(cls, night: Night) -> Self:
        raffle = raffle_of(night) if night.is_over else None
        replaced = ReplacedCode.objects.filter(ticket__night=night)
        tables = night.tables.filter(is_open=True).select_related("round")
        in_use = [] if night.is_over else list(tables)
        return cls(
            night,
            Bulletin.current(),
            standings_of(night),
            _smallest_stake(in_use),
            playing_from_a_stack(in_use),
            Counter(replaced.values_list("ticket", flat=True)),
            revealed_wins(raffle) if raffle else [],
            timezone.now(),
        )

    @classmethod
    def current(cls, night_id: int) -> Self | Bulletin:
        """Or just the house's bulletin, if the night is no more."""
        night = Night.objects.filter(pk=night_id).first()
        return cls.of(night) if night else Bulletin.current()

    @property
    def bulletin(self) -> Bulletin:
        """The host's announcement is for everyone, but the stage is the night's own."""
        return self.house._replace(stage=Stage(self.night.stage))

    def about(self, player_id: int) -> GuestPart | None:
        """Only shown results count in it, so it gives none away."""
        if not (own := self.standings.of(player_id)):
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


def message_from(news: NightNews | Bulletin, stub: Stub | None) -> BulletinMessage:
    if isinstance(news, Bulletin):
        return news.message()
    return news.message_for(stub) if stub else news.house.message()


def stamped(message: BulletinMessage) -> BulletinMessage:
    """A guest's page counts down by the server's clock."""
    return {**message, "now": milliseconds(timezone.now())} if "guest" in message else message


def _smallest_stake(tables: list[Table]) -> int:
    terms = (described(table)["settings"] for table in tables)
    least = (
        vars(each).get(name) for each in terms for name in ("min_stake", "price", "min_buy_in")
    )
    return min(filter(None, least), default=0)
