"""What any page may show of the cashier. Each value costs a query only if it is used."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.access import player_of
from cashier.commission import rate_on
from cashier.days import open_day
from cashier.forms import fresh_key
from cashier.ledger import credits_of, wallet_of


def cashier_context(request: HttpRequest) -> dict[str, Any]:
    player = player_of(request)
    return {
        "wallet": player and SimpleLazyObject(lambda: wallet_of(player.pk)._asdict()),
        "credit": player and SimpleLazyObject(lambda: {"total": _credit(player.pk)}),
        "today": SimpleLazyObject(lambda: rate_on(open_day())),
        "fresh_key": fresh_key,
    }


def _credit(player_id: int) -> int:
    return sum(account.balance for account in credits_of(player_id).values())
