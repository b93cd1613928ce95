"""One round at a live table: who has bet what, and the croupier once the cards are out."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.blackjack.croupier import BlackjackCroupier, Question
from games.blackjack.narrative import Entry
from games.blackjack.rules import RULE_SETS, Rules
from games.blackjack.schema import BlackjackSettings
from games.engine.game import Clock, Guest


class Bet(NamedTuple):
    command_id: str
    guest: Guest
    seat: int
    stake: int


@dataclass(frozen=True)
class Coup:
    settings: BlackjackSettings
    bets: tuple[Bet, ...] = ()
    croupier: BlackjackCroupier | None = None
    clock: Clock | None = None  # for the questions now asked

    @property
    def rules(self) -> Rules:
        return RULE_SETS[self.settings.rules]

    @property
    def account(self) -> tuple[Entry, ...]:
        return self.croupier.account if self.croupier else ()

    @cached_property
    def guests(self) -> dict[int, Guest]:
        """Who has bet at each seat, in seat order."""
        return dict(sorted({bet.seat: bet.guest for bet in self.bets}.items()))

    @cached_property
    def stakes(self) -> dict[int, int]:
        """What each seat has bet before the deal, in seat order."""
        return {seat: self.stake_of(guest) for seat, guest in self.guests.items()}

    def bets_of(self, guest: Guest) -> list[Bet]:
        return [bet for bet in self.bets if bet.guest == guest]

    def stake_of(self, guest: Guest) -> int:
        return sum(bet.stake for bet in self.bets_of(guest))

    def bet_named(self, guest: Guest, command_id: str) -> Bet | None:
        return next((bet for bet in self.bets_of(guest) if bet.command_id == command_id), None)

    def questions(self) -> tuple[Question, ...]:
        return self.croupier.questions() if self.croupier else ()

    def question_for(self, guest: Guest) -> Question | None:
        theirs = (asked for asked in self.questions() if self.guests[asked.box.seat] == guest)
        return next(theirs, None)
