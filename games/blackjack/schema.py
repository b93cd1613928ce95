"""What blackjack reads: a table's settings, its bet and its scenarios."""

from typing import Annotated

from pydantic import Field, PlainValidator

from core.schema import Schema
from games.blackjack.rules import SEATS, RulesName
from games.cards.card import Card
from games.engine.commands import Stake, Wager
from games.engine.settings import Seconds, TableSettings

WrittenCard = Annotated[Card, PlainValidator(Card.parse)]


class BlackjackSettings(TableSettings):
    rules: RulesName
    turn_seconds: Annotated[Seconds, Field(ge=0.1)] = 20
    result_seconds: Seconds = 5  # counted from the last card


class PlaceBet(Wager):
    stake: Stake


class Staked(Schema):
    """A scenario before the deal."""

    rules: RulesName
    stakes: Annotated[list[Stake], Field(max_length=SEATS)]


class Played(Staked):
    stakes: Annotated[list[Stake], Field(min_length=1, max_length=SEATS)]
    cards: list[WrittenCard]
    actions: list[str]


class Recorded(Staked):
    """What a record has to say about chance and the clock. A void one says nothing."""

    cards: list[WrittenCard] = []
    actions: list[str] = []
    timeouts: list[int] = []
