"""A craps table with bets that stand, at which the test chooses the dice."""

from datetime import timedelta

from django.utils import timezone

from casino.actions.audit import audit
from games.craps.dice import throw
from games.models import Round, Table
from tests.support.house import balance
from tests.support.twins import TwinnedWorker


class DiceTable(TwinnedWorker):
    def __init__(self, slug, clock):
        self.clock = clock
        super().__init__(slug)

    @property
    def escrow(self):
        return balance(self.table.funding.escrow)

    @property
    def unfinished(self):
        return Round.objects.unfinished().get(table=self.table)

    @property
    def memory(self):
        return Table.objects.get(pk=self.table.pk).memory

    def bet(self, caller, **stakes):
        bets = [{"spot": spot.replace("_", "-"), "stake": stake} for spot, stake in stakes.items()]
        return self.ask(caller, "bet", bets=bets).get("error")

    def bets_of(self, caller):
        return {bet["spot"]: bet["stake"] for bet in self.snapshot(caller)["you"]["bets"]}

    def run_the_clock(self):
        self.clock.move_to(max(self.row.deadline, timezone.now()))
        self.tick()

    def go_on(self):
        """Take in what has happened elsewhere, and see out the pause, if there is one."""
        self.tick()
        if self.round and self.row.finished_at:
            self.run_the_clock()

    def roll(self, caller, *dice):
        """It ends in the pause after the roll."""
        self.go_on()
        self.do(caller, "seed", seed=self.seed_for(lambda chance: throw(chance) == dice))
        self.run_the_clock()
        assert self.row.headline["dice"] == list(dice)

    def play_out(self):
        """With nobody to choose the dice."""
        while self.escrow:
            self.run_the_clock()
        self.clock.shift(timedelta(seconds=6))
        self.tick()

    def released(self):
        """Each once, though both processes tell their sockets."""
        told = {(each["round"], each["to"]): each for each in self.events("released")}
        return [(each["amount"], each["cause"]) for each in told.values()]


def with_a_point(slug, clock, caller):
    """In the pause after a 4. The 10.00 on `pass` is bound, and the 12.00 on `place-6` is not."""
    table = DiceTable(slug, clock)
    assert not table.bet(caller, **{"pass": "10", "place_6": "12"})
    table.roll(caller, 2, 2)
    return table


def check_the_books():
    assert audit().first_difference is None
