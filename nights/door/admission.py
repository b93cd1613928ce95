"""Taking a ticket, which gives its chips once."""

import secrets
from dataclasses import dataclass
from datetime import date
from typing import cast

from django.db import transaction
from django.utils import timezone

from accounts import documents, door
from accounts.entry_checks import Obstacle
from accounts.models import DoorEntry, DoorPolicy, Player, User
from cashier.ledger import open_ledger
from cashier.models import Transfer
from core.refusals import Refusal, gettext_noop
from core.sql import Prepared
from games.models import NightGuest
from nights import chips
from nights.course import check_open
from nights.door import checks
from nights.door.tickets import check_room
from nights.models import Night, Ticket

Event = DoorEntry.Event

_UNDER_CODE = Prepared(lambda pk, code: Ticket.objects.filter(pk=pk, code=code).values_list("pk"))
_LATEST = Prepared(lambda player: Ticket.objects.of_player(player)[:1])


@dataclass(frozen=True)
class Arrival:
    """Who is at the door: an `account`, or else a new guest under this nickname."""

    nickname: str = ""
    birth_date: date | None = None  # unless the ticket has one
    account: Player | None = None
    earlier: Ticket | None = None  # with which this browser came to a past night
    last_login: Player | None = None  # this browser's, even if they say that it is not theirs


@transaction.atomic
def admit(ticket: Ticket, arrival: Arrival) -> Refusal | None:
    """Make the ticket's guest, or raise why the ticket cannot be taken.

    A refusal of its holder is returned instead, since raising it would roll its log entry back.
    A ticket of the open door's is new, and is saved only if it is taken or held.
    """
    policy = DoorPolicy.locked()
    if ticket.pk:
        _read_again(ticket)
    else:
        _check_the_open_door(ticket)
    if ticket.hold:
        return waits_for_staff()
    newcomer = _own_account(ticket, arrival.account) if arrival.account else _new(ticket, arrival)
    newcomer.has_ticket = newcomer.has_had_ticket = True
    earlier = (
        arrival.earlier if checks.is_the_same_guest(ticket, newcomer, arrival.earlier) else None
    )
    others = checks.other_logins(ticket, newcomer, earlier)
    bar = checks.bar_to(ticket, newcomer, others, policy)
    if bar and bar.log_entry.event != Event.UNDER_AGE:
        bar.log_entry.save()
        return bar
    ticket.birth_date = ticket.birth_date or newcomer.birth_date
    hold = Ticket.Hold.AGE if bar else checks.hold_on(ticket, others, arrival.last_login, policy)
    if hold:
        return _hold(ticket, hold, newcomer, policy)
    if newcomer.pk:
        newcomer.save(update_fields=["has_ticket", "has_had_ticket"])
    else:
        _register(newcomer, ticket, others)
    _let_in(newcomer, ticket, earlier)
    return None


def waits_for_staff() -> Refusal:
    message = gettext_noop("This ticket waits for the staff. Please show them your document.")
    return Refusal("ticket_held", message)


def _read_again(ticket: Ticket) -> None:
    # Asked first, so that the new code never gets into the hands that hold the old one.
    if not _UNDER_CODE.rows(pk=ticket.pk, code=ticket.code):
        raise Refusal("ticket_replaced", gettext_noop("This ticket has been replaced."))
    ticket.refresh_from_db()
    ticket.night = cast(Night, Night.with_id(ticket.night_id))
    if ticket.guest_id:
        raise _taken()
    check_open(ticket.night)


def _check_the_open_door(ticket: Ticket) -> None:
    ticket.night.refresh_from_db()
    if Ticket.objects.filter(code=ticket.code).exists():
        raise _taken()
    check_open(ticket.night)
    if ticket.night.door != Night.Door.OPEN:
        raise Refusal("ticket_needed", gettext_noop("You now need a ticket. Ask at the desk."))
    check_room(ticket.night, 1)


def _taken() -> Refusal:
    return Refusal("ticket_taken", gettext_noop("This ticket has been used already."))


def _own_account(ticket: Ticket, account: Player) -> Player:
    account.refresh_from_db()
    if ticket.night.guests.filter(player=account).exists():
        message = gettext_noop("You already have a ticket for this night, as %(nickname)s.")
        raise Refusal("second_ticket", message, nickname=account.nickname)
    return account


def _new(ticket: Ticket, arrival: Arrival) -> Player:
    # A form has checked this, but another guest may have been quicker.
    if refusal := User.objects.name_in_use(arrival.nickname):
        raise refusal
    if not (born := ticket.birth_date or arrival.birth_date):
        raise Refusal("invalid_date", gettext_noop("Give your date of birth."))
    # A login of its own for each night, so that a ticket opens nothing else. No name has a #.
    user = User(username=f"#guest-{secrets.token_hex(8)}")
    user.set_unusable_password()
    first_name, last_name = ticket.first_and_last_name
    return Player(
        user=user,
        nickname=arrival.nickname,
        first_name=first_name[:100],
        last_name=last_name[:100],
        birth_date=born,
        came_by_ticket=True,
    )


def _hold(ticket: Ticket, hold: Ticket.Hold, newcomer: Player, policy: DoorPolicy) -> Refusal:
    """The date stays on the ticket, so that trying another does not help."""
    ticket.hold = hold
    ticket.save()
    event = Event.UNDER_AGE if hold == Ticket.Hold.AGE else Event.NAME_CHECK
    obstacle = Obstacle(event, newcomer, age=policy.minimum_age)
    obstacle.log_entry.save()
    return obstacle if hold == Ticket.Hold.AGE else waits_for_staff()


def _register(newcomer: Player, ticket: Ticket, others: list[Player]) -> None:
    """Under a key that their other logins share, so that excluding one excludes them all."""
    if ticket.document:
        newcomer.inherited_key = documents.exclusion_key(ticket.document)
    elif others:
        newcomer.inherited_key = others[0].exclusion_key
    newcomer.user.save()
    newcomer.user_id = newcomer.user.pk
    newcomer.save()
    DoorEntry.objects.create(event=Event.REGISTERED, player=newcomer)


def _let_in(player: Player, ticket: Ticket, earlier: Ticket | None) -> None:
    if known := _LATEST.first(player=player.pk) or earlier:
        ticket.person = known.person
    ticket.guest = NightGuest.objects.create(night=ticket.night, player=player)
    ticket.chips_taken, ticket.arrived_at = ticket.starting_chips, timezone.now()
    ticket.save()
    door.enter(player)
    with open_ledger() as ledger:
        kind, key = Transfer.Kind.STARTING_CHIPS, f"ticket:{ticket.pk}"
        chips.give(ledger, ticket.guest, ticket.starting_chips, kind, key)
