"""What a player does at the cashier's counter."""

from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from cashier.commission import quote, rate_on
from cashier.ledger import Ledger, moved_under, open_ledger
from cashier.limits import check_purchase
from cashier.models import BANK, OWNER, CashierPolicy, Transfer, chips_of, purse_of
from cashier.signals import chips_changed
from core.money import as_decimal
from core.refusals import Refusal, gettext_noop

Kind = Transfer.Kind


class Purchase(NamedTuple):
    money: int
    chips: int


def open_purse(player: Player) -> None:
    with open_ledger() as ledger:
        amount, purse = CashierPolicy.current().starting_purse, purse_of(player.pk)
        ledger.post(Kind.STARTING_PURSE, OWNER, purse, amount, key=f"starting-purse:{player.pk}")


def buy_chips(player: Player, money: int, key: str, quoted_rate: int | None = None) -> int | None:
    """Give the chips that the money bought, or None if this key has bought some already."""
    purse, key = purse_of(player.pk), _purchase_key(player, key)
    with open_ledger() as ledger:
        if _is_done(key):
            return None
        today = rate_on(ledger.day)
        chips, commission = quote(money, today.rate)
        _check_buyer(ledger, player, money, chips)
        if quoted_rate not in {None, today.rate}:
            message = gettext_noop("The commission is now %(rate)s%%. Look again, then confirm.")
            raise Refusal("rate_changed", message, rate=as_decimal(today.rate))
        today.save()  # the day's first purchase freezes its rate
        ledger.post(Kind.PURCHASE, purse, chips_of(player.pk), chips, key=key, rate=today.rate)
        ledger.post(Kind.COMMISSION, purse, BANK, commission, key=f"{key}:fee", rate=today.rate)
        tell_open_pages(player)
    return chips


def cash_out(player: Player, amount: int, key: str) -> int | None:
    """Give the amount cashed out, or None if this key has done so already."""
    chips, key = chips_of(player.pk), _cash_out_key(player, key)
    with open_ledger() as ledger:
        if _is_done(key):
            return None
        if amount > ledger.balance(chips):
            message = gettext_noop("You have only %(held)s in chips that are not at stake.")
            raise Refusal("insufficient_chips", message, held=as_decimal(ledger.balance(chips)))
        ledger.post(Kind.CASH_OUT, chips, purse_of(player.pk), amount, key=key)
        tell_open_pages(player)
    return amount


def purchase_made(player: Player, key: str) -> Purchase:
    """What this key bought, whether just now or when it first came."""
    key = _purchase_key(player, key)
    moved = dict(Transfer.objects.filter(key__in=[key, f"{key}:fee"]).values_list("key", "amount"))
    return Purchase(sum(moved.values()), moved[key])


def cash_out_made(player: Player, key: str) -> int:
    return moved_under(_cash_out_key(player, key))


def _purchase_key(player: Player, key: str) -> str:
    return f"purchase:{player.pk}:{key}"


def _cash_out_key(player: Player, key: str) -> str:
    return f"cash-out:{player.pk}:{key}"


def _check_buyer(ledger: Ledger, player: Player, money: int, chips: int) -> None:
    buyer = Player.objects.of_the_house().admitted().filter(pk=player.pk)
    if not buyer.exclude(pk__in=buyer.inside_by_ticket_alone()).exists():
        raise Refusal("not_admitted", gettext_noop("You can buy chips only while you are inside."))
    if money > (held := ledger.balance(purse_of(player.pk))):
        message = gettext_noop("Your purse holds only %(held)s.")
        raise Refusal("insufficient_funds", message, held=as_decimal(held))
    check_purchase(player.pk, money, ledger.day, ledger.now)
    if not chips:
        message = gettext_noop("That would buy no chips once the commission is taken.")
        raise Refusal("invalid_amount", message)


def _is_done(key: str) -> bool:
    return bool(moved_under(key))


def tell_open_pages(player: Player) -> None:
    transaction.on_commit(lambda: chips_changed.send(Player, player_id=player.pk), robust=True)
