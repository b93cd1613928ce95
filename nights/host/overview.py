"""What the host's page shows. Each stage asks only for what it needs."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Count, Q, Sum
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from accounts.backoffice.matters import Matter
from accounts.models import Presence
from games.live.protocol.messages import milliseconds
from games.models import Round, Table
from nights import course
from nights.host.ends import end_in_words
from nights.host.links import NightLinks
from nights.host.matters import matters_of
from nights.host.next_step import NextStep, next_step
from nights.models import Hosting, Night, NightProjector, Raffle, Ticket
from nights.network.addresses import PhoneLink, phone_link
from nights.printing.addresses import outdated_addresses
from nights.scoring import donations, raffle
from nights.scoring.ceremony import is_honoured
from nights.scoring.standings import Placing, standings_of

LEADERS_SHOWN = 5
ENTRIES_SHOWN = 8
TRIAL_TICKETS_SHOWN = 6
NUDGES = (-15, -5, 5, 15)
LENGTHS = (15, 30, 60, 120)


class Scannable(NamedTuple):
    path: str
    url: str
    code: SafeString


class WaitedFor(NamedTuple):
    table: Table
    voiding: str  # where to void its rounds, if it is halted


class PrizeWinner(NamedTuple):
    guest: Placing
    name: str
    prize: str


@dataclass(frozen=True)
class NightOverview:
    request: HttpRequest
    night: Night

    @cached_property
    def links(self) -> NightLinks:
        return NightLinks(self.night)

    @cached_property
    def next(self) -> NextStep:
        return next_step(self.request, self.night)

    @cached_property
    def matters(self) -> list[Matter]:
        return list(matters_of(self.request, self.night))

    @cached_property
    def outdated(self) -> list[str]:
        return outdated_addresses(self.request, self.night)

    @property
    def stages(self) -> list[tuple[str, object]]:
        return list(Night.Stage.choices)

    @property
    def now(self) -> int:
        return milliseconds(timezone.now())

    @property
    def ends_at(self) -> int | None:
        return milliseconds(self.night.ends_at) if self.night.ends_at else None

    @property
    def end(self) -> str:
        return end_in_words(self.night.ends_at) if self.night.ends_at else ""

    @property
    def nudges(self) -> tuple[int, ...]:
        return NUDGES if self.night.ends_at else LENGTHS

    @cached_property
    def hosting(self) -> Hosting:
        return Hosting.current()

    @cached_property
    def door(self) -> dict[str, int]:
        counts: dict[str, int] = self.night.tickets.aggregate(
            tickets=Count("pk"),
            arrived=Count("guest"),
            inside=Count("pk", filter=Q(guest__player__presence=Presence.INSIDE)),
            in_line=Count("pk", filter=Q(guest__player__presence=Presence.WAITING)),
            given=Sum("guest__given", default=0),
        )
        return counts

    @cached_property
    def volunteers(self) -> int:
        return self.night.volunteers.filter(user__is_active=True).count()

    @cached_property
    def by_volunteer(self) -> list[donations.DeskTotal]:
        return donations.by_volunteer(self.night)

    @cached_property
    def desk(self) -> donations.DeskTotal:
        return donations.in_all(self.by_volunteer)

    @cached_property
    def tables(self) -> list[Table]:
        return list(self.night.tables.filter(is_open=True))

    @cached_property
    def halted(self) -> list[WaitedFor]:
        return [_waited_for(each) for each in self.night.tables.exclude(fault="")]

    @cached_property
    def in_play(self) -> list[WaitedFor]:
        return [_waited_for(each) for each in course.tables_in_play(self.night)]

    @cached_property
    def leaders(self) -> list[Placing]:
        return standings_of(self.night).placed[:LEADERS_SHOWN]

    @cached_property
    def podium(self) -> list[PrizeWinner]:
        """And any lower places that have a prize."""
        night = self.night
        placed = [each for each in standings_of(night).placed if is_honoured(night, each.place)]
        return self._named([(each, night.prize_at(each.place)) for each in placed])

    @cached_property
    def raffle(self) -> Raffle | None:
        return raffle.raffle_of(self.night)

    @cached_property
    def entries(self) -> dict[str, object]:
        entrants = raffle.entrants(self.night)
        return {
            "guests": len(entrants),
            "tickets": sum(each.tickets for each in entrants),
            "first": entrants[:ENTRIES_SHOWN],
            "more": len(entrants[ENTRIES_SHOWN:]),
        }

    @cached_property
    def raffle_winners(self) -> list[PrizeWinner]:
        """Only those that the room has seen."""
        wins = raffle.revealed_wins(self.raffle) if self.raffle else []
        return self._named([(each.winner, each.prize) for each in wins])

    @property
    def raffle_prizes(self) -> list[tuple[str, PrizeWinner | None]]:
        return list(zip_longest(self.night.raffle_prizes, self.raffle_winners))

    @property
    def next_prize(self) -> str:
        return next((prize for prize, winner in self.raffle_prizes if not winner), "")

    @cached_property
    def trial_tickets(self) -> list[tuple[Ticket, Scannable]]:
        tickets = self.night.tickets.select_related("guest__player")[:TRIAL_TICKETS_SHOWN]
        return [(each, self._scannable(each.path)) for each in tickets]

    @cached_property
    def projector(self) -> NightProjector | None:
        return NightProjector.objects.filter(night=self.night).first()

    @cached_property
    def projector_link(self) -> Scannable | None:
        return self._scannable(self.projector.get_absolute_url()) if self.projector else None

    @cached_property
    def own_link(self) -> Scannable | None:
        """For the host's phone, if one could follow it."""
        link = self._scannable(self.links.to("night-host"))
        return link if PhoneLink(link.url).is_reachable else None

    def _scannable(self, path: str) -> Scannable:
        url = self._origin + path
        return Scannable(path, url, _code_of(url))

    @cached_property
    def _origin(self) -> str:
        return phone_link(self.request, "/").url.removesuffix("/")

    def _named(self, winners: list[tuple[Placing, str]]) -> list[PrizeWinner]:
        tickets = Ticket.objects.filter(pk__in=[guest.ticket_id for guest, _prize in winners])
        names = dict(tickets.values_list("pk", "name"))
        return [PrizeWinner(guest, names[guest.ticket_id], prize) for guest, prize in winners]


def _waited_for(table: Table) -> WaitedFor:
    rounds = Round.objects.unfinished().filter(table=table).values_list("pk", flat=True)
    ids = ",".join(rounds) if table.fault else ""
    return WaitedFor(
        table, ids and reverse("admin:games_round_task", args=["void"], query={"ids": ids})
    )


@lru_cache(maxsize=32)  # the page is drawn every two seconds, and a QR code is slow to make
def _code_of(url: str) -> SafeString:
    return PhoneLink(url).code
