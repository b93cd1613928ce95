"""Recompute every balance from the transfers."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from cashier.commission import quote
from cashier.models import Account, Transfer, night_of_account
from core.money import format_amount


def differences() -> Iterator[str]:
    """Each transfer is zero-sum, so if no balance differs, the books reconcile with the owner."""
    balances: Counter[str] = Counter()
    for transfer in Transfer.objects.order_by("pk").iterator():
        if night_of_account(transfer.source_id) != night_of_account(transfer.target_id):
            yield _crosses(transfer)
        for account, change, recorded in (
            (transfer.source_id, -transfer.amount, transfer.source_balance),
            (transfer.target_id, transfer.amount, transfer.target_balance),
        ):
            balances[account] += change
            if balances[account] != recorded:
                yield _differs(f"{account} ({transfer.key})", recorded, balances[account])
    stored = Counter(dict(Account.objects.values_list("name", "balance")))
    for account in sorted(stored.keys() | balances.keys()):
        if stored[account] != balances[account]:
            yield _differs(account, stored[account], balances[account])
    yield from _wrong_commissions()


def _wrong_commissions() -> Iterator[str]:
    kind = Transfer.Kind
    fees = dict(Transfer.objects.filter(kind=kind.COMMISSION).values_list("key", "amount"))
    for purchase in Transfer.objects.filter(kind=kind.PURCHASE).iterator():
        fee = fees.get(f"{purchase.key}:fee", 0)
        due = quote(purchase.amount + fee, purchase.rate or 0).commission
        if fee != due:
            yield _differs(f"{purchase.key}:fee", fee, due)


def _crosses(transfer: Transfer) -> str:
    message = _(
        "%(key)s goes from %(source)s to %(target)s, but a night's chips stay in its books."
    )
    return message % {
        "key": transfer.key,
        "source": transfer.source_id,
        "target": transfer.target_id,
    }


def _differs(what: str, stored: int, worked_out: int) -> str:
    return _("%(what)s is %(stored)s, but the ledger makes it %(worked_out)s.") % {
        "what": what,
        "stored": format_amount(stored),
        "worked_out": format_amount(worked_out),
    }
