"""Tables that play with other money than the house's chips need only another `Funding`."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from cashier.days import open_day
from cashier.earnings import earned_by_the_ledger, earned_by_the_tallies
from cashier.ledger import open_ledger
from cashier.models import BANK, OWNER, Transfer, credit_of, takings_of
from casino.actions.audit import audit
from casino.report.period import Period
from casino.report.play import games_in
from games.balance import balance_of
from games.catalog import GAMES
from games.engine.commands import MACHINE_COMMANDS, TABLE_COMMANDS
from games.funding import Funding, funding_of
from games.live.sockets.relay import Relay, Socket
from games.live.writer.jobs import Look
from games.models import Table
from games.promises import promises
from games.tables import show_out
from tests.games.cards.high_card import HighCard, deal, net
from tests.support.house import Worker, balance, guest, set_floor


class HighCardOnStacks(HighCard):
    name = "stacks"
    table_commands = TABLE_COMMANDS | MACHINE_COMMANDS


@pytest.fixture
def fund(house, monkeypatch):
    def give(slug, change):
        wanted = Table.objects.get(slug=slug).pk

        def changed(table_id, *columns):
            usual = funding_of(table_id, *columns)
            return change(usual) if table_id == wanted else usual

        for module in ("games.models.tables", "games.promises"):
            monkeypatch.setattr(f"{module}.funding_of", changed)
        return Worker(slug)

    return give


@pytest.fixture
def ana(house):
    set_floor(loss_limit="15")
    return guest("Ana")


@pytest.fixture
def apart(fund, ana):
    """A wheel with chips and a bank of its own."""
    own = Funding("club-chips:{}".format, None, "club-stakes", "club-bank", limited=None)
    with open_ledger() as ledger:
        for account, amount in ((own.chips(ana.player.pk), 500_00), (own.house, 2_000_00)):
            ledger.post(Transfer.Kind.ADJUSTMENT, OWNER, account, amount, key=account)
    return fund("wheel", lambda usual: own)


@pytest.fixture
def stacks(house, monkeypatch):
    monkeypatch.setitem(GAMES, "stacks", HighCardOnStacks())
    set_floor({"slug": "stacks", "name": "Stacks", "game": "stacks"})
    return Worker("stacks")


def test_a_table_plays_against_the_bank_and_a_machine_against_its_takings(house):
    wheel, orchard = (Table.objects.get(slug=slug) for slug in ("wheel", "orchard"))
    assert (wheel.funding.player(7), wheel.funding.house) == ("chips:7", BANK)
    assert orchard.funding.player(7) == credit_of(7, orchard.pk)
    assert orchard.funding.house == takings_of(orchard.pk)
    for table in (wheel, orchard):
        assert table.funding.counts_for_earnings
        assert table.funding.counts_for_limits


def test_chips_that_are_apart_touch_neither_the_bank_nor_the_earnings_nor_a_limit(apart, ana):
    bank = balance()
    ack = apart.do(ana, "bet", spot="red", stake="40", seed=apart.seed_for_pocket(2))
    assert (ack["chips"], balance("club-stakes")) == ("460.00", 40_00)
    assert {house: [*each.values()] for house, each in promises().items()} == {"club-bank": [40_00]}
    apart.do(ana, "ready")

    assert (balance("club-bank"), balance(), ana.chips) == (2_040_00, bank, 98_00)
    assert earned_by_the_ledger(open_day()).bets == earned_by_the_tallies(open_day()).bets == 0
    assert games_in(Period.ending(open_day())) == []
    Worker("european").do(ana, "bet", spot="red", stake="15")  # the whole of her limit is left
    assert audit().first_difference is None


def test_it_is_the_tables_own_house_that_must_be_able_to_pay(apart, ana):
    assert apart.ask(ana, "bet", spot="17", stake="100")["error"] == "bank_limit"


def test_a_socket_is_told_only_of_the_chips_that_its_table_plays_with(apart, ana):
    relay, european, heard = Relay(), Worker("european"), {}
    for table in (apart, european):
        frames = heard[table] = []
        socket = Socket(ana.login, table.table.pk, SimpleNamespace(write=frames.extend), "en")
        relay.deliver(table.commit(Look(table.table.pk, socket)))
        bet = table.order(socket, "bet", spot="red", stake="10")
        relay.deliver(table.commit(bet))
    for table in (apart, european):
        relay.deliver(
            table.commit(table.order(next(iter(relay.at_table[table.table.pk])), "ready"))
        )

    def balances(table):
        messages = (json.loads(frame.text) for frame in heard[table])
        return {message["chips"] for message in messages if message["type"] == "balance"}

    assert balances(apart) <= {"490.00", "500.00", "510.00"}
    assert balances(european) <= {"88.00", "98.00", "108.00"}
    assert balances(apart)
    assert balances(european)


def test_a_shared_table_can_be_played_from_stacks(stacks, ana):
    assert stacks.ask(ana, "bet", stake="5")["error"] == "insufficient_chips"
    assert stacks.ask(ana, "insert", amount="99")["error"] == "insufficient_chips"
    stacks.do(ana, "insert", amount="30")
    wins = stacks.seed_for(lambda chance: net(1, deal(chance)) > 0)
    ack = stacks.do(ana, "bet", stake="5", seed=wins)
    assert (ack["chips"], ack["credit"]) == ("68.00", "25.00")
    stacks.do(ana, "ready")
    assert balance_of(ana.player.pk).credit == 35_00
    assert stacks.do(ana, "collect")["chips"] == "103.00"

    stacks.do(ana, "insert", amount="30")
    show_out([ana.player.pk])
    assert ana.chips == 103_00
    assert audit().first_difference is None


def test_a_limit_can_cap_what_is_brought_to_a_table_and_leave_the_stakes_alone(stacks, fund, ana):
    table = fund("stacks", lambda usual: replace(usual, limited=Transfer.Kind.INSERT))
    assert table.ask(ana, "insert", amount="16")["error"] == "outside_limits"
    table.do(ana, "insert", amount="15")
    Worker("wheel").do(ana, "bet", spot="red", stake="15")
    table.do(ana, "bet", stake="15")


def test_a_round_of_a_game_that_has_been_taken_out_stops_no_other_table(stacks, ana, monkeypatch):
    stacks.do(ana, "insert", amount="5")
    stacks.do(ana, "bet", stake="5")
    monkeypatch.delitem(GAMES, "stacks")
    funding_of.cache_clear()
    try:
        Worker("wheel").do(ana, "bet", spot="red", stake="5")
    finally:
        funding_of.cache_clear()
