"""The one module that moves money.

Locks are taken in one order everywhere: the door, tables by id, then the bank. Every movement
takes the bank's lock, so no other account needs one.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from django.db import connection, transaction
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
from core.drafts import draft
from core.sql import Prepared, placeholder, store

_ACCOUNTS = Prepared(lambda: Account.objects.filter(name__in=placeholder("names")))
_BETWEEN = Prepared(lambda first, last: Account.objects.filter(name__gt=first, name__lt=last))
_AMOUNT = Prepared(lambda key: Transfer.objects.filter(key=key).values_list("amount"))
_BANK_LOCK = Prepared(lambda: Account.objects.select_for_update().filter(name=BANK))
_STAKE, _REFUND, _PAYOUT = Transfer.Kind.STAKE, Transfer.Kind.REFUND, Transfer.Kind.PAYOUT


class Overdrawn(Exception):
    """A caller tried to move money that is not there: a fault, since callers check first."""


class Crossing(Exception):
    """A caller tried to move chips into or out of a night's books: a fault."""


class Wallet(NamedTuple):
    purse: int
    chips: int


class _ReadAccounts(dict[str, Account]):
    def __missing__(self, name: str) -> Account:
        self.update(read_accounts([name]))
        return self[name]


class Ledger:
    """The books, open for one transaction: post in memory, then `save` in a few statements."""

    def __init__(self, now: datetime) -> None:
        self.now = now
        self._accounts = _ReadAccounts({BANK: _locked_bank()})
        self.account: Callable[[str], Account] = self._accounts.__getitem__
        self._changed: dict[str, Account] = {}
        self._transfers: list[Transfer] = []
        self._run_of, self._day_of_run = "", date.min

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
            self._accounts.update(read_accounts(missing))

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
        giver, taker = self.account(source), self.account(target)
        if amount > giver.balance and not source.endswith(OWNER):
            raise Overdrawn(f"{source} cannot pay {amount} for {key}")
        if kind != self._run_of:
            self._begin_run_of(kind)
        day, changed = self._day_of_run, self._changed
        changed[source], changed[target] = giver, taker
        giver.balance, giver.version = giver.balance - amount, giver.version + 1
        taker.balance, taker.version = taker.balance + amount, taker.version + 1
        self._transfers.append(
            draft(
                Transfer,
                key=key,
                kind=self._run_of,
                source_id=source,
                target_id=target,
                amount=amount,
                source_balance=giver.balance,
                target_balance=taker.balance,
                at=self.now,
                day=day,
                round=round_id,
                rate=rate,
                reason=reason,
            )
        )
        if kind == _STAKE:
            giver.count_play(day, staked=amount)
        elif kind == _REFUND:
            taker.count_play(day, staked=-amount)
        elif kind == _PAYOUT:
            taker.count_play(day, paid=amount)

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

    def _begin_run_of(self, kind: Transfer.Kind) -> None:
        """Entries of one kind that follow each other all go to the same day."""
        self._run_of, self._day_of_run = str(kind), self.calendar.day_for(kind)
        if self._day_of_run != self.calendar.last_act:
            self.calendar = self.calendar.after(kind)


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
    return {name: found.get(name) or draft(Account, name=name) for name in wanted}


def moved_under(key: str) -> int:
    """The amount of the transfer with that key, or zero if there is none."""
    return sum(amount for (amount,) in _AMOUNT.rows(key=key))


def net_changes(transfers: QuerySet[Transfer]) -> Counter[str]:
    """By how much these transfers have changed each account."""
    return changes_by(transfers.values_list("source", "target", "amount"))


def changes_by(transfers: Iterable[tuple[str, str, int]]) -> Counter[str]:
    """Each is a source, a target and an amount."""
    moved: dict[str, int] = {}
    for source, target, amount in transfers:
        moved[source] = moved.get(source, 0) - amount
        moved[target] = moved.get(target, 0) + amount
    return Counter(moved)


def credits_of(player_id: int, night_id: int | None = None) -> dict[int, Account]:
    """The player's credit accounts, by machine."""
    prefix = credit_of(player_id, "", night_id)
    accounts = (
        _BETWEEN.objects(first=prefix, last=f"{prefix}~")
        if connection.vendor == "sqlite"  # whose LIKE would read every account
        else list(Account.objects.filter(name__startswith=prefix))
    )
    return {int(account.name.removeprefix(prefix)): account for account in accounts}


def accounts_of(player_id: int) -> list[str]:
    credit = [account.name for account in credits_of(player_id).values()]
    return [purse_of(player_id), chips_of(player_id), *credit]


def wallet_of(player_id: int) -> Wallet:
    purse, chips = purse_of(player_id), chips_of(player_id)
    accounts = read_accounts([purse, chips])
    return Wallet(accounts[purse].balance, accounts[chips].balance)
