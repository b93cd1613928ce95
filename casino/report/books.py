"""The bank from opening to closing, where the money is, and whether it all adds up."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from cashier.days import ONE_DAY, next_to_close
from cashier.holdings import Holdings, holdings_after
from cashier.models import BANK, DaySheet, Transfer
from cashier.opening_entries import CountedTransfers
from casino.report.corrections import Correction, Place, change_in
from casino.report.days import Day
from casino.report.play import GamePlay


class BankLine(NamedTuple):
    label: str
    amount: int


class Check(NamedTuple):
    """Two figures that were kept apart and must agree."""

    claim: str
    difference: int


@dataclass(frozen=True)
class Reconciliation:
    opening_capital: int
    movements: list[BankLine]  # of the bank's capital
    closing: Holdings
    unexplained_bets: int

    @property
    def holdings(self) -> list[BankLine]:
        return [
            BankLine(_("Purses"), self.closing.purses),
            BankLine(_("Chips outstanding"), self.closing.chips),
            BankLine(_("Machine credit"), self.closing.credits),
            BankLine(_("At stake"), self.closing.at_stake),
            BankLine(_("The bank’s capital"), self.closing.capital),
            BankLine(_("Machine takings"), self.closing.takings),
        ]

    @property
    def checks(self) -> list[Check]:
        moved = self.closing.capital - self.opening_capital
        explained = sum(entry.amount for entry in self.movements)
        return [
            Check(
                _("The money held is exactly what the owner has put in."),
                self.closing.held - self.closing.put_in,
            ),
            Check(_("The bank’s movements explain its closing capital."), moved - explained),
            Check(_("Earnings from bets are stakes less what was paid."), self.unexplained_bets),
        ]

    @property
    def reconcile(self) -> bool:
        return not any(check.difference for check in self.checks)


def books_of(
    days: list[Day], games: list[GamePlay], corrections: list[Correction]
) -> Reconciliation:
    """The books over days that are all in the ledger, and follow one another."""
    tables = [each for game in games for each in game.tables]
    at_the_bank = sum(play.earned for table, play in tables if table.funding.house == BANK)
    starting = _starting_capital([day.date for day in days])
    by_staff = [
        BankLine(_("Corrections to chips"), -change_in(Place.CHIPS, corrections)),
        BankLine(_("Put in or taken out by staff"), change_in(Place.BANK, corrections)),
    ]
    return Reconciliation(
        opening_capital=_holdings(days[0].date - ONE_DAY).capital,
        movements=[
            *([BankLine(_("Starting capital"), starting)] if starting else []),
            BankLine(_("Commissions"), sum(day.earned.commissions for day in days)),
            BankLine(_("Won or lost at the tables"), at_the_bank),
            *(entry for entry in by_staff if entry.amount),
        ],
        closing=_holdings(days[-1].date),
        unexplained_bets=sum(day.earned.bets for day in days)
        - sum(game.play.earned for game in games),
    )


def _holdings(day: date) -> Holdings:
    if sheet := DaySheet.objects.filter(day=day).first():
        return Holdings.on_sheet(sheet)
    return holdings_after(day) if day >= next_to_close() else Holdings()  # before the first day


def _starting_capital(days: list[date]) -> int:
    moved = CountedTransfers().on(*days).filter(kind=Transfer.Kind.CAPITAL)
    return sum(each.amount if each.target_id == BANK else -each.amount for each in moved)
