"""A night's course: planned, open, last orders, over.

Each step is made under the door's lock and all the tables', so it happens once however many ask.
"""

import secrets
from datetime import datetime, timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from accounts import door
from accounts.audit_trail import Attribution
from accounts.models import Player
from cashier.ledger import open_ledger, read_accounts
from core.refusals import Refusal, gettext_noop
from games.engine.chance import SECRET_BYTES, commitment_to
from games.models import NightGuest, Seat, Share, Table
from games.tables import lock_tables, raise_steps
from nights import chips
from nights.models import Night, Raffle

Stage = Night.Stage


@transaction.atomic
def open_night(night: Night, attribution: Attribution) -> bool:
    """Say whether it was this call that opened it."""
    night.lock()
    if night.is_open:
        return False
    _check_can_open(night)
    lock_tables()
    door.check_out_past_guests()
    secret = secrets.token_bytes(SECRET_BYTES)
    Raffle.objects.create(night=night, secret=secret.hex(), commitment=commitment_to(secret))
    with open_ledger() as ledger:
        chips.open_the_books(ledger, night)
        night.opened_at, night.day = ledger.now, ledger.day
    if night.minutes:
        night.ends_at = ledger.now + timedelta(minutes=night.minutes)
    _go_to(Stage.OPEN, night)
    attribution.record(gettext_noop("Opened a night"), night, after={"ends_at": night.ends_at})
    return True


@transaction.atomic
def move_the_end(night: Night, ends_at: datetime | None, attribution: Attribution) -> bool:
    """With None, it goes on until the host calls last orders. Say whether the end moved."""
    night.lock()
    check_new_end(night, ends_at)
    if ends_at == night.ends_at:
        return False
    before, night.ends_at = night.ends_at, ends_at
    night.save()
    action = gettext_noop("Moved a night's end")
    attribution.record(action, night, {"ends_at": before}, {"ends_at": ends_at})
    return True


@transaction.atomic
def call_last_orders(night: Night, attribution: Attribution) -> bool:
    """Say whether it was this call that did. With nothing in play, the night is then over."""
    night.lock()
    if night.stage in {Stage.LAST_ORDERS, Stage.OVER}:
        return False
    check_open(night)
    lock_tables()
    _go_to(Stage.LAST_ORDERS, night)
    attribution.record(gettext_noop("Called a night's last orders"), night)
    _finish_if_played_out(night)
    return True


def keep_time() -> None:
    """Do what is due, which any number of processes may. With nothing due, it takes no lock."""
    if (night := Night.running()) and _is_due(night):
        with transaction.atomic():
            night.lock()
            lock_tables()
            if night.is_open and _is_due(night):
                _go_to(Stage.LAST_ORDERS, night)
            _finish_if_played_out(night)


def tables_in_play(night: Night) -> list[Table]:
    """Those with chips at stake, for which the end waits. A halted one waits for staff."""
    tables = {table.funding.escrow: table for table in night.tables.all()}
    escrows = read_accounts(tables)
    return [table for name, table in tables.items() if escrows[name].balance]


def check_new_end(night: Night, ends_at: datetime | None) -> None:
    check_open(night)
    if ends_at and ends_at <= timezone.now():
        message = gettext_noop("That time has passed. To end the night now, call last orders.")
        raise Refusal("invalid_date", message)


def check_open(night: Night) -> None:
    if night.is_planned:
        raise Refusal("not_open", gettext_noop("%(night)s has not opened yet."), night=night.name)
    check_before_last_orders(night)


def check_before_last_orders(night: Night) -> None:
    check_not_over(night)
    if night.stage == Stage.LAST_ORDERS:
        raise Refusal("last_orders", gettext_noop("Last orders have been called."))


def check_not_over(night: Night) -> None:
    if night.is_over:
        raise Refusal("night_over", gettext_noop("%(night)s is over."), night=night.name)


def flaw_in(night: Night) -> Refusal | None:
    """What in its plan keeps it from opening."""
    if not night.minutes and night.ends_at and night.ends_at <= timezone.now():
        message = gettext_noop("Its end, %(moment)s, has passed. Give it another end or a length.")
        return Refusal("invalid_date", message, moment=night.ends_at)
    if not night.tables.filter(is_open=True).exists():
        return Refusal("no_tables", gettext_noop("It has no open table."))
    return None


def _check_can_open(night: Night) -> None:
    check_before_last_orders(night)
    if other := Night.running():
        message = gettext_noop("%(night)s is still on, and only one night can be.")
        raise Refusal("another_night", message, night=other.name)
    if flaw := flaw_in(night):
        raise flaw


def _is_due(night: Night) -> bool:
    if night.is_open:
        return night.ends_at is not None and night.ends_at <= timezone.now()
    return _is_played_out(night)


def _is_played_out(night: Night) -> bool:
    # In this order, or a round that settled between the two questions would escape both.
    if night.stage != Stage.LAST_ORDERS or tables_in_play(night):
        return False
    return not Share.objects.filter(night=night).held_back(timezone.now()).exists()


def _finish_if_played_out(night: Night) -> None:
    if not _is_played_out(night):
        return
    Seat.objects.filter(table__night=night).delete()  # first, so that no stack waits for a deal
    with open_ledger() as ledger:
        chips.collect_all_credit(ledger, night)
    nickname = NightGuest.objects.filter(pk=OuterRef("guest")).values("player__nickname")
    night.tickets.arrived().update(final_nickname=Subquery(nickname))
    guests = Player.objects.filter(pk__in=night.guests.values("player"))
    for guest in guests.inside_by_ticket_alone().present():
        door.leave(guest)
    guests.update(has_ticket=False)
    without_password = guests.filter(user__password__startswith=UNUSABLE_PASSWORD_PREFIX)
    without_password.filter(came_by_ticket=True).update(holds_nickname=False)
    night.ended_at = timezone.now()
    _go_to(Stage.OVER, night)


def _go_to(stage: Night.Stage, night: Night) -> None:
    night.stage = stage
    night.save()
    raise_steps(list(night.tables.values_list("pk", flat=True)))
