"""Making and replacing tickets at the desk, which is shown a code only when it has just made it.

The right to see one is a signed pass in the page's address, which holds nothing of the code. So it
may be kept with a form's receipt, and is of no use to another login.
"""

from datetime import timedelta

from django.core import signing
from django.db import transaction

from accounts.models import User
from nights.desk.serving import at_the_desk, check_may_serve, check_on_duty
from nights.door import tickets
from nights.models import Night, Ticket

SHOWN_FOR = timedelta(minutes=15)


@transaction.atomic
def make_ticket(night: Night, name: str, user: User) -> Ticket:
    night.lock()
    check_on_duty(user, night)
    return tickets.make_ticket(night, name, at_the_desk(user))


@transaction.atomic
def replace_ticket(ticket: Ticket, replacements_seen: int, user: User) -> str | None:
    """Give the pass to its new code, or None if someone else has just replaced it."""
    ticket.night.lock()
    ticket.refresh_from_db()
    check_may_serve(user, ticket)
    is_replaced = tickets.replace_ticket(ticket, replacements_seen, at_the_desk(user))
    return pass_to_see(ticket, user) if is_replaced else None


def pass_to_see(ticket: Ticket, user: User) -> str:
    return signing.dumps(_standing_of(ticket, user), salt=__name__)


def may_see(ticket: Ticket, user: User, shown: str) -> bool:
    try:
        signed = signing.loads(shown, salt=__name__, max_age=SHOWN_FOR)
    except signing.BadSignature:
        return False
    return bool(signed == _standing_of(ticket, user))


def _standing_of(ticket: Ticket, user: User) -> list[int | None]:
    """So that a pass ends when its guest comes in, or the ticket is replaced again."""
    return [user.pk, ticket.pk, ticket.guest_id, ticket.replaced_codes.count()]
