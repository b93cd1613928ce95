"""The page of a finished hand of hold'em."""

import re
from decimal import Decimal

import pytest

from accounts.audit_trail import Attribution
from accounts.login import PASSWORD_BACKEND
from games import views
from games.cards.card import parse_cards
from games.discretion import ConcealedFault
from games.holdem.moments import moments_of
from games.holdem.naming import name_of
from games.holdem.ranking import holding
from games.models import Round
from games.voiding import void_round
from tests.support.holdem import PokerTable
from tests.support.seeded_hands import GAME, acting, dealt, random_hand


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("AS KS QS JS TS", "Royal flush"),
        ("AH 2H 3H 4H 5H", "Straight flush, ace to five"),
        ("6C 6D 6H 6S AD", "Four of a kind, sixes"),
        ("7C 7D 7S KH KS", "Full house, sevens full of kings"),
        ("QD JD 8D 6D 2D", "Flush, queen high"),
        ("TC JD QS KH AC", "Straight, ten to ace"),
        ("8C 8H 8S KD 3C", "Three of a kind, eights"),
        ("9C 9H KD KS AH", "Two pair, kings and nines"),
        ("2D 2S", "One pair, twos"),
        ("JC 4H 9D 6S 3H", "High card, jack"),
    ],
)
def test_a_hand_is_named_in_full(cards, name):
    best = holding(parse_cards(cards))
    assert str(name_of({"category": best.category, "ranks": [*map(str, best.ranks)]})) == name


def test_every_moment_accounts_for_every_chip():
    for seed in range(150):
        view = GAME.view(random_hand(seed).state, None)
        moments = list(moments_of(view))
        brought = sum(Decimal(place["brought"]) for place in view["places"])
        for moment in moments:
            held = [each for player in moment.players.values() for each in player[:2]]
            assert min(held) >= 0
            assert sum(held) + sum(amount for _, amount in moment.pots) == brought
        stacks = [str(player.stack) for player in moments[-1].players.values()]
        assert stacks == [place["stack"] for place in view["places"]]
        assert moments[-1].board == len(view["board"])


def test_the_action_is_told_in_words():
    state = acting(dealt([900, 300, 900]), "raise 3.00", "call", "call", "raise 2.00")
    state, _step = state.after_time_up()
    *moments, unmatched, _, _, _, _, main_pot = moments_of(GAME.view(state.state, None))
    assert [str(moment.words[0]) for moment in [*moments, unmatched]] == [
        "P3 had the button",
        "P1 posted the small blind, 0.50",
        "P2 posted the big blind, 1.00",
        "Each player was dealt two cards",
        "P3 raised to 3.00",
        "P1 called 2.50",
        "P2 called 2.00, all in",
        "The flop",
        "P1 bet 2.00",
        "P3 folded, out of time",
        "P1 took back 2.00, which nobody matched",
    ]
    best = state.result.headline["best"]
    assert re.fullmatch(rf"Pot: P[12] won 9.00 · {name_of(best)}", str(main_pot.words[0]))
    assert list(main_pot.marked) == best["cards"]


@pytest.fixture
def table(house, clock):
    table = PokerTable("10", "20", "30")
    table.deal()
    return table


def cards_on(page):
    """In its elements, its attributes and its data."""
    return set(re.findall(r'(?<=[">\s])[2-9TJQKA][CDHS](?=["<\s])', page))


def test_a_folded_hand_is_shown_to_its_player_alone(table, client, admin_user):
    table.act("fold", "call", *["check"] * 7)
    hand, row = table.hand, Round.objects.get(pk=table.round)
    public, ben = set(row.record["salts"]), table.players[1].player.user
    assert len(public) == 9

    def page_for(user):
        client.force_login(user, PASSWORD_BACKEND) if user else client.logout()
        page = client.get(row.get_absolute_url()).text
        assert row.secret not in page
        return page

    for user in (None, admin_user, table.players[0].player.user):
        page = page_for(user)
        assert cards_on(page) == public
        assert {salt for salt in hand.pack.salts if salt in page} == {*row.record["salts"].values()}
        assert (".phh" in page) == hasattr(user, "player")
    page = page_for(ben)
    assert cards_on(page) == public | set(map(str, hand.hole(2)))
    assert "only you can see these cards" in page


def test_a_void_hand_has_a_page_without_cards(table, client):
    row = table.row
    void_round(row, Attribution(None, "A fault"), even_if_dealt=True)
    client.force_login(table.players[0].player.user, PASSWORD_BACKEND)
    page = client.get(row.get_absolute_url()).text
    assert "A void hand shows no cards" in page
    assert not cards_on(page)
    assert row.secret not in page


def test_a_fault_on_the_page_does_not_quote_a_card(table, client, monkeypatch):
    table.act("fold", "fold")
    monkeypatch.setattr(views, "_reviewed", lambda row, viewer: {}["AS"])
    with pytest.raises(ConcealedFault):
        client.get(f"/rounds/{table.round}/")
