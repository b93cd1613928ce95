"""Giving a night's top-ups and undoing them, each once. Locks: the door, then the bank."""

from django.db import transaction

from accounts.models import DoorPolicy, User
from cashier.ledger import open_ledger
from cashier.models import Transfer
from core.money import as_decimal, format_amount
from core.refusals import Refusal, gettext_noop
from games.balance import balance_of
from nights import chips, course
from nights.desk.serving import at_the_desk, check_may_serve
from nights.door import checks
from nights.models import Ticket, TopUp
from nights.models.nights import TopUpOffer

Kind = Transfer.Kind


@transaction.atomic
def give_top_up(ticket: Ticket, offer: TopUpOffer, key: str, user: User) -> TopUp:
    """`offer` is as the desk was shown it. A key that has been used gets what it gave then."""
    _lock(ticket)
    if given := TopUp.objects.filter(key=key).first():
        if given.ticket_id != ticket.pk:
            message = gettext_noop("The form's key is missing or damaged. Please try again.")
            raise Refusal("invalid_message", message)
        return given
    check_can_top_up(ticket, user)
    if offer not in ticket.night.offers:
        message = gettext_noop("The top-ups have changed, so nothing was given. Look again.")
        raise Refusal("offer_changed", message)
    assert ticket.guest
    with open_ledger() as ledger:
        chips.give(ledger, ticket.guest, offer.chips, Kind.TOP_UP, f"top-up:{key}")
    top_up = TopUp.objects.create(
        key=key, ticket=ticket, given_by=user, given_at=ledger.now, **offer._asdict()
    )
    at_the_desk(user).record(gettext_noop("Gave a top-up"), top_up, after=_values_of(top_up))
    return top_up


@transaction.atomic
def undo_top_up(top_up: TopUp, user: User) -> bool:
    """Say whether it was this call that undid it."""
    ticket = top_up.ticket
    _lock(ticket)
    top_up.refresh_from_db()
    if top_up.undone_at:
        return False
    course.check_not_over(ticket.night)
    check_may_serve(user, ticket)
    assert ticket.guest
    with open_ledger() as ledger:
        # As the guest is shown them, or a yes would give away a result that is still held back.
        held = balance_of(ticket.guest.player_id, ticket.night_id).chips
        if held < top_up.chips:
            message = gettext_noop(
                "It cannot be undone: of its %(chips)s chips, the guest has only %(held)s in hand."
            )
            amounts = {"chips": as_decimal(top_up.chips), "held": as_decimal(held)}
            raise Refusal("insufficient_chips", message, **amounts)
        key = f"top-up-undone:{top_up.key}"
        chips.give(ledger, ticket.guest, -top_up.chips, Kind.TOP_UP_UNDONE, key)
    top_up.undone_at = ledger.now
    top_up.save(update_fields=["undone_at"])
    at_the_desk(user).record(gettext_noop("Undid a top-up"), top_up, before=_values_of(top_up))
    return True


def check_can_top_up(ticket: Ticket, user: User) -> None:
    course.check_open(ticket.night)
    check_may_serve(user, ticket)
    if not (player := ticket.player):
        message = gettext_noop("This guest has not come in yet. They scan their ticket first.")
        raise Refusal("not_arrived", message)
    others = checks.other_logins(ticket, player, None)
    if not player.user.is_active or checks.bar_to(ticket, player, others, DoorPolicy.current()):
        # An exclusion and a break read the same: the reason is not the desk's to know.
        message = gettext_noop("This guest cannot have a top-up. Send them to the staff.")
        raise Refusal("not_admitted", message)


def _lock(ticket: Ticket) -> None:
    DoorPolicy.locked()
    ticket.refresh_from_db()  # which forgets its night and its guest too


def _values_of(top_up: TopUp) -> dict[str, object]:
    return {
        "ticket": top_up.ticket_id,
        "chips": format_amount(top_up.chips),
        "donation": format_amount(top_up.donation),
    }
