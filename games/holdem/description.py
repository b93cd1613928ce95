"""The rules as data, for hold'em's templates."""

from itertools import starmap

from core.refusals import gettext_noop
from games.cards.card import parse_cards
from games.engine.game import Json
from games.holdem.naming import CATEGORY_NAMES
from games.holdem.pace import AWAY_SECONDS, SEEDS_SECONDS
from games.holdem.ranking import holding

# An example, how many of its cards make the hand, and what that is.
_RANKING = (
    ("AS KS QS JS TS", 5, gettext_noop("Ten to ace, all of one suit.")),
    ("9H 8H 7H 6H 5H", 5, gettext_noop("Five in a row, all of one suit.")),
    ("QC QD QH QS 4D", 4, gettext_noop("Four of one rank.")),
    ("KC KD KS 7H 7S", 5, gettext_noop("Three of one rank, and a pair.")),
    ("AD JD 8D 6D 2D", 5, gettext_noop("Any five of one suit.")),
    ("TC 9D 8S 7H 6C", 5, gettext_noop("Five in a row, of any suits.")),
    ("8C 8H 8S KD 3C", 3, gettext_noop("Three of one rank.")),
    ("JC JH 4D 4S AH", 4, gettext_noop("Two of one rank, and two of another.")),
    ("TD TS AC 7H 2S", 2, gettext_noop("Two of one rank.")),
    ("AC QH 9D 6S 3H", 1, gettext_noop("None of the above.")),
)


def describe() -> Json:
    return {
        "ranking": list(starmap(_rank, _RANKING)),
        "away_seconds": AWAY_SECONDS,
        "seeds_seconds": SEEDS_SECONDS,
    }


def _rank(example: str, made_of: int, meaning: str) -> Json:
    category, cards = holding(parse_cards(example))
    return {
        "category": category,
        "name": CATEGORY_NAMES[category],
        "cards": [*map(str, cards)],
        "made_of": made_of,
        "meaning": meaning,
    }
