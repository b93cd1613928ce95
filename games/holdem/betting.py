"""The betting of one hand, from the blinds to its end. It knows no cards.

Players go by position, from the button's left, so the button is last.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self

from core.money import as_decimal
from core.refusals import Refusal, gettext_noop

STREETS = ("preflop", "flop", "turn", "river")
RIVER = len(STREETS) - 1


class Verb(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    RAISE = "raise"  # a first bet too


class Decision(NamedTuple):
    verb: Verb
    total: int | None = None  # of a raise: the player's, for the street


class Contender(NamedTuple):
    stack: int  # what they have left
    bet: int = 0  # on this street
    put_in: int = 0  # in the whole hand
    has_folded: bool = False
    spoke_at: int | None = None  # the price when they last spoke on this street

    @property
    def can_bet(self) -> bool:
        return self.stack > 0 and not self.has_folded

    @property
    def reach(self) -> int:
        """Their total for the street if they went all in."""
        return self.bet + self.stack

    def paying_up_to(self, total: int) -> "Contender":
        paid = min(total, self.reach) - self.bet
        return self._replace(
            stack=self.stack - paid, bet=self.bet + paid, put_in=self.put_in + paid
        )


class Choices(NamedTuple):
    """What is open to the player whose turn it is."""

    call: int  # what it costs them; nothing if they may check
    raises: range  # the totals that they may name; empty if they may not raise

    @property
    def verbs(self) -> list[Verb]:
        answers = [Verb.FOLD, Verb.CALL] if self.call else [Verb.CHECK]
        return [*answers, Verb.RAISE] if self.raises else answers


def blind_positions(players: int) -> tuple[int, int]:
    """The small blind's and the big blind's. With two, the button posts the small one."""
    return (1, 0) if players == 2 else (0, 1)


@dataclass(frozen=True)
class Betting:
    """
    >>> betting = Betting.begin([100, 100, 100], 1, 2).after(Decision(Verb.RAISE, 6))
    >>> betting.speaker, betting.choices
    (0, Choices(call=5, raises=range(10, 101)))
    """

    players: tuple[Contender, ...]
    big_blind: int
    price: int  # what each must have in on this street
    full_raise: int  # the least that a raise adds
    last: int  # the position after which the next speaker is looked for
    street: int = 0

    @classmethod
    def begin(cls, stacks: Sequence[int], small_blind: int, big_blind: int) -> Self:
        small, big = blind_positions(len(stacks))
        blinds = {small: small_blind, big: big_blind}
        players = (
            Contender(stack).paying_up_to(blinds.get(at, 0)) for at, stack in enumerate(stacks)
        )
        return cls(tuple(players), big_blind, price=big_blind, full_raise=big_blind, last=big)

    @property
    def still_in(self) -> list[int]:
        return [at for at, player in enumerate(self.players) if not player.has_folded]

    @cached_property
    def speaker(self) -> int | None:
        """Whose turn it is. None once the street's betting is done."""
        count, players = len(self.players), self.players
        in_order = ((self.last + ahead) % count for ahead in range(1, count + 1))
        able = [at for at in in_order if players[at].can_bet]
        if len(self.still_in) == 1:
            return None
        if len(able) == 1:
            is_behind = players[able[0]].bet < max(player.bet for player in players)
            return able[0] if is_behind else None
        return next((at for at in able if players[at].spoke_at != self.price), None)

    @property
    def is_over(self) -> bool:
        """Nobody will speak again. If several are still in, the board is dealt out."""
        is_last = self.street == RIVER or sum(player.can_bet for player in self.players) <= 1
        return is_last and self.speaker is None

    @cached_property
    def choices(self) -> Choices:
        player = self._speaking
        call = min(self.price, player.reach) - player.bet
        if self._bar_to_raising():
            return Choices(call, range(0))
        return Choices(
            call, range(min(self.price + self.full_raise, player.reach), player.reach + 1)
        )

    def check(self, decision: Decision) -> None:
        if decision.verb is Verb.RAISE:
            self._check_raise(decision.total)
        elif decision.total is not None:
            raise _illegal(gettext_noop("Only a raise names an amount."))
        elif decision.verb is Verb.CHECK and self.choices.call:
            message = gettext_noop("You cannot check: it costs %(price)s to call.")
            raise _illegal(message, price=self.choices.call)
        elif decision.verb is not Verb.CHECK and not self.choices.call:
            raise _illegal(gettext_noop("Nobody has bet against you, so check."))

    def after(self, decision: Decision) -> Self:
        at, player = self.speaker, self._speaking
        assert at is not None
        price = decision.total or self.price
        if decision.verb is Verb.FOLD:
            player = player._replace(has_folded=True)
        else:
            player = player.paying_up_to(price)._replace(spoke_at=price)
        return replace(
            self,
            players=(*self.players[:at], player, *self.players[at + 1 :]),
            price=price,
            full_raise=max(self.full_raise, price - self.price),
            last=at,
        )

    def gathered(self) -> Self:
        """With the street's bets in the pot. Its betting stays done."""
        return self._without_bets(spoke_at=0)

    def on_the_next_street(self) -> Self:
        afresh = self._without_bets(spoke_at=None)
        return replace(afresh, street=self.street + 1, last=len(self.players) - 1)

    def _without_bets(self, *, spoke_at: int | None) -> Self:
        players = (player._replace(bet=0, spoke_at=spoke_at) for player in self.players)
        return replace(self, players=tuple(players), price=0, full_raise=self.big_blind)

    @property
    def _speaking(self) -> Contender:
        assert self.speaker is not None, "somebody has a turn"
        return self.players[self.speaker]

    def _bar_to_raising(self) -> Refusal | None:
        player = self._speaking
        if player.reach <= self.price:
            return _illegal(gettext_noop("You cannot raise: a call takes all that you have."))
        # Several short all-ins count together.
        if player.spoke_at is not None and self.price - player.spoke_at < self.full_raise:
            return _illegal(
                gettext_noop("You cannot raise: nobody has made a full raise since you spoke.")
            )
        others = (self.players[at] for at in self.still_in if at != self.speaker)
        if not any(other.reach > self.price for other in others):
            return _illegal(gettext_noop("You cannot raise: nobody else could pay more."))
        return None

    def _check_raise(self, total: int | None) -> None:
        if bar := self._bar_to_raising():
            raise bar
        low, high = self.choices.raises[0], self.choices.raises[-1]
        if total is None:
            message = gettext_noop("A raise must name its amount, from %(low)s to %(high)s.")
        elif total < low:
            message = gettext_noop("That is too small: the least is %(low)s in all.")
        elif total > high:
            message = gettext_noop("That is more than you have: all in is %(high)s in all.")
        else:
            return
        raise _illegal(message, low=low, high=high)


def _illegal(message: str, **amounts: int) -> Refusal:
    figures = {name: as_decimal(amount) for name, amount in amounts.items()}
    return Refusal("illegal_action", message, **figures)
