"""How much more each player may stake today, under their limit on losses."""

from collections import Counter
from collections.abc import Collection

from accounts.refusals import Refusal, gettext_noop
from cashier.ledger import Ledger
from cashier.limits import limits_on, lost_on
from cashier.models import Limit
from cashier.money import as_decimal
from games.models import Table


class Allowances:
    """For one batch, under the bank's lock. Losses are added up only for players with a limit."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._stored: dict[int, int | None] = {}
        self._unsaved: Counter[int] = Counter()

    def load(self, player_ids: Collection[int]) -> None:
        if not (missing := set(player_ids) - self._stored.keys()):
            return
        self._stored |= dict.fromkeys(missing)
        if limits := limits_on(Limit.Kind.LOSSES, missing, self._ledger.now):
            lost = lost_on(self._ledger.day, limits, Table.objects.machine_ids())
            self._stored |= {pk: limit - lost[pk] for pk, limit in limits.items()}

    def of(self, player_id: int) -> int | None:
        self.load([player_id])
        stored = self._stored[player_id]
        return None if stored is None else max(0, stored - self._unsaved[player_id])

    def check(self, player_id: int, stake: int) -> None:
        if (left := self.of(player_id)) is not None and stake > left:
            message = gettext_noop("Your daily limit on losses leaves %(left)s to stake.")
            raise Refusal("outside_limits", message, left=as_decimal(left))

    def count(self, player_id: int, lost: int) -> None:
        self._unsaved[player_id] += lost
