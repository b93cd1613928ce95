"""A round told as it goes: each thing that happens in front of the players."""

from typing import NamedTuple

from games.blackjack.hands import BlackjackHand, Box
from games.blackjack.rules import Action


class Dealt(NamedTuple):
    """A seat's hand got its last card."""

    box: Box
    position: int


class Chose(NamedTuple):
    box: Box  # as the choice left it
    position: int
    action: Action
    by_clock: bool


class Drew(NamedTuple):
    """The croupier's hand got its last card."""

    hand: BlackjackHand


class Peeked(NamedTuple):
    """The croupier looked at the hidden card, and has no natural."""

    hand: BlackjackHand


class Turned(NamedTuple):
    """The croupier turned the hidden card."""

    hand: BlackjackHand


Entry = Dealt | Chose | Drew | Peeked | Turned
