"""Hands in words, for pages that the server draws and for staff."""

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


def name_of(holding: HoldingView) -> Phrase:
    return Phrase(CATEGORY_NAMES[Category(holding["category"])])
