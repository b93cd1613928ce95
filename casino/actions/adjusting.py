"""Money that staff move, always with a reason. The same key again does nothing more."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Model

from accounts.audit_trail import Attribution
from accounts.models import Player
from cashier.commission import rate_on
from cashier.counter import tell_open_pages
from cashier.ledger import Ledger, open_ledger
from cashier.models import BANK, OWNER, Transfer, chips_of, purse_of
from core.money import as_decimal, format_amount
from core.refusals import Refusal, gettext_noop
from games.models import Table
from games.promises import promises
from games.tables import lock_tables, raise_steps

Kind = Transfer.Kind


@dataclass(frozen=True)
class Adjustment:
    change: int  # to the account: negative takes from it
    key: str
    attribution: Attribution


def adjust_purses(players: Sequence[Player], adjustment: Adjustment) -> None:
    """All of them or none."""
    with open_ledger() as ledger:
        ledger.load(purse_of(player.pk) for player in players)
        for player in players:
            _post(ledger, adjustment, purse_of(player.pk), player, gettext_noop("Adjusted a purse"))


def adjust_capital(adjustment: Adjustment) -> int:
    with open_ledger() as ledger:
        _check_bank_can_spare(ledger, -adjustment.change)
        return _post(ledger, adjustment, BANK, BANK, gettext_noop("Moved the bank's capital"))


@transaction.atomic
def adjust_takings(machine: Table, adjustment: Adjustment) -> int:
    lock_tables()
    with open_ledger() as ledger:
        action = gettext_noop("Moved a machine's takings")
        held = _post(ledger, adjustment, machine.funding.house, machine, action)
    raise_steps([machine.pk])
    return held


def post_correction(player: Player, adjustment: Adjustment) -> int:
    """Between the bank and a player's chips, on the open day."""
    with open_ledger() as ledger:
        _check_bank_can_spare(ledger, adjustment.change)
        action = gettext_noop("Posted a correction")
        held = _post(ledger, adjustment, chips_of(player.pk), player, action, Kind.CORRECTION)
        tell_open_pages(player)
    return held


def override_rate(rate: int, attribution: Attribution) -> bool:
    """For the open day's later purchases, not earlier ones. Says whether it changed anything."""
    if rate >= 100_00:
        raise Refusal("invalid_amount", gettext_noop("A rate must be below 100%%."))
    with open_ledger() as ledger:
        today = rate_on(ledger.day)
        if today.is_overridden and today.rate == rate:
            return False
        before, after = ({"rate": format_amount(each)} for each in (today.rate, rate))
        attribution.record(gettext_noop("Overrode the rate"), today, before, after)
        today.rate, today.is_overridden = rate, True
        today.save()
    return True


def _check_bank_can_spare(ledger: Ledger, amount: int) -> None:
    promised = sum(promises()[BANK].values())
    if amount > (spare := ledger.balance(BANK) - promised):
        message = gettext_noop(
            "The bank can spare %(spare)s at most: it must be able to pay the rounds in play."
        )
        raise Refusal("bank_limit", message, spare=as_decimal(spare))


def _post(
    ledger: Ledger,
    adjustment: Adjustment,
    account: str,
    subject: Model | str,
    action: str,
    kind: Kind = Kind.ADJUSTMENT,
) -> int:
    """Gives the account's new balance."""
    key, attribution = f"staff:{adjustment.key}:{account}", adjustment.attribution
    before, change = ledger.balance(account), adjustment.change
    if Transfer.objects.filter(key=key).exists():
        message = gettext_noop("This form has been carried out already, so nothing more moved.")
        raise Refusal("already_done", message)
    if before + change < 0:
        message = gettext_noop("%(who)s has only %(held)s there.")
        raise Refusal("insufficient_funds", message, who=str(subject), held=as_decimal(before))
    other = BANK if kind == Kind.CORRECTION else OWNER
    source, target = (other, account) if change > 0 else (account, other)
    ledger.post(kind, source, target, abs(change), key=key, reason=attribution.reason)
    balances = ({account: format_amount(each)} for each in (before, before + change))
    attribution.record(action, subject, *balances)
    return before + change
