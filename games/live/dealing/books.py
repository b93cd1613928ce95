"""The tables' side of the ledger: stakes into escrow, settlements out of it, and credit."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from fractions import Fraction
from functools import cached_property

from cashier.ledger import Ledger
from cashier.models import BANK, Account, Transfer, chips_of, credit_of, stakes_at, takings_of
from core.sql import Prepared
from games.engine.game import Funds, Guest
from games.engine.payouts import check_each, check_total
from games.live.dealing.allowances import Allowances
from games.log import Logged
from games.models import Move, Round, Table
from games.tallies import Tallies

Kind = Transfer.Kind

_PROMISES = Prepared(lambda: Round.objects.promising().values_list("id", "worst_case"))


class Books:
    """One batch's money. The bank's lock is taken only if a job needs it."""

    def __init__(self, now: datetime) -> None:
        self._now = now
        self._tallies = Tallies()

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
    def _worst_cases(self) -> dict[str, int]:
        self.ledger.load([BANK])  # they are summed under its lock
        return dict(_PROMISES.rows())

    def read_ahead(self, players: Iterable[tuple[Table, Guest]]) -> None:
        """Load in one query the accounts that these players use at these tables."""
        names = []
        for table, guest in players:
            names += [stakes_at(table.pk), chips_of(guest.id)]
            if table.machine:
                names += [takings_of(table.pk), credit_of(guest.id, table.pk)]
        if names:
            self.ledger.load(names)

    def chips(self, guest: Guest) -> Account:
        return self.ledger.account(chips_of(guest.id))

    def credit(self, table: Table, guest: Guest) -> int:
        return self.ledger.balance(credit_of(guest.id, table.pk))

    def takings(self, table: Table) -> int:
        return self.ledger.balance(takings_of(table.pk))

    def funds(self, guest: Guest, round_id: str) -> Funds:
        capital = self.ledger.balance(BANK)
        promised = sum(self._worst_cases.values()) - self._worst_cases.get(round_id, 0)
        return Funds(self.chips(guest).balance, capital, capital - promised)

    def funds_within_limit(self, guest: Guest, round_id: str) -> Funds:
        """For offering choices: chips that the limit on losses would not let go do not count."""
        funds, left = self.funds(guest, round_id), self.allowances.of(guest.id)
        return funds if left is None else funds._replace(chips=min(funds.chips, left))

    def promise(self, row: Round, worst_case: int) -> None:
        self._worst_cases[row.id] = row.worst_case = worst_case

    def insert(self, move: Move, amount: int) -> None:
        chips, credit, key = _credit_move(move)
        self.ledger.post(Kind.INSERT, chips, credit, amount, key=key)

    def collect(self, move: Move) -> None:
        chips, credit, key = _credit_move(move)
        self.ledger.post(Kind.COLLECT, credit, chips, self.ledger.balance(credit), key=key)

    def stake(self, row: Round, guest: Guest, amount: int, key: str) -> None:
        """Move a stake into the table's escrow, or back if the amount is negative."""
        player, escrow = row.account_of(guest.id), stakes_at(row.table_id)
        if amount > 0:
            self.ledger.post(Kind.STAKE, player, escrow, amount, key=key, round_id=row.id)
        else:
            self.ledger.post(Kind.REFUND, escrow, player, -amount, key=key, round_id=row.id)

    def settle(
        self,
        row: Round,
        returned: Mapping[Guest, int],
        kind: Kind,
        expected: Fraction | None = None,
    ) -> None:
        """Square the escrow with the house, then empty it. The keys make it happen only once."""
        self._check(row, returned, kind)
        escrow, house, key = stakes_at(row.table_id), row.house_account, f"{row.id}:house"
        self.ledger.load([escrow, house, *(row.account_of(guest.id) for guest in returned)])
        if (won := row.staked - row.returned) > 0:
            self.ledger.post(Kind.HOUSE_WIN, escrow, house, won, key=key, round_id=row.id)
        else:
            self.ledger.post(Kind.HOUSE_LOSS, house, escrow, -won, key=key, round_id=row.id)
        for guest, amount in sorted(returned.items()):
            player, key = row.account_of(guest.id), settlement_key(row.id, guest.id)
            self.ledger.post(kind, escrow, player, amount, key=key, round_id=row.id)
        self.promise(row, 0)
        self._tallies.count(row, is_void=kind == Kind.REFUND, expected=expected)

    def _check(self, row: Round, returned: Mapping[Guest, int], kind: Kind) -> None:
        """What is about to be posted, against the record that is stored with it."""
        assert row.record
        if kind == Kind.REFUND and row.staked:
            self.ledger.save()  # this batch's stakes count too
            moved = moved_in(row)
            gains = {
                guest.id: moved[row.account_of(guest.id)] + back for guest, back in returned.items()
            }
            check_each(gains, {})
        recorded = sum(int(amount.replace(".", "")) for amount in row.record["net"])
        check_total(sum(returned.values()) - row.staked, recorded)

    def save(self) -> None:
        if "ledger" in vars(self):
            self.ledger.save()
        self._tallies.save()


def moved_in(row: Round) -> Counter[str]:
    """By how much the round's stored transfers have changed each account."""
    moved: Counter[str] = Counter()
    transfers = Transfer.objects.filter(round=row.id)
    for source, target, amount in transfers.values_list("source", "target", "amount"):
        moved.update({source: -amount, target: amount})
    return moved


def stake_key(round_id: str, move: Move | Logged, player_id: int) -> str:
    """Of the transfer by which a move changes the player's stake."""
    key = f"{round_id}:{move.step}"
    return key if player_id == move.player_id else f"{key}:{player_id}"


def settlement_key(round_id: str, player_id: int) -> str:
    """Of the transfer by which a finished round pays the player, or gives their stakes back."""
    return f"{round_id}:player:{player_id}"


def _credit_move(move: Move) -> tuple[str, str, str]:
    assert move.player_id is not None
    return (
        chips_of(move.player_id),
        credit_of(move.player_id, move.table_id),
        f"move:{move.receipt}",
    )
