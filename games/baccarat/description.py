"""A rule set as data for pages, so that what they say is what the table does."""

from core.refusals import gettext_noop
from games.baccarat.counting import SEQUENCES, sequences_by_winner
from games.baccarat.rules import BaccaratRules, BaccaratSpot
from games.baccarat.tableau import (
    BANKER_DRAWS_AGAINST,
    DECKS,
    HIGHEST_TO_DRAW,
    NATURAL,
    banker_draws,
    total_of,
)
from games.cards.hand import Hand
from games.engine.game import Json
from games.engine.odds import Figure, Odds, as_percent
from games.spots.description import priced, with_its_edge

_EXAMPLES = [Hand.parse(cards).cards for cards in ("KS 9D", "7H 8C", "AD TS 5C")]
_THIRD_CARDS = range(10)  # by their points


def odds(rules: BaccaratRules) -> Odds:
    method = gettext_noop(
        "Exact: of %(sequences)s six-card sequences, the banker wins %(banker)s, "
        "the player %(player)s, and %(tie)s are ties."
    )
    counts = [("sequences", SEQUENCES), *sequences_by_winner().items()]
    return Odds(
        tuple(_figure(rules, spot) for spot in rules.spots.values()),
        method,
        {name: f"{count:,}" for name, count in counts},
    )


def describe(rules: BaccaratRules) -> Json:
    spots = rules.spots.values()
    draws = {total: sorted(thirds) for total, thirds in BANKER_DRAWS_AGAINST.items()}
    return {
        "layout": {
            "rules": rules.name,
            "spots": {spot.name: priced(spot.odds) for spot in spots},
            "banker_draws": draws,
        },
        "names": {spot.name: spot.words for spot in spots},
        "decks": DECKS,
        "examples": [{"cards": cards, "total": total_of(cards)} for cards in _EXAMPLES],
        "tableau": _tableau(),
        "bets": [
            {
                "spot": spot.name,
                **priced(spot.odds),
                "figure": _figure(rules, spot),
                "wins": as_percent(rules.chance_of_winning(spot)),
            }
            for spot in spots
        ],
    }


def _tableau() -> Json:
    """By the banker's total: whether they draw if the player stood, and on each third card."""
    stands, draws = HIGHEST_TO_DRAW + 1, HIGHEST_TO_DRAW
    return {
        "natural": NATURAL,
        "highest_to_draw": HIGHEST_TO_DRAW,
        "third_cards": _THIRD_CARDS,
        "rows": {
            total: [
                banker_draws(stands, total, None),
                *(banker_draws(draws, total, third) for third in _THIRD_CARDS),
            ]
            for total in range(NATURAL)
        },
    }


def _figure(rules: BaccaratRules, spot: BaccaratSpot) -> Figure:
    return with_its_edge(spot.name, spot.title, rules.return_to_player(spot))
