"""What hold'em reads: a table's settings, its action and its scenarios."""

from typing import Annotated, Literal, Self

from pydantic import Field, PlainValidator, model_validator

from core.refusals import Refusal, gettext_noop
from core.schema import Amount, Schema
from games.cards.card import DECK, Card
from games.engine.cash import FEWEST_PLAYERS, CashSettings
from games.engine.commands import Act, Chips
from games.engine.settings import Seconds

SEATS = 9
HOLE_CARDS = 2
BOARD_CARDS = 5
RULES = "no-limit"

RulesName = Literal["no-limit"]
WrittenCard = Annotated[Card, PlainValidator(Card.parse)]
Hole = Annotated[list[WrittenCard], Field(min_length=HOLE_CARDS, max_length=HOLE_CARDS)]


class HoldemSettings(CashSettings):
    rules: RulesName = "no-limit"
    seats: Annotated[int, Field(ge=FEWEST_PLAYERS, le=SEATS)] = 6
    small_blind: Amount = 50
    big_blind: Amount = 1_00
    turn_seconds: Annotated[Seconds, Field(ge=0.1)] = 25
    result_seconds: Seconds = 6  # counted from the last card

    @model_validator(mode="after")
    def _blinds_make_sense(self) -> Self:
        _check_blinds(self.small_blind, self.big_blind)
        return self


class Decide(Act):
    amount: Chips | None = None


class LinedUp(Schema):
    """A scenario before the deal. A void record has no more."""

    rules: RulesName
    blinds: Annotated[list[Chips], Field(min_length=2, max_length=2)]
    stacks: Annotated[list[Chips], Field(max_length=SEATS)]
    holes: Annotated[list[Hole | None], Field(max_length=SEATS)] = []
    board: Annotated[list[WrittenCard], Field(max_length=BOARD_CARDS)] = []

    @model_validator(mode="after")
    def _could_be_dealt(self) -> Self:
        _check_blinds(*self.blinds)
        if self.holes and len(self.holes) != len(self.stacks):
            message = gettext_noop("holes must have an entry for each of the stacks.")
            raise Refusal("invalid_message", message)
        cards = [*(card for hole in self.holes for card in hole or ()), *self.board]
        for card in cards:
            if cards.count(card) > DECK.count(card):
                message = gettext_noop("%(card)s comes up more often than this pack holds it.")
                raise Refusal("invalid_message", message, card=card)
        return self


class PlayedHand(LinedUp):
    stacks: Annotated[list[Chips], Field(min_length=FEWEST_PLAYERS, max_length=SEATS)]
    holes: Annotated[list[Hole | None], Field(min_length=FEWEST_PLAYERS, max_length=SEATS)]
    actions: Annotated[list[str], Field(fail_fast=True)]


def _check_blinds(small: int, big: int) -> None:
    if small > big:
        raise Refusal("invalid_stake", gettext_noop("small_blind is more than big_blind."))
