"""A rule set as data for pages, so that what they say is what the table does."""

from games.blackjack.odds import EXACT, KNOWN_RETURNS
from games.blackjack.rules import CROUPIER_STANDS_ON, MOST_HANDS, SEATS, Rules
from games.engine.game import Json
from games.engine.odds import as_percent


def describe(rules: Rules) -> Json:
    returned = KNOWN_RETURNS[rules.name]
    return {
        "rules": rules.name,
        "seats": SEATS,
        "decks": rules.decks,
        "actions": sorted(rules.actions),
        "five_cards_win": rules.five_cards_win,
        "peeks": rules.peeks,
        "stands_on": CROUPIER_STANDS_ON,
        "most_hands": MOST_HANDS,
        "return_percent": as_percent(returned),
        "edge_percent": as_percent(abs(1 - returned)),
        "favours_the_player": returned > 1,
        "odds_method": EXACT,
    }
