"""A game that draws in several steps, and whose clock moves chips, at a live table."""

from dataclasses import replace

import pytest

from accounts.audit_trail import Attribution
from cashier.counter import cash_out
from casino.actions.audit import audit
from games.catalog import GAMES
from games.engine import records
from games.engine.commands import Command
from games.engine.game import Clock, Result, Step
from games.live.writer.jobs import Order
from games.models import Round, Table
from games.story import story_of
from games.voiding import void_round
from tests.games.cards.high_card import HighCard, deal, net
from tests.support.house import Worker, guest, new_id, set_floor


class DoubledHighCard(HighCard):
    """The clock deals one card and doubles every stake. Then it deals one from a new pack."""

    name = "doubled"

    def time_up(self, state, chance):
        cards = (*state.cards, deal(chance)[0])
        if len(cards) == 1:
            bets = tuple((who, 2 * stake) for who, stake in state.bets)
            return Step(replace(state, cards=cards, bets=bets), staked_by=dict(state.bets))
        returned = {who: stake + net(stake, cards) for who, stake in state.bets}
        return Step(replace(state, cards=cards), result=Result(returned, {}, 0, 1))

    def phase(self, state):
        return ["betting", "doubled", "settled"][len(state.cards)]

    def clock(self, state):
        return Clock(self.phase(state), 10) if state.bets else None

    def redraw(self, scenario, chance):
        return {"cards": [deal(chance)[0], deal(chance)[0]]}


@pytest.fixture
def table(house, monkeypatch):
    monkeypatch.setitem(GAMES, "doubled", DoubledHighCard())
    set_floor({"slug": "doubled", "name": "Doubled", "game": "doubled"})
    return Worker("doubled")


@pytest.fixture
def ana(table):
    def wins(chance):
        return net(1, [deal(chance)[0], deal(chance)[0]]) > 0

    table.do(ana := guest("Ana"), "bet", stake="10", seed=table.seed_for(wins))
    return ana


def test_the_clocks_stakes_are_booked_and_a_new_process_draws_on(table, ana, clock):
    table.do(bo := guest("Bo"), "bet", stake="3")
    clock.shift(10)
    told = table.tick()
    assert (ana.chips, bo.chips) == (78_00, 92_00)
    assert {each["chips"] for each in told.balances.values()} == {"78.00", "92.00"}
    assert audit().first_difference is None

    clock.shift(10)
    row = Round.objects.get(pk=Worker("doubled").round)
    assert (ana.chips, bo.chips, row.record["net"]) == (118_00, 104_00, ["20.00", "6.00"])
    records.verify(GAMES["doubled"], row.record)
    assert audit().first_difference is None
    balances = [line.after for line in story_of(row, ana.player.pk) if line.who == "Ana"]
    assert balances == [88_00, 78_00, 118_00]


def test_a_void_gives_back_what_the_clock_staked(table, ana, clock):
    clock.shift(10)
    table.tick()
    void_round(table.row, Attribution(None, "The secret is out"), even_if_dealt=True)
    assert ana.chips == 98_00
    assert audit().first_difference is None


def test_a_stake_that_is_not_covered_halts_the_table(table, ana, desk):
    cash_out(ana.player, 85_00, new_id())
    desk.wait(12)
    assert (Table.objects.get(slug="doubled").fault, ana.chips) == ("Overdrawn", 3_00)
    assert audit().first_difference is None


def test_a_stake_that_is_nobodys_halts_the_table(table, ana, desk, monkeypatch):
    monkeypatch.setattr(DoubledHighCard, "time_up", lambda self, state, chance: Step(state, 1_00))
    desk.wait(12)
    assert (Table.objects.get(slug="doubled").fault, ana.chips) == ("WrongStake", 88_00)


@pytest.mark.parametrize("slug", ["wheel", "orchard"])
def test_a_command_that_no_dealer_decides_is_not_acknowledged(house, slug):
    table = Worker(slug)
    wave = Order(table.table.pk, guest("Ana"), Command.read({"type": "wave", "id": "w"}))
    with pytest.raises(NotImplementedError, match="wave"):
        table.commit(wave)
