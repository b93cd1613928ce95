"""What the door asks of whoever has opened a ticket, which depends on who they are logged in as."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.access import player_of
from accounts.models import Player
from core.sql import Prepared
from nights.door import poster
from nights.models import Night, Ticket


class DoorStep(StrEnum):
    """All but the first have a template of the same name."""

    GO_ON = auto()
    PLANNED = auto()
    NEW_GUEST = auto()
    OWN_ACCOUNT = auto()
    PASSWORD = auto()
    CONTINUE = auto()
    SECOND_TICKET = auto()
    STAFF = auto()
    HELD = auto()
    LAST_ORDERS = auto()
    OVER = auto()
    ERASED = auto()


_WHILE_SHUT: dict[str, DoorStep] = {
    Night.Stage.PLANNED: DoorStep.PLANNED,
    Night.Stage.LAST_ORDERS: DoorStep.LAST_ORDERS,
    Night.Stage.OVER: DoorStep.OVER,
}


@dataclass(frozen=True)
class Visit:
    """`?as=new` says "that is not me", and `?as=account` "I have an account"."""

    request: HttpRequest
    ticket: Ticket

    @cached_property
    def step(self) -> DoorStep:
        night, player = self.ticket.night, player_of(self.request)
        if holder := self.ticket.player:
            return DoorStep.GO_ON if holder == player else _step_back_in(holder)
        if not self.ticket.pk and player and night.guests.filter(player=player).exists():
            return DoorStep.GO_ON  # a guest has scanned the poster
        if not night.is_open:
            return _WHILE_SHUT[night.stage]
        return DoorStep.HELD if self.ticket.hold else self._step_in(player)

    @property
    def is_someone_new(self) -> bool:
        return self.request.GET.get("as") == "new"

    @cached_property
    def earlier(self) -> Ticket | None:
        """With which this browser came to a past night."""
        if self.is_someone_new:
            return None
        if player := player_of(self.request):
            past = Ticket.objects.of_player(player).first() if player.has_only_a_ticket else None
        else:
            past = poster.past_ticket_of(self.request)
        is_anothers = past and past.person != self.ticket.person and _logins_of(self.ticket)
        return None if is_anothers else past

    @property
    def last_login(self) -> Player | None:
        """Whoever last used this browser, whether or not that is who now stands at the door."""
        if player := player_of(self.request):
            return player
        past = poster.past_ticket_of(self.request)
        return past.player if past else None

    @cached_property
    def last_time(self) -> Player | None:
        """Who they were: the account that they have kept, or else their latest login."""
        if self.is_someone_new:
            return None
        logins = _logins_of(self.ticket) or (_logins_of(self.earlier) if self.earlier else [])
        return min(logins, key=lambda player: player.has_only_a_ticket, default=None)

    @property
    def account(self) -> Player | None:
        """Whose password is asked for, unless they are to say so themselves."""
        if self.ticket.player or self._has_chosen_an_account:
            return self.ticket.player
        return self.last_time

    @property
    def _has_chosen_an_account(self) -> bool:
        return self.request.GET.get("as") == "account"

    def _step_in(self, player: Player | None) -> DoorStep:
        if self.is_someone_new:
            return DoorStep.NEW_GUEST
        if player and player.has_ticket:
            return DoorStep.SECOND_TICKET
        if player and not player.has_only_a_ticket:
            return DoorStep.OWN_ACCOUNT
        if self.request.user.is_authenticated and not player:
            return DoorStep.STAFF
        if self._has_chosen_an_account:
            return DoorStep.PASSWORD
        has_kept_one = self.last_time and not self.last_time.has_only_a_ticket
        is_asked = has_kept_one and "nickname" not in self.request.POST
        return DoorStep.PASSWORD if is_asked else DoorStep.NEW_GUEST


def _step_back_in(holder: Player) -> DoorStep:
    if not holder.user.is_active:
        return DoorStep.ERASED
    return DoorStep.CONTINUE if holder.has_only_a_ticket else DoorStep.PASSWORD


def _logins_of(ticket: Ticket) -> list[Player]:
    """Its guest's on past nights, the latest first."""
    return [each.player for each in _tickets_of.objects(person=ticket.person) if each.player]


@Prepared
def _tickets_of(person: UUID) -> QuerySet[Ticket]:
    past = Ticket.objects.filter(person=person, guest__player__user__is_active=True)
    return past.select_related("guest__player__user").order_by("-guest")
