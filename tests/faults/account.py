"""A bot's own account: what it was told, and from that, what it should have.

Nothing here comes from a balance that the server gave. Of a round's record it takes only what
chance and the clock decided.
"""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from games.catalog import GAMES
from tests.faults.floor import BLACKJACK, PRICE, PRIZES, PURSE, ROULETTE, hundredths, written

SPOTS = {
    "17": {17},
    "0-1-2": {0, 1, 2},
    "dozen-2": set(range(13, 25)),
    "odd": set(range(1, 37, 2)),
    "high": set(range(19, 37)),
}
AT_CASHIER = ("buy", "cash-out")
HALF_STAKES_FOR = {"double": 2, "split": 2, "insure": 1}


@dataclass
class Entry:
    command: dict
    first_sent: float = field(default_factory=time.monotonic)
    acknowledged: float | None = None  # when it first was
    refused: str | None = None

    @property
    def is_answered(self):
        return bool(self.acknowledged or self.refused)


class Movement(NamedTuple):
    kind: str  # as the ledger names it
    amount: int
    round: str = ""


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

    def by_round(self, *kinds):
        rounds = defaultdict(list)
        for command in self.acknowledged(*kinds):
            rounds[command["round"]].append(command)
        return rounds

    def rounds_staked(self):
        """Those in which a stake of this player's was left standing."""
        commands = self.by_round("bet", "withdraw", "play")
        return {name for name, given in commands.items() if _standing(given)}


def movements_due(account, accounts, records):
    """Every movement of this player's money that the acknowledged commands should have caused."""
    if account.game == ROULETTE:
        at_table = _at_roulette(account, records)
    elif account.game == BLACKJACK:
        at_table = _at_blackjack(account, accounts, records)
    else:
        at_table = _at_slots(account, records)
    return Counter(each for each in (*_at_cashier(account), *at_table) if each.amount)


def balances_due(account, movements):
    moved = Counter()
    for movement in movements.elements():
        moved[movement.kind] += movement.amount
    won = moved["payout"] + moved["refund"] - moved["stake"]
    bought, inserted = moved["purchase"] - moved["cash_out"], moved["insert"] - moved["collect"]
    is_machine = account.game not in {ROULETTE, BLACKJACK}
    return {
        "purse": PURSE - bought - moved["commission"],
        "chips": bought - inserted + (0 if is_machine else won),
        "credit": inserted + (won if is_machine else 0),
    }


def _standing(commands):
    withdrawn = {each["bet"] for each in commands if each["type"] == "withdraw"}
    return [each for each in commands if each["type"] != "withdraw" and each["id"] not in withdrawn]


def _at_cashier(account):
    for command in account.acknowledged(*AT_CASHIER):
        amount = hundredths(command["amount"])
        if command["type"] == "buy":
            yield Movement("purchase", chips := amount * 98 // 100)
            yield Movement("commission", amount - chips)
        else:
            yield Movement("cash_out", amount)


def _at_roulette(account, records):
    for name, commands in account.by_round("bet", "withdraw").items():
        standing, paid = _standing(commands), 0
        for bet in (each for each in commands if each["type"] == "bet"):
            stake, covered = hundredths(bet["stake"]), SPOTS[bet["spot"]]
            yield Movement("stake", stake, name)
            if bet not in standing:
                yield Movement("refund", stake, name)
            elif name in records and int(records[name]["pocket"]) in covered:
                paid += stake * 36 // len(covered)
        yield Movement("payout", paid, name)


def _at_slots(account, records):
    credit = 0
    for command in account.acknowledged("insert", "play", "collect"):
        if command["type"] == "insert":
            credit += hundredths(command["amount"])
            yield Movement("insert", hundredths(command["amount"]))
        elif command["type"] == "collect":
            yield Movement("collect", credit)
            credit = 0
        else:
            name = command["round"]
            prize = PRIZES.get(tuple(records[name]["plays"][0]), 0) if name in records else 0
            credit += prize - PRICE
            yield from (Movement("stake", PRICE, name), Movement("payout", prize, name))


def _at_blackjack(account, accounts, records):
    """`accounts` are in seat order. A hand's worth depends on what the other seats drew."""
    seats = {
        each.player: each.by_round("bet", "act") for each in accounts if each.game == BLACKJACK
    }
    for name, commands in seats[account.player].items():
        first = _first_stake(commands)
        stakes = [first, *(first * HALF_STAKES_FOR.get(c.get("action"), 0) // 2 for c in commands)]
        yield from (Movement("stake", stake, name) for stake in stakes)
        if name in records:
            playing = {player: rounds[name] for player, rounds in seats.items() if name in rounds}
            net = _play_again(playing, records[name])[account.player]
            yield Movement("payout", sum(stakes) + net, name)


def _first_stake(commands):
    return sum(hundredths(each["stake"]) for each in commands if each["type"] == "bet")


def _play_again(playing, record):
    """Settle the acknowledged stakes and choices on the cards that were dealt."""
    acts = [each for commands in playing.values() for each in commands if each["type"] == "act"]
    actions = [each["action"] for each in sorted(acts, key=lambda each: each["turn"])]
    for position in record.get("timeouts", ()):
        actions.insert(position, record["actions"][position])
    stakes = [written(_first_stake(commands)) for commands in playing.values()]
    scenario = {"rules": "classic", "stakes": stakes, "cards": record["cards"], "actions": actions}
    return dict(zip(playing, GAMES[BLACKJACK].replay(scenario), strict=True))
