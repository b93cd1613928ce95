"""One party's time at the tables, played at once by running the writer's batches directly."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import cast

from accounts.socket_auth import SocketLogin
from casino.demo import habits
from core.money import parse_amount
from games.engine.commands import Command, Wager
from games.engine.game import BETTING, SETTLED, Json
from games.engine.remembering import RememberingGame
from games.live.writer import batch
from games.live.writer.cache import TableCache
from games.live.writer.jobs import Look, Order
from games.models import Table

# Long enough for a result to be shown, and too short for a turn to run out or a seat to go quiet.
STEP = timedelta(seconds=14)
QUICK_STEP = timedelta(seconds=1.5)  # at a cash table, whose deal hardly waits for the seeds


@dataclass(eq=False)
class Sitter:
    login: SocketLogin
    table: Table
    usual_stake: int
    rounds_left: int

    def is_done(self, seen: Json) -> bool:
        is_between_rounds = seen["phase"] in {BETTING, SETTLED}
        return not self.rounds_left and is_between_rounds and not self._has_bets_standing(seen)

    def commands(self, seen: Json) -> list[Command]:
        if self._has_bets_standing(seen):
            return self._play_on_or_leave(seen) if seen["phase"] == BETTING else []
        if not (move := habits.next_move(self.table, seen, self.usual_stake)):
            if seen["phase"] == BETTING:  # there is no seat for them, or the machine has stopped
                self.rounds_left = 0
            return []
        self.rounds_left -= isinstance(move, Wager)
        if isinstance(move, Wager) and not self.table.machine:
            return [move, habits.command(self.table, seen, type="ready")]
        return [move]

    def _has_bets_standing(self, seen: Json) -> bool:
        has_stake = parse_amount(seen["you"]["staked"], allow_zero=True) > 0
        return has_stake and isinstance(self.table.rules, RememberingGame)

    def _play_on_or_leave(self, seen: Json) -> list[Command]:
        """Having left, they still look on, since nobody else keeps the table's time."""
        if not self.rounds_left:
            is_seated = seen["you"]["seated"]
            return [habits.command(self.table, seen, type="leave")] if is_seated else []
        self.rounds_left -= 1
        move = habits.next_move(self.table, seen, self.usual_stake)
        return [*filter(None, [move]), habits.command(self.table, seen, type="ready")]


@dataclass(eq=False)
class CashSitter(Sitter):
    """Their party needs at least two at the table."""

    hands_played: set[str] = field(default_factory=set)

    def is_done(self, seen: Json) -> bool:
        return bool(self.hands_played) and not seen["you"]["seated"]

    def commands(self, seen: Json) -> list[Command]:
        you = seen["you"]
        if you["in_hand"]:
            self.hands_played.add(seen["round"])
        is_alone = bool(self.hands_played) and seen["round"] is None
        if (is_alone or len(self.hands_played) >= self.rounds_left) and not you["in_hand"]:
            return [] if you["leaving"] else [habits.command(self.table, seen, type="leave")]
        return [*filter(None, [habits.next_move(self.table, seen, self.usual_stake)])]


def play_sitting(party: list[Sitter], cache: TableCache, wait: Callable[[timedelta], None]) -> None:
    """Each batch takes what everyone decided from the last, at all their tables together."""
    orders: list[Order] = []
    while party:
        news = batch.commit([*orders, *(Look(each.table.pk, each) for each in party)], cache)
        seen = {cast(Sitter, look.caller): cast(Json, shown) for look, shown in news.snapshots}
        party = [each for each in party if not each.is_done(seen[each])]
        orders = [
            Order(each.table.pk, each, command)
            for each in party
            for command in each.commands(seen[each])
        ]
        is_hurried = any(isinstance(order.caller, CashSitter) for order in orders)
        wait(QUICK_STEP if is_hurried else STEP)
