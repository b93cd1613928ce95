"""A hold'em table in a test's own transaction. Its clock is the `clock` fixture's."""

from datetime import timedelta

from games import log
from games.models import Round, Table
from tests.support.house import Worker, guest, set_floor


def holdem(slug="poker", **settings):
    """As a floor file has it."""
    return {"slug": slug, "name": "Poker", "game": "holdem", "rules": "no-limit", **settings}


class PokerTable(Worker):
    """`players` are by seat, from 1, each with the stack given for it."""

    def __init__(self, *stacks, slug="poker", names=None, buys="1000", **settings):
        set_floor(holdem(slug, **{"min_buy_in": "0.01", "seats": 9, **settings}))
        super().__init__(slug)
        names = names or ["Ana", "Ben", "Cai", "Dee", "Eva", "Flo", "Gil", "Hal", "Ida"]
        self.players = [guest(name, buys) for name in names[: len(stacks)]]
        # Sitting out until all are there, or the first two would be dealt in alone.
        for player, stack in zip(self.players, stacks, strict=True):
            self.do(player, "sit")
            self.do(player, "sit_out")
            self.do(player, "insert", amount=stack)

    def begin(self):
        """Open a hand with everyone in it. The first has its big blind at seat 1."""
        self.table.seats.update(sits_out="")
        Table.objects.filter(pk=self.table.pk).update(step=self.fresh_table.step + 1)
        self.tick()

    def deal(self):
        if self.round is None:
            self.begin()
        for player in self.players:
            if self.snapshot(player)["you"]["in_hand"]:
                self.do(player, "seed", seed=f"seed{player.player.pk}")

    @property
    def fresh_table(self):
        return Table.objects.get(pk=self.table.pk)

    @property
    def hand(self):
        """With every card, as only someone who reads the database has it."""
        return log.state_of(self.fresh_table, self.row).state

    @property
    def speaker(self):
        pk = self.hand.speaker.guest.id
        return next(each for each in self.players if each.player.pk == pk)

    def act(self, *actions):
        """As a scenario writes them, each by whoever's turn it is."""
        for text in actions:
            action, _, amount = text.partition(" ")
            more = {"amount": amount} if amount else {}
            self.do(self.speaker, "act", turn=self.hand.turn, action=action, **more)

    def run_out_the_clock(self, clock):
        clock.move_to(Round.objects.get(pk=self.round).deadline + timedelta(milliseconds=1))
        self.tick()
