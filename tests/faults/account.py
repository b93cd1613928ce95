"""A bot's own account: what it was told, and from that, what it should have.

Nothing here comes from a balance that the server gave. Of a round's record it takes only what
chance and the clock decided.
"""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from games.catalog import GAMES
from tests.faults.amounts import PURSE, STARTING_CHIPS, TOP_UP, Movement, hundredths, number_of
from tests.faults.by_replay import oracle_for
from tests.faults.oracles import standing
from tests.simulation.overheard import Overheard
from tests.support.plays import is_cash, remembers

AT_CASHIER = ("buy", "cash-out")
AT_THE_NIGHT = {
    "ticket": Movement("starting_chips", STARTING_CHIPS),
    "top-up": Movement("top_up", TOP_UP),
    "undo": Movement("top_up_undone", TOP_UP),
}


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
    game: str | None  # None for a night's guest who does not play
    entries: dict[str, Entry] = field(default_factory=dict)  # by id or key, in the order sent
    results: dict[str, dict] = field(default_factory=dict)  # `settled` events, by round
    lasts: set[tuple[str, int]] = field(default_factory=set)  # each snapshot's last round and net
    is_at_night: bool = False
    nets: set[tuple] = field(default_factory=set)  # of single bets, as a layout keeps them
    releases: list[Movement] = field(default_factory=list)  # from `released` events
    has_seen_the_end: bool = False  # of the night, which collects their credit
    overheard: Overheard = field(default_factory=Overheard)  # at a sealed table

    @property
    def plays_for_cash(self):
        return bool(self.game) and is_cash(GAMES[self.game])

    def enter(self, command):
        entry = self.entries[command["id"]] = Entry(command)
        return entry

    def acknowledged(self, *kinds):
        commands = [entry.command for entry in list(self.entries.values()) if entry.acknowledged]
        return [each for each in commands if not kinds or each["type"] in kinds]

    def plays_by_round(self):
        rounds = defaultdict(list)
        for command in self.acknowledged(*GAMES[self.game].commands) if self.game else ():
            rounds[command["round"]].append(command)
        return rounds

    def rounds_staked(self):
        """Those in which a stake of this player's was left standing."""
        if self.plays_for_cash or (self.game and remembers(GAMES[self.game])):
            return set()  # there the plays alone do not say
        return {name for name, plays in self.plays_by_round().items() if standing(plays)}

    def rounds_at_its_table(self, *known):
        """In order, of those that are known or that it played in."""
        played = self.plays_by_round()
        slugs = {name.rpartition("-")[0] for name in played}
        names = set(played).union(*known)
        return sorted((name for name in names if name.rpartition("-")[0] in slugs), key=number_of)


def movements_due(account, accounts, records, logs=None, cash=None):
    """Every movement of this player's money that the acknowledged commands should have caused."""
    due = [*_at_cashier(account)]
    due += [AT_THE_NIGHT[each["type"]] for each in account.acknowledged(*AT_THE_NIGHT)]
    if account.plays_for_cash:
        due += cash.movements[account.player]
    elif account.game:
        beside = [each for each in accounts if each.is_at_night == account.is_at_night]
        in_rounds = [*oracle_for(account.game).movements(account, beside, records, logs or {})]
        due += [*in_rounds, *_at_a_machine(account, in_rounds)]
    return Counter(each for each in due if each.amount)


def balances_due(account, movements):
    moved = Counter()
    for movement in movements.elements():
        moved[movement.kind] += movement.amount
    won = moved["payout"] + moved["refund"] - moved["stake"]
    bought, inserted = moved["purchase"] - moved["cash_out"], moved["insert"] - moved["collect"]
    given = moved["starting_chips"] + moved["top_up"] - moved["top_up_undone"]
    on_credit = account.game and GAMES[account.game].is_on_credit
    return {
        "purse": (0 if account.is_at_night else PURSE) - bought - moved["commission"],
        "chips": given + bought - inserted + (0 if on_credit else won),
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
    if account.has_seen_the_end and GAMES[account.game].is_on_credit:
        yield Movement("collect", credit)
