"""Recompute every balance from the transfers."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import OuterRef, Subquery, Value
from django.db.models.functions import Concat
from django.utils.translation import gettext as _

from cashier.commission import quote
from cashier.models import Account, Transfer, night_of_account
from core.money import format_amount


def differences() -> Iterator[str]:
    """Each transfer is zero-sum, so if no balance differs, the books reconcile with the owner."""
    balances: Counter[str] = Counter()
    columns = ("key", "source", "target", "amount", "source_balance", "target_balance")
    transfers = Transfer.objects.order_by("pk").values_list(*columns).iterator()
    for key, source, target, amount, left, held in transfers:
        if night_of_account(source) != night_of_account(target):
            yield _crosses(key, source, target)
        balances[source] -= amount
        if balances[source] != left:
            yield _differs(f"{source} ({key})", left, balances[source])
        balances[target] += amount
        if balances[target] != held:
            yield _differs(f"{target} ({key})", held, balances[target])
    stored = Counter(dict(Account.objects.values_list("name", "balance")))
    for account in sorted(stored.keys() | balances.keys()):
        if stored[account] != balances[account]:
            yield _differs(account, stored[account], balances[account])
    yield from _wrong_commissions()


def _wrong_commissions() -> Iterator[str]:
    kind = Transfer.Kind
    fees = Transfer.objects.filter(kind=kind.COMMISSION, key=Concat(OuterRef("key"), Value(":fee")))
    purchases = Transfer.objects.filter(kind=kind.PURCHASE).order_by("pk")
    rows = purchases.values_list("key", "amount", "rate", Subquery(fees.values("amount")))
    for key, chips, rate, charged in rows.iterator():
        if (fee := charged or 0) != (due := quote(chips + fee, rate or 0).commission):
            yield _differs(f"{key}:fee", fee, due)


def _crosses(key: str, source: str, target: str) -> str:
    message = _(
        "%(key)s goes from %(source)s to %(target)s, but a night's chips stay in its books."
    )
    return message % {"key": key, "source": source, "target": target}


def _differs(what: str, stored: int, worked_out: int) -> str:
    return _("%(what)s is %(stored)s, but the ledger makes it %(worked_out)s.") % {
        "what": what,
        "stored": format_amount(stored),
        "worked_out": format_amount(worked_out),
    }
