"""Hold'em on the pages around its table."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils.html import strip_tags

from accounts.login import PASSWORD_BACKEND
from cashier.limits import set_limit
from cashier.models import Limit
from casino.actions.audit import audit
from tests.support.holdem import PokerTable
from tests.support.house import Worker

pytestmark = pytest.mark.usefixtures("house")


def browser_of(caller):
    client = Client()
    client.force_login(caller.player.user, PASSWORD_BACKEND)
    return client


def words(response):
    return " ".join(strip_tags(response.text).split())


def card_in_the_lobby():
    return words(Client().get("/")).rpartition("Blinds 0.50 and 1.00 Poker")[2]


@pytest.mark.parametrize(
    ("stacks", "footer"),
    [
        ([], "3 free seats Rules: Poker Play"),
        (["50"], "Waiting for a second player Rules: Poker Play"),
        (["50"] * 2, "2 of 3 seats taken Rules: Poker Play"),
        (["50"] * 3, "Full: all 3 seats taken Rules: Poker Look in"),
    ],
)
def test_the_lobby_says_how_many_seats_are_taken(stacks, footer):
    PokerTable(*stacks, seats=3)
    assert footer in card_in_the_lobby()


def test_a_pot_reaches_the_lobby_and_the_history_at_its_reveal(clock):
    table = PokerTable("50", "50", "50")
    table.deal()
    bystander = browser_of(table.speaker)
    table.act("fold", "raise 50", "call")
    assert "100.00" not in card_in_the_lobby()
    assert "Pot 100.00" not in words(bystander.get("/history/"))
    clock.move_to(table.row.reveal_at + timedelta(seconds=1))
    assert "Last pots: 100.00" in card_in_the_lobby()
    best = table.row.headline["best"]["category"].replace("-", " ")
    assert f"{best} pot 100.00 0.00 0.00" in words(bystander.get("/history/")).lower()


def test_the_rules_give_the_tables_figures_and_promise_no_published_secret():
    table = PokerTable(small_blind="2", big_blind="5", min_buy_in="100", max_buy_in="400")
    page = Client().get(f"{table.table.get_absolute_url()}rules/")
    assert "put in 2.00 and 5.00" in words(page)
    assert "Bring from 100.00 to 400.00" in words(page)
    assert page.text.count("<playing-card") == 50
    assert "A sealed deal" in words(page)
    assert "secret is published" not in words(page)


class TestAStack:
    @pytest.fixture
    def table(self):
        """Ana also has 7.00 in a machine, which leaves her 923.00 in chips."""
        table = PokerTable("50", "50")
        Worker("harvest").do(table.players[0], "insert", amount="7")
        yield table
        assert audit().first_difference is None

    @pytest.fixture
    def ana(self, table):
        return table.players[0]

    def test_is_never_called_credit(self, ana):
        browser = browser_of(ana)
        cashier = words(browser.get("/cashier/"))
        assert "923.00 +57.00 at the games" in cashier
        assert "You also have 7.00 of credit in the machines." in cashier
        assert "You have a stack of 50.00 at Poker." in cashier
        statement = words(browser.get("/cashier/statement/"))
        assert statement.count("Put into a machine") == statement.count("Brought to Poker") == 1
        assert "stack of" not in browser.get("/own/?page=/tables/poker/&part=credit").text

    def test_stays_when_credit_is_collected(self, table, ana):
        told = words(browser_of(ana).post("/cashier/collect/", follow=True))
        assert "7.00 of credit has gone from the machines" in told
        assert (ana.chips, table.snapshot(ana)["you"]["stack"]) == (930_00, "50.00")

    def test_is_collected_alone_and_once(self, table, ana):
        browser = browser_of(ana)
        told = [
            words(browser.post("/cashier/collect/", {"table": "poker"}, follow=True))
            for _ in range(2)
        ]
        assert "Your stack of 50.00 at Poker has gone back into your chips." in told[0]
        assert "You have no seat at Poker any more." in told[1]
        assert (ana.chips, table.snapshot(ana)["you"]["seated"]) == (973_00, False)
        assert "Taken back from Poker" in words(browser.get("/cashier/statement/"))
        assert browser.post("/cashier/collect/", {"table": "harvest"}).status_code == 404

    @pytest.mark.parametrize(
        ("address", "form", "chips"),
        [
            ("/cashier/collect/", {"table": "poker"}, 923_00),
            ("/leave/", {}, 930_00),
            ("/limits/", {"form": "break", "minutes": 15}, 930_00),
        ],
    )
    def test_in_a_hand_is_not_said_to_be_back(self, table, ana, address, form, chips):
        table.deal()
        told = words(browser_of(ana).post(address, form, follow=True))
        assert ana.chips == chips
        assert "Your stack at Poker goes back into your chips when the hand is over." in told
        assert "has gone back" not in told
        assert ("7.00 of credit has gone" in told) == (chips == 930_00)
        assert "These chips are in the pot of a hand." in told
        assert "Leave the table" not in told

    def test_counts_against_a_limit_on_losses(self, ana):
        browser, note = browser_of(ana), "The 50.00 in your stack also counts"
        assert note not in words(browser.get("/limits/"))
        set_limit(ana.player.pk, Limit.Kind.LOSSES, 60_00)
        assert note in words(browser.get("/limits/"))
