"""How much more each player may stake today, under their limit on losses."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from functools import cached_property

from cashier.ledger import Ledger
from cashier.limits import afresh_at, limits_on
from cashier.models import Limit, Transfer, chips_of, credit_of
from core.money import as_decimal
from core.refusals import Refusal, gettext_noop
from core.sql import Prepared, placeholder
from games.funding import AccountOf, Funding
from games.models import Round, Seat, StandingStake, Table, TableTally

_ACCOUNTS_AT_ONCE = 20_000  # SQLite takes 32,766 values in a statement

_AT_CASH_TABLES = Prepared(
    lambda: Seat.objects.filter(
        player__in=placeholder("players"), table__in=Table.objects.of_the_house().cash()
    ).values_list("player", "table")
)
_UNCOUNTED = Prepared(
    lambda: StandingStake.objects.filter(
        round__in=Round.objects.unfinished().filter(day__lt=placeholder("today"), table__night=None)
    ).values_list("player", "round", "stake")
)


class Allowances:
    """For one batch, under the bank's lock."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._limits: dict[int, int | None] = {}
        self.in_the_batch: Collection[Funding] = ()
        # By player and round: stakes from an earlier day that their table has yet to count today.
        self._standing: defaultdict[int, dict[str, int]] = defaultdict(dict)
        self.rounds_counted: set[str] = set()  # in this batch
        self._stacks: defaultdict[int, set[str]] = defaultdict(set)  # by player: their accounts

    @cached_property
    def _counted(self) -> set[AccountOf]:
        """Where anything can have been lost today. The floor may have a thousand other tables."""
        played = TableTally.objects.filter(day=self._ledger.day).values("table")
        fundings = [*Table.objects.filter(pk__in=played).fundings(), *self.in_the_batch]
        on_credit = (each.credit for each in fundings if each.counts_for_limits)
        return {chips_of, *filter(None, on_credit)}

    @cached_property
    def _afresh_at(self) -> datetime:
        return afresh_at(self._ledger.day)

    def load(self, player_ids: Collection[int]) -> None:
        if missing := set(player_ids) - self._limits.keys():
            limits = limits_on(Limit.Kind.LOSSES, missing, self._ledger.now)
            self._limits |= {pk: limits.get(pk) for pk in missing}
            for pk, table_id in _AT_CASH_TABLES.rows(players=list(limits)) if limits else ():
                self._stacks[pk].add(credit_of(pk, table_id))
            names = [name for pk in limits for name in self._accounts(pk)]
            for first in range(0, len(names), _ACCOUNTS_AT_ONCE):
                self._ledger.load(names[first : first + _ACCOUNTS_AT_ONCE])
            for pk, round_id, stake in _UNCOUNTED.rows(today=self._ledger.day) if limits else ():
                self._standing[pk][round_id] = stake

    def left(self, funding: Funding, kind: Transfer.Kind, player_id: int) -> int | None:
        """The most that the player may move in such a transfer at this table, if it is limited."""
        if kind != funding.limited:
            return None
        if player_id not in self._limits:
            self.load([player_id])
        if (limit := self._limits[player_id]) is None:
            return None
        accounts = map(self._ledger.account, self._accounts(player_id))
        lost = sum(account.lost_on(self._ledger.day) for account in accounts)
        standing = self._standing[player_id]
        lost += sum(standing[pk] for pk in standing.keys() - self.rounds_counted)
        return max(0, limit - lost - self._in_stacks(player_id))

    def check(self, funding: Funding, kind: Transfer.Kind, player_id: int, amount: int) -> None:
        if (left := self.left(funding, kind, player_id)) is not None and amount > left:
            message = gettext_noop(
                "Your daily limit on losses leaves %(left)s to stake. "
                "It starts afresh on %(moment)s. You can always cash out."
            )
            figures = {"left": as_decimal(left)}
            if held := self._in_stacks(player_id):
                figures["held"] = as_decimal(held)
                message = gettext_noop(
                    "Your daily limit on losses leaves %(left)s, since you could still lose the "
                    "%(held)s in your stack. It starts afresh on %(moment)s."
                )
            raise Refusal("outside_limits", message, moment=self._afresh_at, **figures)

    def _in_stacks(self, player_id: int) -> int:
        """All of that may yet be lost, since no limit cuts into a hand."""
        cash_tables = (each for each in self.in_the_batch if each.limited == Transfer.Kind.INSERT)
        names = self._stacks[player_id] | {each.player(player_id) for each in cash_tables}
        return sum(map(self._ledger.balance, names))

    def _accounts(self, player_id: int) -> set[str]:
        return self._stacks[player_id] | {account_of(player_id) for account_of in self._counted}
