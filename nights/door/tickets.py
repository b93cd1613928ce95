"""What staff do with single tickets: make, replace or remove one, and let a held one through."""

from datetime import date

from django.db import transaction

from accounts import door
from accounts.audit_trail import Attribution
from accounts.models import DoorPolicy
from core.refusals import Refusal, gettext_noop
from games.live.runtime import runtime
from nights import course
from nights.codes import new_code
from nights.models import Night, ReplacedCode, Ticket

MOST_TICKETS_A_NIGHT = 10_000  # twice the longest guest list


@transaction.atomic
def make_ticket(
    night: Night, name: str, attribution: Attribution, *, chips: int | None = None
) -> Ticket:
    night.lock()
    course.check_before_last_orders(night)
    check_room(night, 1)
    ticket = Ticket.objects.create(night=night, name=name, chips=chips, source=Ticket.Source.DESK)
    attribution.record(gettext_noop("Made a ticket"), ticket)
    return ticket


def check_room(night: Night, more: int) -> None:
    if night.tickets.count() + more > MOST_TICKETS_A_NIGHT:
        message = gettext_noop("A night may have at most %(most)s tickets.")
        raise Refusal("outside_limits", message, most=MOST_TICKETS_A_NIGHT)


@transaction.atomic
def replace_ticket(ticket: Ticket, replacements_seen: int, attribution: Attribution) -> bool:
    """End its code, and the logins that it gave. False if someone else has just done so.

    An account with a password keeps its logins, since the ticket gave none of them.
    """
    ticket.night.lock()
    ticket.refresh_from_db()
    course.check_not_over(ticket.night)
    if ticket.replaced_codes.count() != replacements_seen:
        return False
    ReplacedCode.objects.create(code=ticket.code, ticket=ticket)
    ticket.code = new_code()
    ticket.save(update_fields=["code"])
    if (player := ticket.player) and not player.user.has_usable_password():
        player.user.set_unusable_password()  # another random one, which ends every session
        player.user.save(update_fields=["password"])
        door.log_out(player)
        transaction.on_commit(lambda: runtime.check_on([player.pk]), robust=True)
    attribution.record(gettext_noop("Replaced a ticket"), ticket)
    return True


@transaction.atomic
def let_through(ticket: Ticket, birth_date: date, attribution: Attribution) -> bool:
    """Staff have seen its holder's document. The door still goes by the date that they give."""
    ticket.night.lock()
    ticket.refresh_from_db()
    if not (hold := ticket.hold):
        return False
    course.check_not_over(ticket.night)
    ticket.is_vouched_for |= hold != Ticket.Hold.AGE
    ticket.hold, ticket.birth_date, ticket.is_date_seen = "", birth_date, True
    ticket.save()
    attribution.record(gettext_noop("Let a ticket through"), ticket, {"hold": hold}, {"hold": ""})
    return True


@transaction.atomic
def remove_tickets(chosen: list[Ticket], attribution: Attribution) -> list[Ticket]:
    """Those that are unused, which it gives, and with them all that the list said of a guest."""
    DoorPolicy.locked()
    unused = Ticket.objects.filter(pk__in=[ticket.pk for ticket in chosen], guest=None)
    removed = list(unused)
    for ticket in removed:
        attribution.record(gettext_noop("Removed a ticket"), ticket)
    unused.delete()
    return removed
