"""A rule set as data for pages, so that what they say is what the table does."""

from typing import NamedTuple

from core.refusals import gettext_noop, pgettext_noop
from games.blackjack.hands import PlayerHand
from games.blackjack.odds import EXACT, KNOWN_RETURNS
from games.blackjack.rules import CROUPIER_STANDS_ON, SEATS, Action, Outcome, Rules
from games.blackjack.views import players_hand
from games.engine.game import Json
from games.engine.odds import as_percent


class Choice(NamedTuple):
    action: Action
    key: str
    name: str
    meaning: str

    @property
    def is_main(self) -> bool:
        return self.action in {Action.HIT, Action.STAND, Action.INSURE, Action.DECLINE}

    @property
    def is_insurance(self) -> bool:
        return self.action in {Action.INSURE, Action.DECLINE}


CHOICES = (
    Choice(Action.HIT, "H", pgettext_noop("blackjack", "Hit"), gettext_noop("Take another card.")),
    Choice(
        Action.STAND,
        "S",
        pgettext_noop("blackjack", "Stand"),
        gettext_noop("Keep the hand as it is."),
    ),
    Choice(
        Action.DOUBLE,
        "D",
        pgettext_noop("blackjack", "Double"),
        gettext_noop("On any two cards, also after a split: double the stake for one last card."),
    ),
    Choice(
        Action.SPLIT,
        "P",
        pgettext_noop("blackjack", "Split"),
        gettext_noop(
            "Make two hands of two cards of equal value, for a second stake, up to four hands. "
            "Split aces get one card each. A 21 after a split is no blackjack."
        ),
    ),
    Choice(
        Action.SURRENDER,
        "R",
        pgettext_noop("blackjack", "Surrender"),
        gettext_noop("As the first choice on the hand dealt: give it up for half the stake."),
    ),
    Choice(
        Action.INSURE,
        "I",
        pgettext_noop("blackjack", "Insure"),
        gettext_noop(
            "Under an open ace, bet half your stake that the croupier has a blackjack. "
            "It pays 2:1, and everyone answers at the same time."
        ),
    ),
    Choice(
        Action.DECLINE,
        "N",
        pgettext_noop("blackjack", "No insurance"),
        gettext_noop("Play on without it."),
    ),
)
OUTCOME_NAMES = {
    Outcome.NATURAL: gettext_noop("Blackjack"),
    Outcome.FIVE_CARDS: gettext_noop("Five cards"),
    Outcome.WIN: gettext_noop("Win"),
    Outcome.TIE: gettext_noop("Tie"),
    Outcome.SURRENDER: gettext_noop("Surrendered"),
    Outcome.LOSE: gettext_noop("Lost"),
    Outcome.BUST: gettext_noop("Bust"),
}
_EXAMPLES = ("AS KH", "2C AD 6S 3H 7D", "QC 5H 9S")


def describe(rules: Rules) -> Json:
    returned = KNOWN_RETURNS[rules.name]
    return {
        "rules": rules.name,
        "seats": list(range(1, SEATS + 1)),
        "decks": rules.decks,
        "five_cards_win": rules.five_cards_win,
        "peeks": rules.peeks,
        "stands_on": CROUPIER_STANDS_ON,
        "choices": [choice for choice in CHOICES if choice.action in rules.actions],
        "outcome_names": OUTCOME_NAMES,
        "examples": [players_hand(rules, PlayerHand.parse(cards)) for cards in _EXAMPLES],
        "return_percent": as_percent(returned),
        "edge_percent": as_percent(abs(1 - returned)),
        "favours_the_player": returned > 1,
        "odds_method": EXACT,
    }
