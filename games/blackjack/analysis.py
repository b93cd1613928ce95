"""What a seat wins on average, worked out over every card that can come. Nothing is sampled.

Choices, hands and payouts come from `Rules`, as at the table. The hidden card is counted as if it
were drawn last, which changes no chance, since nobody has seen it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from games.blackjack.hands import BlackjackHand, PlayerHand
from games.blackjack.rules import MOST_HANDS, Action, Rules, hands_after
from games.blackjack.shoe import VALUES, Endings, Shoe
from games.cards.card import Card
from games.engine.commands import STAKE_STEP
from games.engine.odds import Progress, no_progress

# Which of a hand's choices are worth trying. The one that wins most is played.
Strategy = Callable[[Rules, PlayerHand, Card, Sequence[Action]], Sequence[Action]]


def exact_return(
    rules: Rules, shoe: Shoe, strategy: Strategy, progress: Progress = no_progress
) -> float:
    """The share of a first stake that comes back, for a seat that declines insurance."""
    net, open_cards = 0.0, list(shoe.draws())
    for done, (open_card, chance, rest) in enumerate(open_cards, 1):
        analysis = Analysis(rules, open_card, strategy)
        net += chance * analysis.after_a_card(PlayerHand(stake=STAKE_STEP), rest)
        progress(done, len(open_cards))
    return 1 + net / STAKE_STEP


class Analysis:
    """Expected gains against one open card.

    Where the croupier peeks, a natural ends the round before any choice. Those rounds are added
    once, for the hand as dealt, and count as zero in the worth of every choice.
    """

    def __init__(self, rules: Rules, open_card: Card, strategy: Strategy) -> None:
        self.rules, self.open_card, self.strategy = rules, open_card, strategy
        hands = {card: BlackjackHand((open_card, card)) for card in VALUES}
        self._peeked_at = {card: hand for card, hand in hands.items() if hand.is_natural}
        if not rules.peeks:
            self._peeked_at = {}
        self._endings = cache(Endings(rules, open_card).chances)
        self._worth = cache(self._work_out)

    def after_a_card(self, hand: PlayerHand, shoe: Shoe) -> float:
        return sum(
            chance * self._worth(_plus(hand, card), rest) for card, chance, rest in shoe.draws()
        )

    def worth_of(self, action: Action, hand: PlayerHand, shoe: Shoe) -> float:
        if action is Action.HIT:
            return self.after_a_card(hand, shoe)
        first, *others = hands_after(action, hand)
        if others:
            return self._split(first, shoe, waiting=2, held=2)
        return self._worth(first, shoe)

    def _work_out(self, hand: PlayerHand, shoe: Shoe) -> float:
        if hand.is_owed_a_card:
            return self.after_a_card(hand, shoe)
        # Splitting again is left to `_split`, which knows how many hands there are.
        choices = self.rules.choices(hand, MOST_HANDS if hand.from_split else 1)
        if choices:
            tried = self.strategy(self.rules, hand, self.open_card, choices)
            worth = max(self.worth_of(action, hand, shoe) for action in tried)
        else:
            worth = self._settled(hand, shoe)
        as_dealt = len(hand.cards) == 2 and not (hand.from_split or hand.stood or hand.surrendered)
        return worth + (self._against_a_peeked_natural(hand, shoe) if as_dealt else 0)

    def _settled(self, hand: PlayerHand, shoe: Shoe) -> float:
        standing = self.rules.standing(hand)
        if standing and not hand.is_natural:
            return standing.net(hand.stake) * (1 - sum(map(shoe.chance_of, self._peeked_at)))
        return sum(
            chance * self._net(hand, ending)
            for ending, chance in self._endings(shoe).items()
            if not (self.rules.peeks and ending.is_natural)
        )

    def _against_a_peeked_natural(self, hand: PlayerHand, shoe: Shoe) -> float:
        naturals = self._peeked_at.items()
        return sum(shoe.chance_of(card) * self._net(hand, natural) for card, natural in naturals)

    def _net(self, hand: PlayerHand, ending: BlackjackHand) -> int:
        return self.rules.outcome(hand, ending).net(hand.stake)

    def _split(self, half: PlayerHand, shoe: Shoe, waiting: int, held: int) -> float:
        """The worth of so many hands of one card, for a player who splits again when allowed.

        On average, the cards that one hand draws do not change what another wins. Only whether a
        second card makes a pair matters, and "no pair" is "any card" less "a pair".
        """
        (twin,) = half.cards
        pair, chance = half.plus(twin), shoe.chance_of(twin)
        if not (waiting and chance and Action.SPLIT in self.rules.choices(pair, held)):
            return waiting and waiting * self._worth(half, shoe)
        paired = shoe.without(twin)
        any_card = self._worth(half, shoe) + self._split(half, shoe, waiting - 1, held)
        pair_kept = self._worth(pair, paired) + self._split(half, paired, waiting - 1, held)
        pair_split = self._split(half, paired, waiting + 1, held + 1)
        return any_card + chance * (pair_split - pair_kept)


def _plus(hand: PlayerHand, card: Card) -> PlayerHand:
    """Sorted, so that the same cards are worked out once. A split hand keeps its first card."""
    fixed = 1 if hand.from_split else 0
    return replace(hand, cards=(*hand.cards[:fixed], *sorted((*hand.cards[fixed:], card))))
