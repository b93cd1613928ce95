"""Hold'em on the pages around its table."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils.html import strip_tags

from accounts.login import PASSWORD_BACKEND
from tests.support.holdem import PokerTable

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
