"""Daily limits on purchases and losses: the player's own or the house's, whichever is stricter."""

from collections.abc import Collection
from datetime import date, datetime, timedelta

from django.db.models import Sum

from accounts.plain_sql import Prepared, blank
from accounts.refusals import Refusal, gettext_noop
from cashier.ledger import open_ledger
from cashier.models import CashierPolicy, Limit, Transfer, chips_of, credit_of, purse_of
from cashier.money import as_decimal

Kind = Transfer.Kind

COOLING_OFF = timedelta(hours=24)

_HOUSE_LIMITS = Prepared(lambda: CashierPolicy.objects.values_list("loss_limit", "purchase_limit"))
_OWN_LIMITS = Prepared(lambda: Limit.objects.filter(kind=blank("kind"), player__in=blank("ids")))


def set_limit(player_id: int, kind: Limit.Kind, amount: int | None) -> Limit:
    """A tighter limit acts at once. A looser one, or none, waits out the cooling-off."""
    with open_ledger() as ledger:  # its lock puts this before or after any bet, never during
        limit, _created = Limit.objects.get_or_create(player_id=player_id, kind=kind)
        in_force, was_coming = limit.at(ledger.now), limit.is_loosening(ledger.now)
        if in_force is None or (amount is not None and amount <= in_force):
            limit.amount, limit.loosens_to, limit.loosens_at = amount, None, None
        elif not was_coming or amount != limit.loosens_to:
            limit.amount, limit.loosens_to = in_force, amount
            limit.loosens_at = ledger.now + COOLING_OFF
        limit.save()
    return limit


def limits_on(kind: Limit.Kind, player_ids: Collection[int], now: datetime) -> dict[int, int]:
    """The limits in force, for those of the players who have one."""
    house = house_limit(kind)
    limits = dict.fromkeys(player_ids, house) if house else {}
    for own in _OWN_LIMITS.objects(kind=kind.value, ids=player_ids):
        if (amount := own.at(now)) is not None:
            limits[own.player_id] = min(amount, house or amount)
    return limits


def house_limit(kind: Limit.Kind) -> int:
    """Zero if the house has none."""
    for losses, purchases in _HOUSE_LIMITS.rows():
        return int(losses if kind == Limit.Kind.LOSSES else purchases)
    return 0


def spent_on(day: date, player_id: int) -> int:
    purchases = Transfer.objects.filter(
        source=purse_of(player_id), day=day, kind__in=[Kind.PURCHASE, Kind.COMMISSION]
    )
    spent: int = purchases.aggregate(all=Sum("amount", default=0))["all"]
    return spent


def playing_accounts(player_id: int, machine_ids: Collection[int]) -> list[str]:
    return [chips_of(player_id), *(credit_of(player_id, machine) for machine in machine_ids)]


def check_purchase(player_id: int, money: int, day: date, now: datetime) -> None:
    limit = limits_on(Limit.Kind.PURCHASES, [player_id], now).get(player_id)
    if limit is not None and money > (left := limit - spent_on(day, player_id)):
        message = gettext_noop("Your daily limit on purchases leaves %(left)s for today.")
        raise Refusal("outside_limits", message, left=as_decimal(max(0, left)))
