"""The rule sets. Stored rounds name them, so a released one never changes: add a new name."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from games.blackjack.hands import BEST_TOTAL, BlackjackHand, PlayerHand
from games.cards.card import Rank

RulesName = Literal["house", "classic"]

SEATS = 7
CROUPIER_STANDS_ON = 17
MOST_HANDS = 4
INSURANCE_ODDS = 2


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


class Outcome(StrEnum):
    NATURAL = "natural"
    FIVE_CARDS = "five_cards"
    WIN = "win"
    TIE = "tie"
    SURRENDER = "surrender"
    LOSE = "lose"
    BUST = "bust"

    def net(self, stake: int) -> int:
        """
        >>> Outcome.NATURAL.net(10), Outcome.SURRENDER.net(10)
        (15, -5)
        """
        return stake * _HALF_STAKES_WON[self] // 2


_HALF_STAKES_WON = {
    Outcome.NATURAL: 3,
    Outcome.FIVE_CARDS: 2,
    Outcome.WIN: 2,
    Outcome.TIE: 0,
    Outcome.SURRENDER: -1,
    Outcome.LOSE: -2,
    Outcome.BUST: -2,
}


@dataclass(frozen=True)
class Rules:
    name: RulesName
    decks: int
    actions: frozenset[Action]
    five_cards_win: bool
    peeks: bool  # the croupier looks for a natural before anyone plays

    def choices(self, hand: PlayerHand, hands_held: int = 1) -> tuple[Action, ...]:
        """What the rules let a player do with a hand. Nothing, once it is played out."""
        if self._is_played_out(hand):
            return ()
        two_cards = len(hand.cards) == 2
        possible = {
            Action.HIT: True,
            Action.STAND: True,
            Action.DOUBLE: two_cards,
            Action.SPLIT: hand.is_pair and hands_held < MOST_HANDS,
            Action.SURRENDER: two_cards and not hand.from_split,
        }
        return tuple(action for action, can in possible.items() if can and action in self.actions)

    def standing(self, hand: PlayerHand) -> Outcome | None:
        """What a hand is by itself. Without one, it awaits comparison with the croupier's."""
        if hand.surrendered:
            return Outcome.SURRENDER
        if hand.is_bust:
            return Outcome.BUST
        if self.five_cards_win and len(hand.cards) == 5:
            return Outcome.FIVE_CARDS
        return Outcome.NATURAL if hand.is_natural else None

    def outcome(self, hand: PlayerHand, croupiers: BlackjackHand) -> Outcome:
        if standing := self.standing(hand):
            return Outcome.TIE if hand.is_natural and croupiers.is_natural else standing
        # Only totals count from here, so a drawn 21 ties a natural that was not checked for.
        if croupiers.is_bust or hand.total > croupiers.total:
            return Outcome.WIN
        return Outcome.TIE if hand.total == croupiers.total else Outcome.LOSE

    def croupier_draws(self, croupiers: BlackjackHand) -> bool:
        return croupiers.total < CROUPIER_STANDS_ON

    def _is_played_out(self, hand: PlayerHand) -> bool:
        split_ace = hand.from_split and hand.cards[0].rank is Rank.ACE
        closed = hand.stood or hand.doubled or split_ace or hand.total == BEST_TOTAL
        return closed or self.standing(hand) is not None


def hands_after(action: Action, hand: PlayerHand) -> tuple[PlayerHand, ...]:
    """What a choice makes of a hand, before any card that it brings."""
    match action:
        case Action.STAND:
            return (replace(hand, stood=True),)
        case Action.SURRENDER:
            return (replace(hand, surrendered=True),)
        case Action.DOUBLE:
            return (hand.double(),)
        case Action.SPLIT:
            return hand.split()
        case _:
            return (hand,)


def price_of(action: Action, hand: PlayerHand) -> int:
    """What a choice adds to a seat's stake."""
    if action is Action.INSURE:
        return hand.stake // 2
    return hand.stake if action in {Action.DOUBLE, Action.SPLIT} else 0


HOUSE = Rules("house", 1, frozenset({Action.HIT, Action.STAND}), five_cards_win=True, peeks=False)
CLASSIC = Rules("classic", 6, frozenset(Action), five_cards_win=False, peeks=True)
RULE_SETS: Mapping[str, Rules] = {rules.name: rules for rules in (HOUSE, CLASSIC)}
