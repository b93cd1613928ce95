"""Which hand wins, what it is called, and which five cards make it."""

from itertools import pairwise

import pytest
import treys

from games.cards.card import parse_cards
from games.holdem.ranking import Category, holding, strength

# Best first: seven cards, their name, and the five that count, in the order that they count.
HANDS = [
    ("9S TS JS QS KS AS AH", "royal-flush", "AS KS QS JS TS"),
    ("9S TS JS QS KS AH AD", "straight-flush", "KS QS JS TS 9S"),
    ("AS 2S 3S 4S 5S 6H KS", "straight-flush", "5S 4S 3S 2S AS"),
    ("2C 2D 2H 2S 9C 9D KH", "four-of-a-kind", "2C 2D 2H 2S KH"),
    ("4C 4D 4H 9S 9C 9D AH", "full-house", "9S 9C 9D 4C 4D"),
    ("4C 4D 4H 9S 9C AD AH", "full-house", "4C 4D 4H AD AH"),
    ("2H 5H 7H 9H JH KH AS", "flush", "KH JH 9H 7H 5H"),
    ("2H 5H 6H 7H 8S 9H AS", "flush", "9H 7H 6H 5H 2H"),
    ("TS JH QD KC AS AH AD", "straight", "AS KC QD JH TS"),
    ("AS 2H 3C 4D 5H 6S KD", "straight", "6S 5H 4D 3C 2H"),
    ("AS 2H 3C 4D 5H KS KD", "straight", "5H 4D 3C 2H AS"),
    ("7C 7D 7H 2S 9C JD AH", "three-of-a-kind", "7C 7D 7H AH JD"),
    ("3C 3D 8H 8S QC QD 2H", "two-pair", "QC QD 8H 8S 3C"),
    ("5C 5D 2H 8S TC QD AH", "pair", "5C 5D AH QD TC"),
    ("QS KH AC 2D 3H 7S 9D", "high-card", "AC KH QS 9D 7S"),  # no straight goes round the ace
    ("AS 5H 4C 3D 7H 8S 9D", "high-card", "AS 9D 8S 7H 5H"),
]


def strength_of(cards):
    return strength(parse_cards(cards))


@pytest.mark.parametrize(("cards", "name", "five"), HANDS)
def test_a_hand_is_named_and_its_best_five_are_marked(cards, name, five):
    assert holding(parse_cards(cards)) == (name, parse_cards(five))
    assert strength_of(five) == strength_of(cards)


def test_each_of_them_beats_the_next():
    assert all(strength_of(high[0]) > strength_of(low[0]) for high, low in pairwise(HANDS))


def test_the_categories_are_in_the_order_that_treys_numbers_them():
    names = treys.lookup.LookupTable.RANK_CLASS_TO_STRING
    assert dict(enumerate(Category)) == {
        number: name.lower().replace(" ", "-") for number, name in names.items()
    }


def test_suits_never_rank():
    assert strength_of("AS KS 9S 5S 2S") == strength_of("AC KC 9C 5C 2C")


def test_the_fifth_card_counts_and_the_sixth_does_not():
    assert strength_of("AS AH KD QC 9S 3H 2D") > strength_of("AS AH KD QC 8S 7H 6D")
    assert strength_of("AS AH KD QC 9S 3H 2D") == strength_of("AS AH KD QC 9S 8H 7D")


@pytest.mark.parametrize(
    ("cards", "name", "ranks"),
    [
        ("7S KH", "high-card", "K7"),
        ("7S 7H", "pair", "7"),
        ("2C 9D 9H 2S 2D", "full-house", "29"),
        ("AS 2H 3C 4D 5H 5S", "straight", "5432A"),
    ],
)
def test_a_hand_is_named_as_it_stands_before_the_river(cards, name, ranks):
    best = holding(parse_cards(cards))
    assert (best.category, "".join(best.ranks)) == (name, ranks)
