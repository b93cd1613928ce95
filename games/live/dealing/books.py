"""The tables' side of the ledger: stakes into escrow, settlements out of it, and credit."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from datetime import date, datetime
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from cashier.ledger import Ledger, changes_by
from cashier.models import BANK, Account, Transfer
from core.sql import Prepared
from games.engine.game import Funds, Guest, check_chips
from games.engine.payouts import check_each, check_total
from games.funding import Funding
from games.live.dealing.allowances import Allowances
from games.log import Logged
from games.models import Move, Round
from games.promises import promises
from games.tallies import Tallies

Kind = Transfer.Kind

_TRANSFERS = Prepared(
    lambda round_id: Transfer.objects.filter(round=round_id).values_list(
        "source", "target", "amount"
    )
)


class Carried(NamedTuple):
    """The stakes that no transfer of a round accounts for, since they stay in the escrow."""

    into: Mapping[Guest, int] = {}
    out: Mapping[Guest, int] = {}


class Books:
    """One batch's money. The bank's lock is taken only if a job needs it."""

    def __init__(self, now: datetime) -> None:
        self._now = now
        self.tallies = Tallies()

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self._now)

    @cached_property
    def allowances(self) -> Allowances:
        return Allowances(self.ledger)

    @property
    def day(self) -> date:
        """Where a round that finishes now is counted."""
        return self.ledger.calendar.day_for(Kind.PAYOUT)

    @cached_property
    def _promised(self) -> defaultdict[str, dict[str, int]]:
        self.ledger.load([BANK])  # they are summed under its lock
        return promises()

    def read_ahead(self, *players: tuple[Funding, Collection[Guest]]) -> None:
        """Load in one query the accounts that these players use at these tables."""
        names = []
        for funding, guests in players:
            if ids := [guest.id for guest in guests]:
                names += [funding.escrow, funding.house, *map(funding.chips, ids)]
                names += map(funding.credit, ids) if funding.credit else ()
        if names:
            self.ledger.load(names)

    def chips(self, funding: Funding, guest: Guest) -> Account:
        return self.ledger.account(funding.chips(guest.id))

    def to_stake(self, funding: Funding, guest: Guest) -> int:
        """The player's credit at a table that has it, and otherwise their chips."""
        return self.ledger.balance(funding.player(guest.id))

    def capital(self, funding: Funding) -> int:
        return self.ledger.balance(funding.house)

    def room(self, funding: Funding, round_id: str) -> int:
        """The house's capital, less the worst cases of all its other rounds."""
        promised, capital = self._promised[funding.house], self.ledger.account(funding.house)
        return capital.balance - sum(promised.values()) + promised.get(round_id, 0)

    def funds(self, funding: Funding, guest: Guest, round_id: str) -> Funds:
        account = self.ledger.account
        own, house = account(funding.player(guest.id)), account(funding.house)
        return Funds(own.balance, house.balance, self.room(funding, round_id))

    def funds_within_limit(self, funding: Funding, guest: Guest, round_id: str) -> Funds:
        """For offering choices: chips that the limit on losses would not let go do not count."""
        funds = self.funds(funding, guest, round_id)
        left = self.allowances.left(funding, Kind.STAKE, guest.id)
        return funds if left is None else funds._replace(chips=min(funds.chips, left))

    def promise(self, funding: Funding, row: Round, worst_case: int) -> None:
        self._promised[funding.house][row.id] = row.worst_case = worst_case

    def check_insert(self, funding: Funding, guest: Guest, amount: int) -> None:
        check_chips(amount, held=self.chips(funding, guest).balance)
        self.allowances.check(funding, Kind.INSERT, guest.id, amount)

    def insert(self, funding: Funding, guest: Guest, amount: int, receipt: str) -> None:
        chips, credit = funding.chips(guest.id), funding.player(guest.id)
        self.ledger.post(Kind.INSERT, chips, credit, amount, key=f"move:{receipt}")

    def collect(self, funding: Funding, guest: Guest, receipt: str) -> None:
        chips, credit = funding.chips(guest.id), funding.player(guest.id)
        amount = self.ledger.balance(credit)
        self.ledger.post(Kind.COLLECT, credit, chips, amount, key=f"move:{receipt}")

    def stake(self, funding: Funding, row: Round, guest: Guest, amount: int, key: str) -> None:
        """Move a stake into the table's escrow, or back if the amount is negative."""
        player, escrow = funding.player(guest.id), funding.escrow
        if amount > 0:
            self.ledger.post(Kind.STAKE, player, escrow, amount, key=key, round_id=row.id)
        else:
            self.ledger.post(Kind.REFUND, escrow, player, -amount, key=key, round_id=row.id)

    def count_into_today(self, funding: Funding, row: Round, stakes: Mapping[Guest, int]) -> None:
        """For the limits on losses, once for each business day through which the stakes stand."""
        if row.day and row.day < self.ledger.day and funding.counts_for_limits:
            self.ledger.load(funding.player(guest.id) for guest in stakes)
            for guest, stake in stakes.items():
                self.ledger.count_as_staked(funding.player(guest.id), stake)
            self.allowances.rounds_counted.add(row.id)
        row.day = self.ledger.day

    def settle(
        self,
        funding: Funding,
        row: Round,
        returned: Mapping[Guest, int],
        kind: Kind,
        expected: Fraction | None = None,
        carried: Carried | None = None,
    ) -> None:
        """Square the escrow with the house, then pay out of it. The keys make it happen once."""
        self._check(funding, row, returned, kind, carried or Carried())
        escrow, house, key = funding.escrow, funding.house, f"{row.id}:house"
        self.ledger.load([escrow, house, *(funding.player(guest.id) for guest in returned)])
        if (won := row.staked - row.returned) > 0:
            self.ledger.post(Kind.HOUSE_WIN, escrow, house, won, key=key, round_id=row.id)
        else:
            self.ledger.post(Kind.HOUSE_LOSS, house, escrow, -won, key=key, round_id=row.id)
        for guest, amount in sorted(returned.items()):
            player, key = funding.player(guest.id), settlement_key(row.id, guest.id)
            self.ledger.post(kind, escrow, player, amount, key=key, round_id=row.id)
        self.promise(funding, row, 0)
        self.tallies.count(row, is_void=kind == Kind.REFUND, expected=expected)

    def _check(
        self,
        funding: Funding,
        row: Round,
        returned: Mapping[Guest, int],
        kind: Kind,
        carried: Carried,
    ) -> None:
        """What is about to be posted, against the record that is stored with it."""
        assert row.record
        if kind == Kind.REFUND and row.staked:
            self.ledger.save()  # this batch's stakes count too
            moved, gains = moved_in(row), {}
            for guest, back in returned.items():
                brought = carried.into.get(guest, 0) - moved[funding.player(guest.id)]
                gains[guest.id] = back + carried.out.get(guest, 0) - brought
            check_each(gains, {})
        recorded = sum(int(amount.replace(".", "")) for amount in row.record["net"])
        check_total(row.returned - row.staked, recorded)

    def save(self) -> None:
        if "ledger" in vars(self):
            self.ledger.save()
        self.tallies.save()


def moved_in(row: Round) -> Counter[str]:
    """By how much the round's stored transfers have changed each account."""
    return changes_by(_TRANSFERS.rows(round_id=row.id))


def stake_key(round_id: str, move: Move | Logged, player_id: int) -> str:
    """Of the transfer by which a move changes the player's stake."""
    key = f"{round_id}:{move.step}"
    return key if player_id == move.player_id else f"{key}:{player_id}"


def settlement_key(round_id: str, player_id: int) -> str:
    """Of the transfer by which a finished round pays the player, or gives their stakes back."""
    return f"{round_id}:player:{player_id}"
