"""Who may serve whom at the desk, and under what name it is recorded."""

from django.utils.translation import gettext

from accounts.audit_trail import Attribution
from accounts.models import User
from core.refusals import Refusal, gettext_noop
from nights.models import Night, Ticket, Volunteer


def at_the_desk(user: User) -> Attribution:
    """The desk is never asked for a reason."""
    return Attribution(user, gettext("At the desk"))


def check_on_duty(user: User, night: Night) -> None:
    """Under the door's lock, so that a tap which is on its way does not outrun a dismissal."""
    elsewhere = Volunteer.objects.filter(user=user).exclude(night=night, is_dismissed=False)
    if elsewhere.exists():
        raise Refusal("not_on_duty", gettext_noop("You are not at this night's desk."))


def check_may_serve(user: User, ticket: Ticket) -> None:
    check_on_duty(user, ticket.night)
    if is_own(user, ticket):
        message = gettext_noop("This is your own ticket. Ask someone else at the desk.")
        raise Refusal("own_ticket", message)


def is_own(user: User, ticket: Ticket) -> bool:
    is_their_account = ticket.player is not None and ticket.player.user_id == user.pk
    return is_their_account or Volunteer.objects.filter(user=user, ticket=ticket).exists()
