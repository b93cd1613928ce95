"""What the casino should hold, in a few dictionaries. It must import nothing from the casino.

It is told what was acknowledged and what chance gave, and works out every amount by itself.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from tests.simulation.cash_table import CashTable
from tests.simulation.oracles import Oracle

CAPITAL, PURSE = 1_000_000_00, 300_00
CAPACITY, USUAL_RATE = 3, 2_00
KEPT_WHILE_QUIET = timedelta(minutes=2)


@dataclass
class Round:
    """The plays that were acknowledged, each with its player."""

    id: str
    table: int
    oracle: Oracle
    is_at_a_machine: bool
    bets: dict[str, tuple[int, dict]] = field(default_factory=dict)  # still standing, by id
    choices: list[tuple[int, dict]] = field(default_factory=list)
    acknowledged: list[str] = field(default_factory=list)  # their ids, in order
    seats: dict[int, int] = field(default_factory=dict)
    seeds: dict[int, str] = field(default_factory=dict)  # sent by themselves
    in_escrow: Counter = field(default_factory=Counter)

    def after(self, player, command):
        bets, choices = dict(self.bets), list(self.choices)
        seeds = dict(self.seeds)
        if command["type"] == "withdraw":
            bets.pop(command.get("bet"), None)  # only an oracle knows what is on a spot
        elif command["type"] == "seed":
            seeds[player] = command["seed"]
        elif "turn" in command:
            choices.append((player, command))
        else:
            bets[command["id"]] = player, command
        acknowledged = [*self.acknowledged, command["id"]]
        return replace(self, bets=bets, choices=choices, seeds=seeds, acknowledged=acknowledged)

    def heir(self, standing):
        """The table's next round, which holds these stakes from now on, opened yet or not."""
        slug, _, number = self.id.rpartition("-")
        name = f"{slug}-{int(number) + 1}"
        return Round(name, self.table, self.oracle, False, dict(self.bets), in_escrow=standing)

    def forget_ended_bets(self):
        layout = self.oracle.layout
        self.bets = {
            name: (player, bet)
            for name, (player, bet) in self.bets.items()
            if self.in_escrow[player] and (not layout or layout.named(player, {"bet": name}))
        }


class Door:
    def __init__(self):
        self.inside, self.line, self.excluded = set(), [], set()

    def enter(self, player):
        if player not in {*self.inside, *self.line, *self.excluded}:
            self.line.append(player)
        self._call_the_line()

    def leave(self, player):
        self.inside.discard(player)
        self.line = [each for each in self.line if each != player]
        self._call_the_line()

    def _call_the_line(self):
        while self.line and len(self.inside) < CAPACITY:
            self.inside.add(self.line.pop(0))


class Model:
    def __init__(self, takings):
        """`takings` has what each machine starts with, by its id."""
        self.machines, self.cash_tables = list(takings), {}
        self.balances, self.door, self.rounds = Counter(), Door(), {}
        self.last_bet_at = {}  # by table and player, until they leave
        self.shown_until = {}  # by cash table and player
        self.rates = defaultdict(lambda: USUAL_RATE)
        self.commissions, self.won = Counter(), Counter()  # by business day
        self.first_day, self.closed_early = self.clock_day, date.min
        self.move("owner", "bank", CAPITAL)
        for machine, amount in takings.items():
            self.move("owner", self.house_of(machine), amount)

    @property
    def clock_day(self):
        return (datetime.now(ZoneInfo("Europe/Madrid")) - timedelta(hours=6)).date()

    @property
    def day(self):
        return max(self.clock_day, self.closed_early + timedelta(days=1))

    def add_cash_table(self, table, game, settings):
        self.cash_tables[table] = CashTable(game, settings, partial(self._book_at, table))

    def _book_at(self, table, player, kind, amount, _round_id):
        """Neither the bank nor the day's earnings have any part in it."""
        other = f"chips:{player}" if kind in {"insert", "collect"} else f"stakes:{table}"
        sign = -1 if kind in {"stake", "collect"} else 1
        self.move(other, f"credit:{player}:{table}", sign * amount)

    def chips(self, player):
        return self.balances[f"chips:{player}"]

    def account_at(self, table, player):
        return f"credit:{player}:{table}" if table in self.machines else f"chips:{player}"

    def house_of(self, table):
        return f"takings:{table}" if table in self.machines else "bank"

    def move(self, source, target, amount):
        self.balances[source] -= amount
        self.balances[target] += amount

    def chips_for(self, money):
        return money * (100_00 - self.rates[self.day]) // 100_00

    def buy(self, player, money):
        chips = self.chips_for(money)
        self.move(f"purse:{player}", f"chips:{player}", chips)
        self.move(f"purse:{player}", "bank", money - chips)
        self.commissions[self.day] += money - chips

    def collect(self, player, machines):
        for machine in machines:
            credit = self.account_at(machine, player)
            self.move(credit, f"chips:{player}", self.balances[credit])

    def give_up_seats(self, player):
        for pk, table in self.cash_tables.items():
            table.show_out(player, self.is_being_shown(pk, player))

    def is_being_shown(self, table, player):
        """Their last hand there."""
        now = datetime.now(UTC)
        return now < self.shown_until.get((table, player), now)

    def leave(self, player):
        if player in {*self.door.inside, *self.door.line}:
            self.give_up_seats(player)
        self.door.leave(player)
        self.collect(player, self.machines)
        self.last_bet_at = {key: at for key, at in self.last_bet_at.items() if key[1] != player}

    def has_left(self, table, player):
        return (table, player) not in self.last_bet_at

    def may_be_absent(self, table, player):
        at = self.last_bet_at.get((table, player))
        return at is None or datetime.now(UTC) - at >= KEPT_WHILE_QUIET

    def objections(self, round_, player, command):
        means = self.balances[self.account_at(round_.table, player)]
        house = self.balances[self.house_of(round_.table)]
        return round_.oracle.objections(round_, player, command, means, house)

    def play(self, round_, player, command):
        round_ = self.rounds[round_.id] = round_.after(player, command)
        if command["id"] in round_.bets:
            self.last_bet_at[round_.table, player] = datetime.now(UTC)
        if round_.oracle.layout:
            round_.oracle.layout.take(player, command)
        self.take_stakes(round_)

    def release(self, round_, player):
        if round_.oracle.layout:
            round_.oracle.layout.release(player)
        self.take_stakes(round_)

    def take_stakes(self, round_):
        stakes, escrow = round_.oracle.stakes(round_), f"stakes:{round_.table}"
        for player in {*stakes, *round_.in_escrow}:
            more = stakes[player] - round_.in_escrow[player]
            self.move(self.account_at(round_.table, player), escrow, more)
        round_.in_escrow = stakes
        round_.forget_ended_bets()

    def finish(self, round_id, record):
        """Settle or void a round, and give the stakes that came down and what went back."""
        round_ = self.rounds.pop(round_id)
        house, returned = self.house_of(round_.table), None
        if not record.get("void"):
            self.take_stakes(round_)
            returned = Counter(round_.oracle.returned(round_, record, self.balances[house]))
        standing = round_.oracle.carry_over(round_, record)
        down = Counter({who: stake - standing[who] for who, stake in round_.in_escrow.items()})
        returned = down if returned is None else returned
        for player, stake in down.items():
            self.move(f"stakes:{round_.table}", house, stake)
            self.move(house, self.account_at(round_.table, player), returned[player])
            self.won[self.day] += stake - returned[player]
        if standing:
            heir = round_.heir(standing)
            heir.forget_ended_bets()
            self.rounds[heir.id] = heir
        return down.total(), returned.total()
