"""What can keep a ticket's holder out, as far as they are known."""

from collections.abc import Sequence
from itertools import chain

from django.db.models import Q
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
from nights.models import Ticket

Event = DoorEntry.Event


def other_logins(ticket: Ticket, newcomer: Player, earlier: Ticket | None) -> list[Player]:
    """The same guest on other nights, and by their listed document. The latest come first."""
    people = [ticket.person, *([earlier.person] if earlier else [])]
    same = Q(pk__in=Ticket.objects.filter(person__in=people).values("guest__player"))
    if ticket.document:
        same |= Q(exclusion_key=_as_listed(ticket).key_on_the_list())
    return list(Player.objects.filter(same).exclude(pk=newcomer.pk).order_by("-pk"))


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


def hold_on(ticket: Ticket, policy: DoorPolicy) -> Ticket.Hold | None:
    """Why it must wait until staff have seen its holder."""
    if not ticket.birth_date:
        return None
    if age_on(timezone.localdate(), ticket.birth_date) < policy.minimum_age:
        return Ticket.Hold.AGE
    if ticket.is_vouched_for or not ticket.name:
        return None
    listed = _as_listed(ticket)
    on_a_break = Player.objects.namesakes_of(listed).filter(break_until__gt=timezone.now())
    return Ticket.Hold.NAME if has_an_excluded_namesake(listed) or on_a_break.exists() else None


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
        if exclusion := Exclusion.objects.barring(each).first():
            return Obstacle(Event.EXCLUDED, each, exclusion.reason)
    now = timezone.now()
    resting = max(known, key=lambda each: each.break_until or now, default=None)
    if resting and resting.break_until and resting.break_until > now:
        return Obstacle(Event.ON_A_BREAK, resting, until=resting.break_until)
    return None


def _as_listed(ticket: Ticket) -> Player:
    """Never saved: it only puts what the guest list says into the shape that the checks take."""
    listed = Player(
        document=ticket.document or None, first_name=ticket.name, birth_date=ticket.birth_date
    )
    listed.exclusion_key = listed.key_on_the_list()
    return listed
