"""Where all the money is at the end of a day."""

from datetime import date
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, Sum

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
    present = _by_kind(Account.objects.all(), "name", "balance")
    return present.less(moved_by(CountedTransfers().after(day)))


def moved_by(transfers: QuerySet[Transfer]) -> Holdings:
    received = _by_kind(transfers, "target__name", "amount")
    return received.less(_by_kind(transfers, "source__name", "amount"))


def _by_kind(rows: QuerySet[Any], account: str, amount: str) -> Holdings:
    sums = {
        kind: Sum(amount, filter=Q((f"{account}__startswith", prefix)), default=0)
        for kind, prefix in _ACCOUNTS.items()
    }
    return Holdings(**rows.aggregate(**sums))
