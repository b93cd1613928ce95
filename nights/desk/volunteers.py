"""Making volunteers: an invitation that works once, and the login that it gives."""

from django.contrib.auth.models import Group
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.audit_trail import Attribution
from accounts.models import Player, User
from core.refusals import Refusal, gettext_noop
from nights import course
from nights.desk.serving import at_the_desk
from nights.models import Night, Ticket, Volunteer
from nights.models.hosting import new_token

MOST_VOLUNTEERS = 100


@transaction.atomic
def invite(
    night: Night, name: str, attribution: Attribution, *, ticket: Ticket | None = None
) -> Volunteer:
    """`ticket` is their own, if they are a guest too."""
    night.lock()
    course.check_not_over(night)
    if night.volunteers.count() >= MOST_VOLUNTEERS:
        message = gettext_noop("A night may have at most %(most)s volunteers.")
        raise Refusal("outside_limits", message, most=MOST_VOLUNTEERS)
    volunteer = night.volunteers.create(name=name, ticket=ticket, invited_at=timezone.now())
    own = {"ticket": ticket.pk} if ticket else {}
    attribution.record(gettext_noop("Invited a volunteer"), volunteer, after=own)
    return volunteer


@transaction.atomic
def invite_again(volunteer: Volunteer, attribution: Attribution) -> bool:
    """A new code for the same login. False if the last one is still to be scanned."""
    _lock(volunteer)
    if volunteer.is_awaited:
        return False
    volunteer.token, volunteer.invited_at = new_token(), timezone.now()
    volunteer.taken_by, volunteer.is_dismissed = "", False
    volunteer.save()
    attribution.record(gettext_noop("Invited a volunteer again"), volunteer)
    return True


@transaction.atomic
def set_own_ticket(volunteer: Volunteer, ticket: Ticket | None, attribution: Attribution) -> None:
    _lock(volunteer)
    before, volunteer.ticket = volunteer.ticket_id, ticket
    if volunteer.ticket_id != before:
        volunteer.save()
        action = gettext_noop("Said which guest a volunteer is")
        attribution.record(action, volunteer, {"ticket": before}, {"ticket": volunteer.ticket_id})


@transaction.atomic
def dismiss(volunteer: Volunteer, attribution: Attribution) -> bool:
    """End their code and their login. Their donations stay theirs. False if it was done already."""
    _lock(volunteer)
    if volunteer.is_dismissed:
        return False
    volunteer.is_dismissed = True
    volunteer.save()
    if volunteer.user:
        _end_sessions(volunteer.user, is_active=False)
    attribution.record(gettext_noop("Dismissed a volunteer"), volunteer)
    return True


@transaction.atomic
def take_up(volunteer: Volunteer, browser: str, player: Player | None = None) -> User:
    """Spend the invitation, and give the login. Any other phone that had it is logged out.

    `browser` is a secret that only the one who asks has, with which they may ask again.
    `player` is who that browser was logged in as.
    """
    token = volunteer.token
    _lock(volunteer)
    if volunteer.token != token:
        raise no_such_invitation()
    check_invitation(volunteer, browser, player)
    if volunteer.taken_by and volunteer.user:
        return volunteer.user
    user = volunteer.user or User(username=volunteer.username)
    _end_sessions(user, is_active=True)
    user.groups.add(Group.objects.get(name="desk"))
    volunteer.user, volunteer.taken_by = user, _digest_of(browser)
    volunteer.ticket = volunteer.ticket or own_ticket(volunteer.night, player)
    volunteer.save()
    own = {"ticket": volunteer.ticket_id} if volunteer.ticket_id else {}
    at_the_desk(user).record(gettext_noop("Joined the desk"), volunteer, after=own)
    return user


def check_invitation(volunteer: Volunteer, browser: str, player: Player | None) -> None:
    course.check_not_over(volunteer.night)
    if volunteer.is_dismissed:
        raise no_such_invitation()
    if volunteer.taken_by and not constant_time_compare(volunteer.taken_by, _digest_of(browser)):
        message = gettext_noop("This code has been used already. Ask the host for a new one.")
        raise Refusal("invitation_spent", message)
    if volunteer.has_expired:
        message = gettext_noop("This code is over an hour old. Ask the host for a new one.")
        raise Refusal("invitation_spent", message)
    own = own_ticket(volunteer.night, player)
    if own and volunteer.ticket and own != volunteer.ticket:
        # They could serve whichever of the two was not noted.
        message = gettext_noop(
            "This browser is logged in as a guest, and the host has you down as another. "
            "Ask the host to put that right."
        )
        raise Refusal("another_guest", message)


def own_ticket(night: Night, player: Player | None) -> Ticket | None:
    """Also one that was carried over from the night that their login is for."""
    if player is None:
        return None
    people = Ticket.objects.of_player(player).values("person")
    return night.tickets.filter(person__in=people).first()


def no_such_invitation() -> Refusal:
    message = gettext_noop("This code does not work. Ask the host for a new one.")
    return Refusal("invitation_spent", message)


def _lock(volunteer: Volunteer) -> None:
    volunteer.night.lock()
    volunteer.refresh_from_db()
    course.check_not_over(volunteer.night)


def _end_sessions(user: User, *, is_active: bool) -> None:
    user.set_unusable_password()  # a random one each time, and a session holds to the one it had
    user.is_active = is_active
    user.save()


def _digest_of(browser: str) -> str:
    return salted_hmac(__name__, browser, algorithm="sha256").hexdigest()
