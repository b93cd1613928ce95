"""The tables' side of the ledger: stakes into escrow, settlements out of it."""

from collections.abc import Collection, Mapping
from datetime import date, datetime
from functools import cached_property

from cashier.ledger import Ledger, read_accounts
from cashier.models import BANK, Account, Transfer, chips_of, stakes_at
from games.engine.game import Funds, Guest
from games.models import Round

Kind = Transfer.Kind


class Books:
    """One batch's money. The bank's lock is taken only if a job needs it."""

    def __init__(self, now: datetime) -> None:
        self._now = now
        self._opened: Ledger | None = None

    @property
    def ledger(self) -> Ledger:
        self._opened = self._opened or Ledger(self._now)
        return self._opened

    @property
    def day(self) -> date:
        return self.ledger.day

    @cached_property
    def _worst_cases(self) -> dict[str, int]:
        self.ledger.load([BANK])  # they are summed under its lock
        return dict(Round.objects.unfinished().values_list("id", "worst_case"))

    def expect(self, player_ids: Collection[int], table_ids: Collection[int]) -> None:
        if player_ids:
            self.ledger.load([*map(chips_of, player_ids), *map(stakes_at, table_ids)])

    def chips(self, player_ids: Collection[int]) -> dict[int, Account]:
        names = {player_id: chips_of(player_id) for player_id in player_ids}
        if self._opened:
            self._opened.load(names.values())
            return {player_id: self._opened.account(name) for player_id, name in names.items()}
        accounts = read_accounts(names.values())
        return {player_id: accounts[name] for player_id, name in names.items()}

    def funds(self, guest: Guest, round_id: str) -> Funds:
        capital = self.ledger.balance(BANK)
        promised = sum(self._worst_cases.values()) - self._worst_cases.get(round_id, 0)
        return Funds(self.ledger.balance(chips_of(guest.id)), capital, capital - promised)

    def promise(self, row: Round, worst_case: int) -> None:
        self._worst_cases[row.id] = row.worst_case = worst_case

    def stake(self, row: Round, guest: Guest, amount: int, step: int) -> None:
        """Move chips into the table's escrow, or back if the amount is negative."""
        chips, escrow, key = chips_of(guest.id), stakes_at(row.table_id), f"{row.id}:{step}"
        if amount > 0:
            self.ledger.post(Kind.STAKE, chips, escrow, amount, key=key, round_id=row.id)
        else:
            self.ledger.post(Kind.REFUND, escrow, chips, -amount, key=key, round_id=row.id)

    def settle(self, row: Round, returned: Mapping[Guest, int], kind: Kind) -> None:
        """Square the escrow with the bank, then empty it. The keys make it happen only once."""
        escrow, key = stakes_at(row.table_id), f"{row.id}:house"
        self.ledger.load([escrow, *(chips_of(guest.id) for guest in returned)])
        if (won := row.staked - row.returned) > 0:
            self.ledger.post(Kind.HOUSE_WIN, escrow, BANK, won, key=key, round_id=row.id)
        else:
            self.ledger.post(Kind.HOUSE_LOSS, BANK, escrow, -won, key=key, round_id=row.id)
        for guest, amount in sorted(returned.items()):
            key = f"{row.id}:player:{guest.id}"
            self.ledger.post(kind, escrow, chips_of(guest.id), amount, key=key, round_id=row.id)
        self.promise(row, 0)

    def save(self) -> None:
        if self._opened:
            self._opened.save()
