"""The best play for a hand. It is looked up, since the server has no time to work it out."""

from collections.abc import Sequence

from games.blackjack import charts
from games.blackjack.hands import PlayerHand, points, score
from games.blackjack.rules import Action, Rules
from games.cards.card import Card

_STANDS_FROM = 17
_POINTS_WRITTEN = " A23456789T"
_COLUMNS = "23456789TA"
_ROWS = {
    name: {hand: row for hands, row in chart.items() for hand in hands.split(", ")}
    for name, chart in {"house": charts.HOUSE, "classic": charts.CLASSIC}.items()
}


def best_plays(
    rules: Rules, hand: PlayerHand, open_card: Card, choices: Sequence[Action]
) -> list[Action]:
    """The plays to make, best first, down to one that costs no chips.

    >>> from games.blackjack.rules import CLASSIC
    >>> hand = PlayerHand.parse("8S 8H")
    >>> [*map(str, best_plays(CLASSIC, hand, Card.parse("KD"), CLASSIC.choices(hand)))]
    ['split', 'surrender']
    """
    if Action.DECLINE in choices:
        return [Action.DECLINE]  # from a fresh pack, insurance always loses in the long run
    plays = []
    for play in _charted(rules, hand, open_card):
        if play in choices:
            plays.append(play)
            if play not in {Action.DOUBLE, Action.SPLIT}:
                break
    return plays


def by_the_hint(
    rules: Rules, hand: PlayerHand, open_card: Card, choices: Sequence[Action]
) -> list[Action]:
    """The strategy of a player who follows the hint, and has the chips for it."""
    return best_plays(rules, hand, open_card, choices)[:1]


def _charted(rules: Rules, hand: PlayerHand, open_card: Card) -> list[Action]:
    rows, column = _ROWS[rules.name], _COLUMNS.index(_POINTS_WRITTEN[points(open_card)])
    total, soft = score(hand.cards)
    very_cards = " ".join(_POINTS_WRITTEN[value] for value in sorted(map(points, hand.cards)))
    by_total = f"{'soft' if soft else 'hard'} {total}"
    names = (very_cards, f"{by_total} in {len(hand.cards)}", by_total)
    letters = [rows[name][column] for name in names if name in rows]
    letters.append("H" if total < _STANDS_FROM else "S")
    return [play for letter in letters for play in charts.PLAYS[letter]]
