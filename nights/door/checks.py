"""What can keep a ticket's holder out, as far as they are known."""

from collections.abc import Sequence
from datetime import date, datetime
from itertools import chain
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.age import age_on
from accounts.documents import exclusion_key
from accounts.entry_checks import (
    Obstacle,
    has_an_excluded_namesake,
    obstacle_to_entering,
    obstacle_to_registering,
)
from accounts.models import DoorEntry, DoorPolicy, Exclusion, Player
from accounts.models.exclusions import first_barring
from accounts.names import name_key
from core.sql import Prepared
from nights.models import Ticket

Event = DoorEntry.Event


def is_the_same_guest(ticket: Ticket, newcomer: Player, earlier: Ticket | None) -> bool:
    """As the one whose browser this was. Phones are lent, so all else that is known must agree."""
    if not (earlier and earlier.player):
        return False
    if Ticket.objects.arrived().filter(person=ticket.person).exists():
        return False  # it was carried over, and so knows its own guest
    names = {name_key(*each.first_and_last_name) for each in (ticket, earlier) if each.name}
    return len(names) < 2 and newcomer.birth_date in {earlier.birth_date, earlier.player.birth_date}


def other_logins(ticket: Ticket, newcomer: Player, earlier: Ticket | None) -> list[Player]:
    """The same guest on other nights, and by their listed document. The latest come first."""
    people = [ticket.person, *([earlier.person] if earlier else [])]
    key = _as_listed(ticket).key_on_the_list() if ticket.document else None
    known = _logins.objects(person=people[0], earlier=people[-1], key=key)
    return [each for each in known if each.pk != newcomer.pk]


@Prepared
def _logins(person: UUID, earlier: UUID, key: str | None) -> QuerySet[Player]:
    tickets = Ticket.objects.filter(Q(person=person) | Q(person=earlier))
    same = Q(pk__in=tickets.values("guest__player"))
    return Player.objects.filter(same | Q(exclusion_key=key) if key else same).order_by("-pk")


def bar_to(
    ticket: Ticket, newcomer: Player, others: list[Player], policy: DoorPolicy
) -> Obstacle | None:
    """An exclusion or a break, under whichever of their logins and documents."""
    if bar := _bar_to_any(ticket, others):
        return bar
    own = obstacle_to_entering(newcomer, policy) if newcomer.pk else None
    return None if own is None or own.staff_can_clear else own


def bar_to_the_house(guest: Player, policy: DoorPolicy) -> Obstacle | None:
    """The same for one who came by ticket and now registers, whatever details they give there."""
    ticket = Ticket.objects.of_player(guest).first()
    bar = ticket and _bar_to_any(ticket, [guest, *other_logins(ticket, guest, None)])
    return bar or obstacle_to_registering(guest, policy)


def hold_on(
    ticket: Ticket, others: list[Player], last_login: Player | None, policy: DoorPolicy
) -> Ticket.Hold | None:
    """Why it must wait until staff have seen its holder. By now it has a birth date."""
    # Staff may have corrected the date that the guest gave on another night.
    dates = [ticket.birth_date, *(each.birth_date for each in others if not ticket.is_date_seen)]
    if any(born and age_on(timezone.localdate(), born) < policy.minimum_age for born in dates):
        return Ticket.Hold.AGE
    if ticket.is_vouched_for:
        return None
    if ticket.name and _has_a_barred_namesake(ticket):
        return Ticket.Hold.NAME
    return Ticket.Hold.PHONE if last_login and _bar_to_any(ticket, [last_login]) else None


def _has_a_barred_namesake(ticket: Ticket) -> bool:
    listed = _as_listed(ticket)
    name, now = name_key(listed.first_name, listed.last_name), timezone.now()
    on_a_break = _resting_namesakes.rows(born=listed.birth_date, name=name, now=now)
    return has_an_excluded_namesake(listed) or bool(on_a_break)


@Prepared
def _resting_namesakes(born: date | None, name: str, now: datetime) -> QuerySet[Player, Any]:
    return Player.objects.filter(birth_date=born, name_key=name, break_until__gt=now).values_list(
        "pk"
    )


def with_excluded_documents(tickets: Sequence[Ticket]) -> list[Ticket]:
    """Of a whole guest list, in one query."""
    keyed = [(each, exclusion_key(each.document)) for each in tickets if each.document]
    theirs = Q(key__in={key for _ticket, key in keyed})
    theirs |= Q(document__in={each.document for each, _key in keyed})
    found = set(chain(*Exclusion.objects.in_force().filter(theirs).values_list("key", "document")))
    return [each for each, key in keyed if key in found or each.document in found]


def with_excluded_namesakes(tickets: Sequence[Ticket]) -> list[Ticket]:
    """Of a whole guest list, in two queries."""
    dated = [(each, _as_listed(each)) for each in tickets if each.birth_date]
    born = Player.objects.filter(birth_date__in={each.birth_date for each, _listed in dated})
    erased = Exclusion.objects.in_force().exclude(likeness=None)
    found = {each.likeness for each in born.excluded()}
    found.update(filter(None, erased.values_list("likeness", flat=True)))
    return [each for each, listed in dated if listed.likeness in found and not each.is_vouched_for]


def _bar_to_any(ticket: Ticket, logins: list[Player]) -> Obstacle | None:
    known = [*([_as_listed(ticket)] if ticket.document else []), *logins]
    for each in known:
        if exclusion := first_barring(each):
            return Obstacle(Event.EXCLUDED, each, exclusion.reason)
    now = timezone.now()
    resting = max(known, key=lambda each: each.break_until or now, default=None)
    if resting and resting.break_until and resting.break_until > now:
        return Obstacle(Event.ON_A_BREAK, resting, until=resting.break_until)
    return None


def _as_listed(ticket: Ticket) -> Player:
    """Never saved: it only puts what the guest list says into the shape that the checks take."""
    listed = Player(document=ticket.document or None, birth_date=ticket.birth_date)
    listed.first_name, listed.last_name = ticket.first_and_last_name
    listed.exclusion_key = listed.key_on_the_list()
    return listed
