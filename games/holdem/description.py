"""The rules as data, for hold'em's templates."""

from games.cards.card import parse_cards
from games.engine.game import Json
from games.holdem.naming import CATEGORY_NAMES
from games.holdem.pace import AWAY_SECONDS, SEEDS_SECONDS
from games.holdem.ranking import holding

_EXAMPLES = (
    "AS KS QS JS TS", "9H 8H 7H 6H 5H", "QC QD QH QS 4D", "KC KD KS 7H 7S", "AD JD 8D 6D 2D",
    "TC 9D 8S 7H 6C", "8C 8H 8S KD 3C", "JC JH 4D 4S AH", "TD TS AC 7H 2S", "AC QH 9D 6S 3H",
)  # fmt: skip


def describe() -> Json:
    examples = (holding(parse_cards(text)) for text in _EXAMPLES)
    return {
        "ranking": [
            {"category": category, "name": CATEGORY_NAMES[category], "cards": [*map(str, cards)]}
            for category, cards in examples
        ],
        "away_seconds": AWAY_SECONDS,
        "seeds_seconds": SEEDS_SECONDS,
    }
