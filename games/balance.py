"""A player's money as pages may show it: without what results have paid before their reveal."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from cashier.ledger import moved_under, read_accounts
from cashier.models import Account, chips_of, in_books_of, purse_of
from core.sql import Prepared
from games.catalog import GAMES
from games.funding import FUNDED_BY
from games.live.dealing.books import settlement_key
from games.models import Share, Table

_SHOWN = ("slug", "name", "fault")  # of a table at which the player has chips


class Credit(NamedTuple):
    machine: Table  # or the cash table, where it is a stack
    amount: int


@dataclass(frozen=True)
class Balance:
    purse: int
    chips: int
    credits: list[Credit]
    held_back: int  # paid already, and in neither the chips nor the credits above
    next_reveal: datetime | None
    cash_tables: dict[str, Table]  # by the name of the player's account at each

    @property
    def in_machines(self) -> list[Credit]:
        return [each for each in self.credits if not each.machine.is_cash]

    @property
    def stacks(self) -> list[Credit]:
        return [each for each in self.credits if each.machine.is_cash]

    @property
    def credit(self) -> int:
        return sum(each.amount for each in self.credits)


def balance_of(player_id: int, night_id: int | None = None) -> Balance:
    """In that night's books, where a purse is always empty, or else in the house's."""
    games = [name for name, game in GAMES.items() if game.is_on_credit]
    on_credit = _tables_of.objects(night=night_id, games=games)
    tables = {table.funding.player(player_id): table for table in on_credit}
    purse, chips = in_books_of(night_id, purse_of(player_id)), chips_of(player_id, night_id)
    accounts, unrevealed = _read_together([purse, chips, *tables], player_id, night_id)
    paid: Counter[str] = Counter()
    for share in unrevealed:
        paid[share.round.table.funding.player(player_id)] += paid_for(share)
    shown = {name: account.balance - paid[name] for name, account in accounts.items()}
    held = [Credit(table, shown[account]) for account, table in tables.items()]
    # A prize that was collected while the reels still turned is among the chips by now.
    collected = -sum(min(0, credit.amount) for credit in held)
    return Balance(
        purse=shown[purse],
        chips=max(0, shown[chips] - collected),
        credits=[credit for credit in held if credit.amount > 0],
        held_back=paid.total(),
        next_reveal=min((share.reveal_at for share in unrevealed), default=None),
        cash_tables={account: table for account, table in tables.items() if table.is_cash},
    )


def paid_for(share: Share) -> int:
    if not share.round.table.remembers:
        return share.staked + share.net
    # A stake that has won may have stayed on the table.
    return moved_under(settlement_key(share.round_id, share.player_id))


def _read_together(
    names: list[str], player_id: int, night_id: int | None
) -> tuple[dict[str, Account], set[Share]]:
    """Read again if a round may have settled between the two queries, as that would show."""
    own = {"player": player_id, "night": night_id, "now": timezone.now()}
    known: set[Share] = set()
    while True:
        accounts = read_accounts(names)
        if (unrevealed := set(unrevealed_shares.objects(**own))) == known:
            return accounts, unrevealed
        known = unrevealed


@Prepared
def unrevealed_shares(player: int, night: int | None, now: datetime) -> QuerySet[Share]:
    own = Share.objects.filter(player=player, night=night).held_back(now)
    return own.select_related("round__table").defer("round__record")


@Prepared
def _tables_of(night: int | None, games: list[str]) -> QuerySet[Table]:
    return Table.objects.filter(night=night, game__in=games).only(*_SHOWN, *FUNDED_BY)
