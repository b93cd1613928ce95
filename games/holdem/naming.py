"""Hands in words, for pages that the server draws and for staff."""

from collections.abc import Iterable

from core.refusals import Phrase, gettext_noop
from games.holdem.ranking import Category
from games.holdem.shapes import HoldingView

CATEGORY_NAMES = {
    Category.ROYAL_FLUSH: gettext_noop("Royal flush"),
    Category.STRAIGHT_FLUSH: gettext_noop("Straight flush"),
    Category.FOUR_OF_A_KIND: gettext_noop("Four of a kind"),
    Category.FULL_HOUSE: gettext_noop("Full house"),
    Category.FLUSH: gettext_noop("Flush"),
    Category.STRAIGHT: gettext_noop("Straight"),
    Category.THREE_OF_A_KIND: gettext_noop("Three of a kind"),
    Category.TWO_PAIR: gettext_noop("Two pair"),
    Category.PAIR: gettext_noop("One pair"),
    Category.HIGH_CARD: gettext_noop("High card"),
}

_FULL_NAMES = {
    Category.ROYAL_FLUSH: CATEGORY_NAMES[Category.ROYAL_FLUSH],
    Category.STRAIGHT_FLUSH: gettext_noop("Straight flush, %(lowest)s to %(highest)s"),
    Category.FOUR_OF_A_KIND: gettext_noop("Four of a kind, %(first)s"),
    Category.FULL_HOUSE: gettext_noop("Full house, %(first)s full of %(second)s"),
    Category.FLUSH: gettext_noop("Flush, %(highest)s high"),
    Category.STRAIGHT: gettext_noop("Straight, %(lowest)s to %(highest)s"),
    Category.THREE_OF_A_KIND: gettext_noop("Three of a kind, %(first)s"),
    Category.TWO_PAIR: gettext_noop("Two pair, %(first)s and %(second)s"),
    Category.PAIR: gettext_noop("One pair, %(first)s"),
    Category.HIGH_CARD: gettext_noop("High card, %(highest)s"),
}
_NAMED_BY_TWO_RANKS = (Category.FULL_HOUSE, Category.TWO_PAIR)
# One of the rank, and several.
_RANK_NAMES = {
    "2": (gettext_noop("two"), gettext_noop("twos")),
    "3": (gettext_noop("three"), gettext_noop("threes")),
    "4": (gettext_noop("four"), gettext_noop("fours")),
    "5": (gettext_noop("five"), gettext_noop("fives")),
    "6": (gettext_noop("six"), gettext_noop("sixes")),
    "7": (gettext_noop("seven"), gettext_noop("sevens")),
    "8": (gettext_noop("eight"), gettext_noop("eights")),
    "9": (gettext_noop("nine"), gettext_noop("nines")),
    "T": (gettext_noop("ten"), gettext_noop("tens")),
    "J": (gettext_noop("jack"), gettext_noop("jacks")),
    "Q": (gettext_noop("queen"), gettext_noop("queens")),
    "K": (gettext_noop("king"), gettext_noop("kings")),
    "A": (gettext_noop("ace"), gettext_noop("aces")),
}


def name_of(holding: HoldingView) -> Phrase:
    """
    >>> print(name_of({"category": "two-pair", "ranks": ["K", "9", "4"], "cards": []}))
    Two pair, kings and nines
    """
    one, several = zip(*(map(Phrase, _RANK_NAMES[rank]) for rank in holding["ranks"]), strict=True)
    ranks = dict(zip(("first", "second"), several, strict=False))
    ranks |= {"highest": one[0], "lowest": one[-1]}
    return Phrase(_FULL_NAMES[Category(holding["category"])], ranks)


def winning_name(winner: HoldingView, losers: Iterable[HoldingView]) -> Phrase:
    """With the rank that decided, where a loser's hand has the same name."""
    named = 2 if winner["category"] in _NAMED_BY_TWO_RANKS else 1
    rivals = (each["ranks"] for each in losers if each["category"] == winner["category"])
    ranks = winner["ranks"]
    alike = [at for rival in rivals for at in range(named, len(ranks)) if ranks[:at] == rival[:at]]
    if not alike:
        return name_of(winner)
    details = {"hand": name_of(winner), "rank": Phrase(_RANK_NAMES[ranks[max(alike)]][0])}
    return Phrase(gettext_noop("%(hand)s, %(rank)s kicker"), details)
