"""What baccarat reads: a table's settings and its scenarios."""

from typing import Annotated

from pydantic import Field

from core.refusals import Refusal, gettext_noop, quoted
from games.baccarat.rules import RulesName
from games.baccarat.tableau import DealtCoup, deal
from games.cards.card import JOKER, Card
from games.cards.pack import Pack
from games.engine.settings import Seconds, TableSettings
from games.spots.schema import Laid


class BaccaratSettings(TableSettings):
    rules: RulesName = "punto-banco"
    betting_seconds: Annotated[Seconds, Field(ge=0.1)] = 15
    result_seconds: Seconds = 14


class UndealtScenario(Laid):
    rules: RulesName


class DealtScenario(UndealtScenario):
    cards: list[str]

    def coup(self) -> DealtCoup:
        """Cards past those that the coup takes stay in the pack."""
        cards = tuple(map(Card.parse, self.cards))
        if JOKER in cards:
            message = gettext_noop(
                "Baccarat is played without jokers, so %(card)s is no card here."
            )
            raise Refusal("invalid_message", message, card=quoted(JOKER))
        return deal(Pack(cards))
