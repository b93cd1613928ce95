"""A bot's own account: what it was told, and from that, what it should have.

Nothing here comes from a balance that the server gave. Of a round's record it takes only what
chance and the clock decided.
"""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from games.catalog import GAMES
from tests.faults.amounts import PURSE, Movement, hundredths
from tests.faults.by_replay import oracle_for
from tests.faults.oracles import standing

AT_CASHIER = ("buy", "cash-out")


@dataclass
class Entry:
    command: dict
    first_sent: float = field(default_factory=time.monotonic)
    acknowledged: float | None = None  # when it first was
    refused: str | None = None

    @property
    def is_answered(self):
        return bool(self.acknowledged or self.refused)


@dataclass
class Account:
    player: str
    game: str
    entries: dict[str, Entry] = field(default_factory=dict)  # by id or key, in the order sent
    results: dict[str, dict] = field(default_factory=dict)  # `settled` events, by round
    lasts: set[tuple[str, int]] = field(default_factory=set)  # each snapshot's last round and net

    def enter(self, command):
        entry = self.entries[command["id"]] = Entry(command)
        return entry

    def acknowledged(self, *kinds):
        commands = [entry.command for entry in list(self.entries.values()) if entry.acknowledged]
        return [each for each in commands if not kinds or each["type"] in kinds]

    def plays_by_round(self):
        rounds = defaultdict(list)
        for command in self.acknowledged(*GAMES[self.game].commands):
            rounds[command["round"]].append(command)
        return rounds

    def rounds_staked(self):
        """Those in which a stake of this player's was left standing."""
        return {name for name, plays in self.plays_by_round().items() if standing(plays)}


def movements_due(account, accounts, records, logs=None):
    """Every movement of this player's money that the acknowledged commands should have caused."""
    in_rounds = [*oracle_for(account.game).movements(account, accounts, records, logs)]
    due = (*_at_cashier(account), *in_rounds, *_at_a_machine(account, in_rounds))
    return Counter(each for each in due if each.amount)


def balances_due(account, movements):
    moved = Counter()
    for movement in movements.elements():
        moved[movement.kind] += movement.amount
    won = moved["payout"] + moved["refund"] - moved["stake"]
    bought, inserted = moved["purchase"] - moved["cash_out"], moved["insert"] - moved["collect"]
    on_credit = GAMES[account.game].is_on_credit
    return {
        "purse": PURSE - bought - moved["commission"],
        "chips": bought - inserted + (0 if on_credit else won),
        "credit": inserted + (won if on_credit else 0),
    }


def _at_cashier(account):
    for command in account.acknowledged(*AT_CASHIER):
        amount = hundredths(command["amount"])
        if command["type"] == "buy":
            yield Movement("purchase", chips := amount * 98 // 100)
            yield Movement("commission", amount - chips)
        else:
            yield Movement("cash_out", amount)


def _at_a_machine(account, in_rounds):
    net, credit = Counter(), 0
    for movement in in_rounds:
        net[movement.round] += -movement.amount if movement.kind == "stake" else movement.amount
    for command in account.acknowledged("insert", "collect", *GAMES[account.game].commands):
        if command["type"] == "insert":
            credit += hundredths(command["amount"])
            yield Movement("insert", hundredths(command["amount"]))
        elif command["type"] == "collect":
            yield Movement("collect", credit)
            credit = 0
        else:
            credit += net.pop(command["round"], 0)
