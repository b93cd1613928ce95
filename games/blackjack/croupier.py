"""Blackjack's croupier: takes the stakes, deals, asks, plays a hand and scores.

It knows seats, but not players, chips or time. Live play, `replay` and simulations all use it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from core.refusals import Phrase, Refusal, gettext_noop
from games.blackjack.hands import BlackjackHand, Box, PlayerHand, points
from games.blackjack.narrative import Chose, Dealt, Drew, Entry, Peeked, Turned
from games.blackjack.rules import INSURANCE_ODDS, Action, Outcome, Rules, hands_after, price_of
from games.cards.card import Card, Rank
from games.cards.croupier import Croupier
from games.cards.pack import Draws, Pack

INSURANCE_ANSWERS = (Action.INSURE, Action.DECLINE)


class Question(NamedTuple):
    """A choice that the croupier is waiting for."""

    number: int  # no two of a round's questions share one
    box: Box
    position: int
    choices: tuple[Action, ...]

    @property
    def hand(self) -> PlayerHand:
        return self.box.hands[self.position]

    @property
    def is_insurance(self) -> bool:
        return self.choices == INSURANCE_ANSWERS

    def action_named(self, name: str) -> Action:
        if name not in self.choices:
            raise Refusal(
                "illegal_action",
                gettext_noop("That choice is not open to this hand. The choices are: %(choices)s."),
                choices=[Phrase(choice) for choice in self.choices],
            )
        return Action(name)


@dataclass(frozen=True)
class BlackjackCroupier(Croupier):
    """
    >>> from games.blackjack.rules import HOUSE
    >>> croupier = BlackjackCroupier(Pack.parse("5S TS 6S QS KS"), HOUSE).open_play({1: 10_00})
    >>> croupier = croupier.take_answer(croupier.questions()[0], Action.HIT)
    >>> croupier.is_done, croupier.nets()
    (True, {1: 1000})
    """

    rules: Rules
    boxes: tuple[Box, ...] = ()  # in seat order
    hand: BlackjackHand = field(default=BlackjackHand(), repr=False)
    account: tuple[Entry, ...] = field(default=(), repr=False)
    is_done: bool = False

    @classmethod
    def with_fresh_pack(cls, rules: Rules, chance: Draws) -> Self:
        return cls(Pack.of(rules.decks), rules).shuffle_and_cut(chance)

    @property
    def open_card(self) -> Card:
        return self.hand.cards[0]

    def open_play(self, stakes: Mapping[int, int]) -> Self:
        """Take each seat's stake, deal, and go on until someone has to choose."""
        boxes = tuple(Box(seat, (PlayerHand(stake=stakes[seat]),)) for seat in sorted(stakes))
        croupier = replace(self, boxes=boxes)
        for face_up in (True, False):
            for box in croupier.boxes:
                croupier = croupier._deal_to(box, 0)
            croupier = croupier._draw(face_up=face_up)
        return croupier._peek_once_insured()

    def questions(self) -> tuple[Question, ...]:
        """Insurance is asked of all seats at once; after that, one hand plays at a time."""
        if asked := self._insurance_questions():
            return asked
        if self.is_done or not (waiting := self._next_hand()):
            return ()
        box, position = waiting
        number = 1 + sum(isinstance(entry, Chose) for entry in self.account)
        choices = self.rules.choices(box.hands[position], len(box.hands))
        return (Question(number, box, position, choices),)

    def take_answer(self, question: Question, action: Action, *, by_clock: bool = False) -> Self:
        """Carry out one of the question's choices, and go on until someone has to choose again."""
        box, position = question.box, question.position
        if question.is_insurance:
            box = replace(box, insurance=price_of(action, question.hand))
            return self._note(Chose(box, position, action, by_clock))._peek_once_insured()
        box = box.with_hands(position, *hands_after(action, question.hand))
        croupier = self._note(Chose(box, position, action, by_clock))
        return (croupier._deal_to(box, position) if action is Action.HIT else croupier)._play_on()

    def outcome(self, hand: PlayerHand) -> Outcome:
        assert self.is_done, "an outcome would give the hidden card away"
        return self.rules.outcome(hand, self.hand)

    def insurance_net(self, box: Box) -> int:
        assert self.is_done, "an outcome would give the hidden card away"
        return (box.insurance or 0) * (INSURANCE_ODDS if self.hand.is_natural else -1)

    def nets(self) -> dict[int, int]:
        """Each seat's gain or loss. The winners are those above zero."""
        return {
            box.seat: self.insurance_net(box)
            + sum(self.outcome(hand).net(hand.stake) for hand in box.hands)
            for box in self.boxes
        }

    def _insurance_questions(self) -> tuple[Question, ...]:
        if Action.INSURE not in self.rules.actions or self.open_card.rank is not Rank.ACE:
            return ()
        return tuple(
            Question(number, box, 0, INSURANCE_ANSWERS)
            for number, box in enumerate(self.boxes, 1)
            if box.insurance is None
        )

    def _peek_once_insured(self) -> Self:
        if self._insurance_questions():
            return self
        if not self.rules.peeks or points(self.open_card) not in {1, 10}:
            return self._play_on()
        if self.hand.is_natural:
            return self._play_own_hand()
        return self._note(Peeked(self.hand))._play_on()

    def _play_on(self) -> Self:
        if not (waiting := self._next_hand()):
            return self._play_own_hand()
        box, position = waiting
        if box.hands[position].is_owed_a_card:
            return self._deal_to(box, position)._play_on()
        return self

    def _next_hand(self) -> tuple[Box, int] | None:
        for box, position, hand in self._hands():
            if hand.is_owed_a_card or self.rules.choices(hand, len(box.hands)):
                return box, position
        return None

    def _hands(self) -> Iterator[tuple[Box, int, PlayerHand]]:
        return ((box, at, hand) for box in self.boxes for at, hand in enumerate(box.hands))

    def _play_own_hand(self) -> Self:
        croupier = self._note(Turned(self.hand.turned_up()))
        contested = any(self.rules.standing(hand) is None for _, _, hand in self._hands())
        while contested and self.rules.croupier_draws(croupier.hand):
            croupier = croupier._draw()
        return replace(croupier, is_done=True)

    def _deal_to(self, box: Box, position: int) -> Self:
        croupier, hand = self.deal(box.hands[position])
        return croupier._note(Dealt(box.with_hands(position, hand), position))

    def _draw(self, *, face_up: bool = True) -> Self:
        croupier, hand = self.deal(self.hand, face_up=face_up)
        return croupier._note(Drew(hand))

    def _note(self, entry: Entry) -> Self:
        """The table changes only here, so the account misses nothing."""
        account = (*self.account, entry)
        if isinstance(entry, Dealt | Chose):
            boxes = tuple(entry.box if box.seat == entry.box.seat else box for box in self.boxes)
            return replace(self, account=account, boxes=boxes)
        return replace(self, account=account, hand=entry.hand)
