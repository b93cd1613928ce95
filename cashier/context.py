"""What any page may show of the cashier. Each value costs a query only if it is used."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.access import player_of
from cashier.commission import quote, rate_on
from cashier.days import open_day
from cashier.forms import fresh_key
from cashier.ledger import wallet_of
from cashier.limits import limits_today
from cashier.models import Limit

USUAL_PURCHASE = 100_00


def cashier_context(request: HttpRequest) -> dict[str, Any]:
    player = player_of(request)
    today: Any = SimpleLazyObject(lambda: rate_on(open_day()))
    return {
        "offer": player and SimpleLazyObject(lambda: _usual_purchase(player.pk, today.rate)),
        "today": today,
        "fresh_key": fresh_key,
    }


def _usual_purchase(player_id: int, rate: int) -> dict[str, int]:
    """What a page offers to buy in one tap. Empty if purse or limit leave too little."""
    money = min(USUAL_PURCHASE, wallet_of(player_id).purse)
    if limit := limits_today(player_id).get(Limit.Kind.PURCHASES):
        money = min(money, limit.left)
    bought = quote(money, rate)
    return {"money": money, **bought._asdict()} if bought.chips else {}
