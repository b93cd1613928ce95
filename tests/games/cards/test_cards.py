from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.refusals import Refusal
from games.cards.card import DECK, JOKER, Card, parse_cards
from games.cards.croupier import Croupier
from games.cards.hand import Hand
from games.cards.pack import OutOfCards, Pack
from games.engine import records
from games.engine.chance import Chance
from games.engine.game import Attempt, Guest
from games.engine.odds import no_progress
from games.engine.rounds import RoundState
from games.engine.settings import TableSettings
from tests.games.cards.high_card import Bet, HighCard


class Scripted:
    def __init__(self, draws):
        self.draws, self.bounds = iter(draws), []

    def below(self, bound):
        self.bounds.append(bound)
        return next(self.draws)


def test_every_card_is_read_back_as_it_is_written():
    assert [Card.parse(str(card)) for card in (*DECK, JOKER)] == [*DECK, JOKER]


@pytest.mark.parametrize("text", ["", "A", "as", "10D", "AX", "JKS", "AS ", 7, None, ["AS"]])
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal, match="is not a card"):
        Card.parse(text)


def test_a_pack_is_laid_out_deck_by_deck_and_suit_by_suit():
    deck = " ".join(rank + suit for suit in "CDHS" for rank in "A23456789TJQK")
    assert Pack.of(decks=2).cards == parse_cards(f"{deck} {deck}")
    assert Pack.of(decks=2, jokers=1).cards == parse_cards(f"{deck} JK {deck} JK")


def test_each_order_comes_from_exactly_one_run_of_draws():
    pack = Pack.parse("AS 2S 3S 4S")
    runs = product(range(4), range(3), range(2))
    assert len({pack.shuffled(Scripted(draws)) for draws in runs}) == 24


@pytest.mark.parametrize(("draw", "cards"), [(0, "2S 3S 4S AS"), (2, "4S AS 2S 3S")])
def test_the_croupiers_cut_moves_at_least_one_card_and_never_all(draw, cards):
    chance = Scripted([3, 2, 1, draw])  # a shuffle that leaves every card where it is
    assert Croupier(Pack.parse("AS 2S 3S 4S")).shuffle_and_cut(chance).pack == Pack.parse(cards)
    assert chance.bounds == [4, 3, 2, 3]


@given(st.binary(min_size=32, max_size=32), st.integers(1, 3), st.integers(0, 2), st.integers(1, 7))
def test_no_card_is_lost_or_made(secret, decks, jokers, players):
    pack = Pack.of(decks, jokers)
    croupier = Croupier(pack).shuffle_and_cut(Chance(secret, "round-1", []))
    croupier, hands = croupier.deal_around([Hand()] * players, 5)
    held = Counter(card for hand in hands for card in hand.cards)
    assert held == Counter(croupier.pack.dealt)
    assert held + Counter(croupier.pack.cards) == Counter(pack.cards)


def test_a_card_dealt_face_down_is_not_shown_until_it_is_turned():
    croupier, hand = Croupier(Pack.parse("KD 9C")).deal(Hand(), face_up=False)
    _, hand = croupier.deal(hand)
    assert hand.shown() == [None, "9C"]
    assert hand.open_cards == parse_cards("9C")
    assert hand.turned_up().shown() == ["KD", "9C"]


def test_a_pack_does_not_print_its_cards():
    assert "KD" not in repr(Croupier(Pack.parse("KD 9C")))


def test_an_empty_pack_refuses_to_deal():
    with pytest.raises(OutOfCards):
        Croupier(Pack.parse("KD")).deal_around([Hand(), Hand()])


def test_the_example_game_plays_a_round_whose_record_holds():
    game, ana = HighCard(), Guest(1, "Ana")
    opened = RoundState.open(game, TableSettings(), "high-1", bytes(32))
    bet = Bet.read({"type": "bet", "id": "a", "round": "high-1", "stake": "2.00"})
    settled, _ = opened.after(Attempt(ana, bet))[0].after_time_up()
    records.verify(game, settled.record())
    assert [settled.nets()[ana]] == game.replay(settled.record())
    assert game.replay({"stakes": ["2.00"], "cards": ["KS", "AH"]}) == [200]
    assert game.odds("", no_progress).figures[0].share == 1
