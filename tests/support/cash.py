"""A hold'em table for testing what goes on around its hands, and a way to choose their cards."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from games.cards.card import DECK
from games.holdem.game import Holdem
from games.live.writer.jobs import Look
from games.tables import set_up_table
from tests.support.holdem import PokerTable
from tests.support.house import Worker, balance
from tests.support.twins import TwinnedWorker

INSTANT = timedelta(milliseconds=1)


def stack_the_pack(monkeypatch, *holes, board="2C 7D 9H JS 3C", rest=DECK):
    """Every hand gets these cards, from the button's left. The undealt follow in `rest`'s order."""

    def in_order(chance):
        chance.below(len(DECK))  # a deal draws, which closes it to seeds
        return DECK

    dealt = [hole.split()[turn] for turn in (0, 1) for hole in holes] + board.split()
    pack = dealt + [card for card in map(str, rest) if card not in dealt]
    monkeypatch.setattr(Holdem, "hide", lambda game, chance: pack)
    monkeypatch.setattr("games.holdem.dealing.shuffled_deck", in_order)


def remind(caller):
    Player.objects.filter(pk=caller.player.pk).update(remind_at=timezone.now())


class CashTable(PokerTable, TwinnedWorker):
    """In a first hand Ben has the button and speaks first, and Ana has the big blind."""

    def __init__(self, clock, *stacks, **options):
        self.clock = clock
        super().__init__(*stacks, **options)

    @classmethod
    def at(cls, slug, clock, stacks):
        """A table that is there already, where each of these callers buys in."""
        table = cls.__new__(cls)
        table.clock, table.players = clock, list(stacks)
        Worker.__init__(table, slug)
        for caller, stack in stacks.items():
            table.answers(
                table.order(caller, "insert", amount=stack), table.order(caller, "sit_out")
            )
        return table

    def change(self, *, is_open=True, **settings):
        row = self.fresh_table
        wanted = row.rules.settings.read(row.settings | settings)
        set_up_table(row.slug, name=row.name, game=row.game, settings=wanted, is_open=is_open)

    def deal(self):
        if self.round is None:
            self.begin()
        self.run_the_clock()

    def run_the_clock(self):
        self.wait_until(self.row.deadline)

    def wait_until(self, moment):
        self.clock.move_to(moment)
        self.tick()

    def wait(self, **length):
        self.wait_until(timezone.now() + timedelta(**length))

    def stack_of(self, caller):
        return balance(self.table.funding.player(caller.player.pk))

    @property
    def stacks(self):
        return [self.stack_of(each) for each in self.players]

    @property
    def pot(self):
        return balance(self.table.funding.escrow)

    @property
    def seated(self):
        return list(self.table.seats.order_by("number").values_list("player__nickname", flat=True))

    @property
    def lined_up(self):
        return [entrant.guest.nickname for entrant in self.hand.entrants]

    def snapshots(self, *callers):
        looked = self.commit(*(Look(self.table.pk, caller) for caller in callers))
        return [snapshot for _look, snapshot in looked.snapshots]

    def you(self, caller):
        return self.snapshot(caller)["you"]

    def unseatings(self, caller):
        """Each once, though two processes tell their sockets."""
        own = (each for each in self.events("unseated") if each["to"] == caller.player.pk)
        return list({each["now"]: (each["amount"], each["cause"]) for each in own}.values())
