"""The settings that tables share, whatever their game."""

from decimal import Decimal
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, PlainSerializer, model_validator

from core.money import as_decimal
from core.refusals import Refusal, gettext_noop
from core.schema import Amount, Settings
from games.engine.commands import STAKE_STEP

Seconds = Annotated[
    float,
    Field(ge=0, le=3600),
    BeforeValidator(lambda value: float(value) if isinstance(value, Decimal) else value),
    PlainSerializer(lambda seconds: int(seconds) if seconds % 1 == 0 else seconds),
]


class TableSettings(Settings):
    min_stake: Amount = 10
    max_stake: Amount = 500_00
    betting_seconds: Annotated[Seconds, Field(ge=0.1)] = 20
    result_seconds: Seconds = 8

    @model_validator(mode="after")
    def _limits_make_sense(self) -> Self:
        if self.min_stake % STAKE_STEP or self.max_stake % STAKE_STEP:
            message = gettext_noop("min_stake and max_stake must be multiples of %(step)s.")
            raise Refusal("invalid_stake", message, step=as_decimal(STAKE_STEP))
        if self.min_stake > self.max_stake:
            raise Refusal("invalid_stake", gettext_noop("min_stake is more than max_stake."))
        return self
