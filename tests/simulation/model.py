"""What the casino should hold, in a few dictionaries. It must import nothing from the casino.

It is told what was acknowledged and what chance gave, and works out every amount by itself.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from tests.simulation import payouts

CAPITAL, PURSE, TAKINGS, PRICE, MAX_STAKE = 1_000_000_00, 300_00, 2_00, 1_00, 50_00
CAPACITY, USUAL_RATE = 3, 2_00


@dataclass
class Bet:
    player: int
    spot: str | None
    stake: int


@dataclass
class Round:
    table: int
    rules: str
    bets: dict[str, Bet] = field(default_factory=dict)  # by the command's id
    raises: Counter = field(default_factory=Counter)  # doubles, splits and insurance, by player
    actions: list[str] = field(default_factory=list)
    seats: dict[int, int] = field(default_factory=dict)

    def first_stake(self, player):
        return sum(bet.stake for bet in self.bets.values() if bet.player == player)

    def on_spot(self, player, spot):
        return sum(b.stake for b in self.bets.values() if (b.player, b.spot) == (player, spot))

    def stakes(self):
        players = {bet.player for bet in self.bets.values()}
        return {player: self.first_stake(player) + self.raises[player] for player in players}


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
    def __init__(self, machine):
        self.machine, self.last_granted = machine, None
        self.balances, self.door, self.rounds = Counter(), Door(), {}
        self.rates = defaultdict(lambda: USUAL_RATE)
        self.commissions, self.won = Counter(), Counter()  # by business day
        self.first_day, self.closed_early = self.clock_day, date.min
        self.takings = f"takings:{machine}"
        self.move("owner", "bank", CAPITAL)
        self.move("owner", self.takings, TAKINGS)

    @property
    def clock_day(self):
        return (datetime.now(ZoneInfo("Europe/Madrid")) - timedelta(hours=6)).date()

    @property
    def day(self):
        return max(self.clock_day, self.closed_early + timedelta(days=1))

    def chips(self, player):
        return self.balances[f"chips:{player}"]

    def credit_of(self, player):
        return f"credit:{player}:{self.machine}"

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

    def collect(self, player):
        self.move(self.credit_of(player), f"chips:{player}", self.balances[self.credit_of(player)])

    def leave(self, player):
        self.door.leave(player)
        self.collect(player)

    def bet(self, round_, command_id, bet):
        round_.bets[command_id] = bet
        self.move(f"chips:{bet.player}", f"stakes:{round_.table}", bet.stake)

    def withdraw(self, round_, command_id):
        bet = round_.bets.pop(command_id)
        self.move(f"stakes:{round_.table}", f"chips:{bet.player}", bet.stake)

    def act(self, round_, player, action):
        stake = round_.first_stake(player)
        price = {"double": stake, "split": stake, "insure": stake // 2}.get(action, 0)
        round_.raises[player] += price
        round_.actions.append(action)
        self.move(f"chips:{player}", f"stakes:{round_.table}", price)

    def play(self, player, fruit):
        self.move(self.credit_of(player), self.takings, PRICE)
        prize = payouts.conservative_machine(fruit, self.balances[self.takings], self.last_granted)
        self.move(self.takings, self.credit_of(player), prize)
        self.last_granted = fruit if prize else self.last_granted
        self.won[self.day] += PRICE - prize
        return prize

    def finish(self, round_id, record):
        """Settle or void a round, and give what went back to its players in all."""
        round_ = self.rounds.pop(round_id)
        returned = Counter(_returned(round_, record))
        for player, stake in round_.stakes().items():
            self.move(f"stakes:{round_.table}", "bank", stake)
            self.move("bank", f"chips:{player}", returned[player])
            self.won[self.day] += stake - returned[player]
        return returned.total()


def _returned(round_, record):
    if record.get("void"):
        return round_.stakes()
    if record["game"] == "roulette":
        returned, pocket = Counter(), int(record["pocket"])
        for bet in round_.bets.values():
            returned[bet.player] += payouts.roulette(round_.rules, bet.spot, bet.stake, pocket)
        return returned
    timeouts = record.get("timeouts", ())
    chosen = [action for at, action in enumerate(record["actions"]) if at not in timeouts]
    assert sorted(chosen) == sorted(round_.actions), "the choices are not those acknowledged"
    players = sorted(round_.stakes(), key=round_.seats.get)
    stakes = [round_.first_stake(player) for player in players]
    paid = payouts.blackjack(round_.rules, stakes, record["cards"], record["actions"])
    return dict(zip(players, paid, strict=True))
