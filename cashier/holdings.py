"""Where all the money is at the end of a day."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet, Sum

from cashier.ledger import changes_by
from cashier.models import BANK, OWNER, Account, DaySheet, Transfer
from cashier.opening_entries import CountedTransfers

# How the names of each kind of account begin.
_ACCOUNTS = {
    "purses": "purse:",
    "chips": "chips:",
    "credits": "credit:",
    "at_stake": "stakes:",
    "capital": BANK,
    "takings": "takings:",
    "owner": OWNER,
}


class Holdings(NamedTuple):
    purses: int = 0
    chips: int = 0
    credits: int = 0
    at_stake: int = 0
    capital: int = 0
    takings: int = 0
    owner: int = 0  # below zero by what the owner has put in

    @classmethod
    def on_sheet(cls, sheet: DaySheet) -> "Holdings":
        return cls(*(getattr(sheet, name) for name in cls._fields))

    @property
    def put_in(self) -> int:
        return -self.owner

    @property
    def held(self) -> int:
        return sum(self) - self.owner

    def less(self, other: "Holdings") -> "Holdings":
        return Holdings(*(mine - theirs for mine, theirs in zip(self, other, strict=True)))


def holdings_after(day: date) -> Holdings:
    """The present balances, with whatever later days have moved taken back."""
    present = _by_kind(Account.objects.values_list("name", "balance"))
    return present.less(moved_by(CountedTransfers().after(day)))


def moved_by(transfers: QuerySet[Transfer]) -> Holdings:
    # By day first. To add up by account alone, SQLite would read the whole ledger in that order.
    sums = transfers.values_list("day", "source", "target").annotate(Sum("amount"))
    return _by_kind(changes_by(row[1:] for row in sums.iterator()).items())


def _by_kind(amounts: Iterable[tuple[str, int]]) -> Holdings:
    """From an amount for each account. A night's accounts are of no kind."""
    sums = dict.fromkeys(_ACCOUNTS, 0)
    for account, amount in amounts:
        for kind, prefix in _ACCOUNTS.items():
            sums[kind] += amount if account.startswith(prefix) else 0
    return Holdings(**sums)
