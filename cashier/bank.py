"""The capital that the owner puts into the bank."""

from django.db.models import Q

from cashier.ledger import Ledger, net_changes
from cashier.models import BANK, NIGHT, OWNER, Transfer
from core.money import as_decimal
from core.refusals import Refusal, gettext_noop

Kind = Transfer.Kind


def set_starting_capital(ledger: Ledger, capital: int) -> None:
    """Have the owner put in or take out the difference. Commissions so far stay in the bank."""
    if not (difference := capital - starting_capital()):
        return
    if Transfer.objects.filter(kind=Kind.STAKE).exclude(source__name__startswith=NIGHT).exists():
        raise Refusal(
            "bank_in_use",
            gettext_noop("Bets have been taken, so the starting capital stays at %(capital)s."),
            capital=as_decimal(starting_capital()),
        )
    if -difference > ledger.balance(BANK):
        message = gettext_noop("Staff have taken money out, so the capital cannot fall that far.")
        raise Refusal("bank_in_use", message)
    source, target = (OWNER, BANK) if difference > 0 else (BANK, OWNER)
    key = f"capital:{ledger.account(BANK).version}"
    ledger.post(Kind.CAPITAL, source, target, abs(difference), key=key)


def starting_capital() -> int:
    owners = Transfer.objects.filter(Q(source=OWNER) | Q(target=OWNER))  # which are indexed
    return net_changes(owners.filter(kind=Kind.CAPITAL))[BANK]
