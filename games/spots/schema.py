"""The command that puts stakes on spots, and a bet as a scenario lists it."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from core.refusals import Refusal, gettext_noop
from core.schema import Schema
from games.engine.commands import Stake, Wager

MOST_SPOTS_AT_ONCE = 200  # more than any layout has


class SpotStake(Schema):
    spot: str
    stake: Stake


class BetOnSpots(Wager):
    spot: str | None = None
    stake: Stake | None = None
    bets: Annotated[list[SpotStake], Field(min_length=1, max_length=MOST_SPOTS_AT_ONCE)] | None = (
        None
    )

    @model_validator(mode="after")
    def _one_form_or_the_other(self) -> Self:
        given = (self.spot is not None, self.stake is not None, self.bets is not None)
        if given not in {(True, True, False), (False, False, True)}:
            message = gettext_noop("A bet needs “spot” and “stake”, or else a list of “bets”.")
            raise Refusal("invalid_message", message)
        return self

    def stakes(self) -> list[tuple[str, int]]:
        if self.spot is not None and self.stake is not None:
            return [(self.spot, self.stake)]
        return [(bet.spot, bet.stake) for bet in self.bets or ()]


class Laid(Schema):
    """A scenario before its draw. Each game adds its `rules`."""

    bets: list[SpotStake]
