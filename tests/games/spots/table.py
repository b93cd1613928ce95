"""A table of spots with no database: real rounds, whose draw a test may choose."""

import itertools
import json
from dataclasses import replace

import pytest

from core.money import format_amount
from core.refusals import Refusal
from games.catalog import GAMES
from games.engine.chance import Chance
from games.engine.game import Attempt, Funds, Guest, Standing
from games.engine.remembering import Inheritance
from games.engine.rounds import RoundState

ANA, BO, CY = Guest(1, "Ana"), Guest(2, "Bo"), Guest(3, "Cy")


def refusal_of(action, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        action(*arguments, **options)
    return refused.value


class Table:
    def __init__(self, game, capital=10**10, bank_room=None, chips=10**11, **settings):
        self.game, self.numbers = GAMES[game], itertools.count(1)
        self.settings = self.game.settings.read({"max_stake": "1000000", **settings})
        self.funds = Funds(chips, capital, capital if bank_room is None else bank_room)
        self.open()

    def open(self):
        self.round = RoundState.open(self.game, self.settings, f"t-{next(self.numbers)}", bytes(32))

    def play(self, guest, kind, **fields):
        """Gives the command's id."""
        fields |= {"type": kind, "id": f"c{next(self.numbers)}", "round": self.round.id}
        attempt = Attempt(guest, self.game.commands[kind].read(fields))
        self.round.check(attempt, self.funds)
        self.round, _step = self.round.after(attempt)
        return attempt.play.id

    def bet(self, spot, stake="10", guest=ANA, **more):
        return self.play(guest, "bet", spot=spot, stake=stake, **more)

    def withdraw(self, guest=ANA, **which):
        self.play(guest, "withdraw", **which)

    def draw(self):
        """Gives the settled round."""
        self.round, _step = self.round.after_time_up()
        return self.round

    @property
    def worst_case(self):
        return self.game.worst_case(self.round.state)

    def layout(self, guest=ANA):
        on_spot = self.round.state.cloth.stack_of(guest).on_spot
        return {spot: format_amount(stake) for spot, stake in on_spot.items()}


class CrapsTable(Table):
    def __init__(self, **options):
        super().__init__("craps", **options)

    @property
    def point(self):
        return self.game.view(self.round.state, None)["point"]

    @property
    def shooter(self):
        return self.game.view(self.round.state, None)["shooter"]

    def roll(self, *dice):
        """Throw these, or any, and open the next round. Gives the settled one."""
        if dice:
            self.round = replace(self.round, secret=self._secret_for(dice))
        settled = self.draw()
        self.inherit(settled.result.memory, settled.result.standing)
        return settled

    def inherit(self, memory, standing):
        """By way of JSON, as the database keeps it."""
        memory, stored = json.loads(json.dumps([memory, list(standing.values())]))
        standing = {guest: Standing(*each) for guest, each in zip(standing, stored, strict=True)}
        self.open()
        self.round = self.round.inheriting(Inheritance(memory, standing))

    def release(self, guest=ANA):
        """Gives what went back."""
        before = self.round.staked
        if released := self.round.after_releasing(guest):
            self.round, _step = released
        return before - self.round.staked

    def _secret_for(self, dice):
        for number in range(10_000):
            chance = Chance(secret := number.to_bytes(32), self.round.id, self.round.seeds)
            if (1 + chance.below(6), 1 + chance.below(6)) == dice:
                return secret
        raise AssertionError(f"No dice show {dice}.")
