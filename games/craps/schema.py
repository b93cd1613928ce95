"""What craps reads: a table's settings, its own command and its scenarios."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from core.refusals import Refusal, gettext_noop, printable
from games.craps.dice import NUMBERS, Roll
from games.craps.fates import Fate
from games.craps.placing import needs_a_point, why_closed
from games.craps.rules import RULE_SETS, RulesName
from games.engine.commands import Token, Withdrawal
from games.engine.settings import Seconds, TableSettings
from games.spots.schema import Laid


class CrapsSettings(TableSettings):
    rules: RulesName = "standard"
    betting_seconds: Annotated[Seconds, Field(ge=0.1)] = 15
    result_seconds: Seconds = 6


class TakeDown(Withdrawal):
    bet: Token | None = None
    spot: str | None = None

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if (self.bet is None) == (self.spot is None):
            message = gettext_noop("A withdrawal needs either “bet” or “spot”.")
            raise Refusal("invalid_message", message)
        return self

    def names(self, bet_id: str, spot: str | None) -> bool:
        return bet_id == self.bet if self.spot is None else spot == self.spot


class UnrolledScenario(Laid):
    rules: RulesName
    point: int | None

    @model_validator(mode="after")
    def _can_be_the_point(self) -> Self:
        if self.point is not None and self.point not in NUMBERS:
            message = gettext_noop("“point” must be 4, 5, 6, 8, 9, 10 or null, not %(point)s.")
            raise Refusal("invalid_message", message, point=printable(self.point))
        return self


class RolledScenario(UnrolledScenario):
    dice: Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(min_length=2, max_length=2)]

    @property
    def roll(self) -> Roll:
        return Roll(self.point, (self.dice[0], self.dice[1]))

    def fates(self) -> list[Fate]:
        """Of each bet. How it got there is not asked, so long as it can lie there."""
        rules = RULE_SETS[self.rules]
        for spot in map(rules.spot, dict.fromkeys(bet.spot for bet in self.bets)):
            if needs_a_point(spot) and not self.point and (closed := why_closed(spot, None, {})):
                raise closed
        by_spot = rules.fates(self.roll)
        return [by_spot[bet.spot] for bet in self.bets]
