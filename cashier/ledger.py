"""The one module that moves money.

Locks are taken in one order everywhere: the door, tables by id, then the bank. Every movement
takes the bank's lock, so no other account needs one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from cashier.days import Calendar
from cashier.earnings import tally
from cashier.models import (
    BANK,
    OWNER,
    Account,
    Transfer,
    chips_of,
    credit_of,
    night_of_account,
    purse_of,
)
from core.sql import Prepared, placeholder, store

_ACCOUNTS = Prepared(lambda: Account.objects.filter(name__in=placeholder("names")))
_BANK_LOCK = Prepared(lambda: Account.objects.select_for_update().filter(name=BANK))


class Overdrawn(Exception):
    """A caller tried to move money that is not there: a fault, since callers check first."""


class Crossing(Exception):
    """A caller tried to move chips into or out of a night's books: a fault."""


class Wallet(NamedTuple):
    purse: int
    chips: int


class Ledger:
    """The books, open for one transaction: post in memory, then `save` in a few statements."""

    def __init__(self, now: datetime) -> None:
        self.now = now
        self._accounts = {BANK: _locked_bank()}
        self._changed: dict[str, Account] = {}
        self._transfers: list[Transfer] = []

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar.read(self.now)

    @property
    def day(self) -> date:
        """Where play goes. Other entries may stay behind: see `Calendar.day_for`."""
        return self.calendar.open_day

    def load(self, names: Iterable[str]) -> None:
        """Read many accounts in one query, ahead of their use."""
        if missing := set(names) - self._accounts.keys():
            self._accounts |= read_accounts(missing)

    def account(self, name: str) -> Account:
        if name not in self._accounts:
            self.load([name])
        return self._accounts[name]

    def balance(self, name: str) -> int:
        return self.account(name).balance

    def post(
        self,
        kind: Transfer.Kind,
        source: str,
        target: str,
        amount: int,
        *,
        key: str,
        round_id: str = "",
        rate: int | None = None,
        reason: str = "",
    ) -> None:
        """Move an amount, unless it is zero. The database refuses a `key` that it has seen."""
        if not amount:
            return
        if night_of_account(source) != night_of_account(target):
            raise Crossing(f"{source} cannot pay {target} for {key}")
        if not source.endswith(OWNER) and amount > self.balance(source):
            raise Overdrawn(f"{source} cannot pay {amount} for {key}")
        if (day := self.calendar.day_for(kind)) != self.calendar.last_act:
            self.calendar = self.calendar.after(kind)
        self._transfers.append(
            Transfer(
                key=key,
                kind=kind,
                source_id=source,
                target_id=target,
                amount=amount,
                source_balance=self._change(source, -amount),
                target_balance=self._change(target, amount),
                at=self.now,
                day=day,
                round=round_id,
                rate=rate,
                reason=reason,
            )
        )
        match kind:
            case Transfer.Kind.STAKE:
                self.account(source).count_play(day, staked=amount)
            case Transfer.Kind.REFUND:
                self.account(target).count_play(day, staked=-amount)
            case Transfer.Kind.PAYOUT:
                self.account(target).count_play(day, paid=amount)

    def collect(self, credit: str, chips: str, part: int | None = None) -> int:
        """Move credit, all or a part, into its player's chips, and say how much that was."""
        account = self.account(credit)
        amount, key = part or account.balance, f"{credit}:{account.version}"
        self.post(Transfer.Kind.COLLECT, credit, chips, amount, key=key)
        return amount

    def count_as_staked(self, name: str, amount: int) -> None:
        """A stake from an earlier day that is still in play may be lost today."""
        account = self._changed[name] = self.account(name)
        account.count_play(self.day, staked=amount)

    def save(self) -> None:
        kept = ["balance", "version", "play_day", "staked", "paid"]
        store(self._changed.values(), key=["name"], replacing=kept)
        store(self._transfers)
        tally(self._transfers)
        self._changed, self._transfers = {}, []

    def _change(self, name: str, amount: int) -> int:
        account = self._changed[name] = self.account(name)
        account.balance += amount
        account.version += 1
        return account.balance


def _locked_bank() -> Account:
    if found := _BANK_LOCK.objects():
        return found[0]
    return Account.objects.select_for_update().get_or_create(name=BANK)[0]


@contextmanager
def open_ledger() -> Iterator[Ledger]:
    """A transaction that holds the bank's lock, and saves what was posted in it."""
    with transaction.atomic():
        ledger = Ledger(timezone.now())
        yield ledger
        ledger.save()


def read_accounts(names: Iterable[str]) -> dict[str, Account]:
    """Accounts by name. One that has had no transfer yet is empty."""
    wanted = set(names)
    found = {account.name: account for account in _ACCOUNTS.objects(names=wanted)}
    return {name: found.get(name) or Account(name=name) for name in wanted}


def net_changes(transfers: QuerySet[Transfer]) -> Counter[str]:
    """By how much these transfers have changed each account."""
    moved: Counter[str] = Counter()
    for source, target, amount in transfers.values_list("source", "target", "amount"):
        moved.update({source: -amount, target: amount})
    return moved


def credits_of(player_id: int, night_id: int | None = None) -> dict[int, Account]:
    """The player's credit accounts, by machine."""
    prefix = credit_of(player_id, "", night_id)
    accounts = Account.objects.filter(name__startswith=prefix)
    return {int(account.name.removeprefix(prefix)): account for account in accounts}


def accounts_of(player_id: int) -> list[str]:
    credit = [account.name for account in credits_of(player_id).values()]
    return [purse_of(player_id), chips_of(player_id), *credit]


def wallet_of(player_id: int) -> Wallet:
    purse, chips = purse_of(player_id), chips_of(player_id)
    accounts = read_accounts([purse, chips])
    return Wallet(accounts[purse].balance, accounts[chips].balance)
