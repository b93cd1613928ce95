"""Daily limits on purchases and losses: the player's own or the house's, whichever is stricter."""

from collections.abc import Collection
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Sum
from django.utils import timezone

from cashier.days import ONE_DAY, due_to_start, open_day
from cashier.ledger import accounts_of, open_ledger, read_accounts
from cashier.models import CashierPolicy, Limit, Transfer, purse_of
from core.money import as_decimal
from core.refusals import Refusal, gettext_noop
from core.sql import Prepared, placeholder

Kind = Transfer.Kind

COOLING_OFF = timedelta(hours=24)
NEXT_TO_NOTHING = 10  # less than this is no stake at any table

_HOUSE_LIMITS = Prepared(lambda: CashierPolicy.objects.values_list("loss_limit", "purchase_limit"))
_OWN_LIMITS = Prepared(
    lambda: Limit.objects.filter(kind=placeholder("kind"), player__in=placeholder("ids"))
)


class LimitToday(NamedTuple):
    kind: Limit.Kind
    in_force: int
    used: int
    afresh_at: datetime

    @property
    def left(self) -> int:
        return max(0, self.in_force - self.used)

    @property
    def is_reached(self) -> bool:
        return self.left < NEXT_TO_NOTHING


def limits_today(player_id: int, held_back: int = 0) -> dict[Limit.Kind, LimitToday]:
    """The limits that hold for a player. `held_back` is as for `used_today`."""
    now = timezone.now()
    in_force = {kind: limits_on(kind, [player_id], now).get(player_id) for kind in Limit.Kind}
    if all(amount is None for amount in in_force.values()):
        return {}
    used, afresh = used_today(player_id, held_back), afresh_at(open_day(now))
    return {
        kind: LimitToday(kind, amount, used[kind], afresh)
        for kind, amount in in_force.items()
        if amount is not None
    }


def used_today(player_id: int, held_back: int = 0) -> dict[Limit.Kind, int]:
    """What results have paid before their reveal, `held_back`, does not make up for losses yet."""
    day = open_day()
    lost = sum(account.lost_on(day) for account in read_accounts(accounts_of(player_id)).values())
    return {
        Limit.Kind.PURCHASES: spent_on(day, player_id),
        Limit.Kind.LOSSES: lost + held_back,
    }


def afresh_at(day: date) -> datetime:
    return due_to_start(day + ONE_DAY)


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


def check_purchase(player_id: int, money: int, day: date, now: datetime) -> None:
    limit = limits_on(Limit.Kind.PURCHASES, [player_id], now).get(player_id)
    if limit is not None and money > (left := limit - spent_on(day, player_id)):
        message = gettext_noop(
            "Your daily limit on purchases leaves %(left)s for today. "
            "It starts afresh on %(moment)s."
        )
        left = max(0, left)
        raise Refusal("outside_limits", message, left=as_decimal(left), moment=afresh_at(day))
