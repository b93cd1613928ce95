"""What slots read: a machine's settings, its memory and its scenarios."""

import re
from collections import Counter
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic_core import ErrorDetails

from core.money import as_decimal, format_amount
from core.refusals import Refusal, gettext_noop, quoted
from core.schema import Amount, AmountOrZero, Schema, Settings
from games.engine.settings import Seconds
from games.slots.machine import Machine
from games.slots.modes import MODES, Mode
from games.slots.prizes import FRUITS, MOST_CELLS, Fruit, History, Prize
from games.slots.shapes import PrizeView

MOST_PRIZES = 125  # one for every combination of three cells

if TYPE_CHECKING:
    ModeName = str
else:
    ModeName = Literal[*MODES]


def _fruit(name: object) -> Fruit:
    if isinstance(name, str) and name in FRUITS:
        return Fruit(name)
    message = gettext_noop("There is no fruit %(name)s. Choose from: %(known)s.")
    refusal = Refusal("invalid_message", message, name=quoted(name), known=", ".join(FRUITS))
    raise ValueError(refusal)  # so that pydantic adds the field's name


def _balance(value: object, as_amount: ValidatorFunctionWrapHandler) -> int:
    """Play can carry a balance past the largest single amount, and its records must still read."""
    if isinstance(value, str) and re.fullmatch(r"[0-9]{10,17}\.[0-9]{2}", value):
        return int(value.replace(".", ""))
    return int(as_amount(value))


Balance = Annotated[AmountOrZero, WrapValidator(_balance)]
Cells = Annotated[int, Field(ge=1, le=MOST_CELLS)]
Fruits = list[Annotated[Fruit, BeforeValidator(_fruit)]]


class SlotsSchema(Schema):
    @classmethod
    def _refusal(cls, fault: ErrorDetails) -> Refusal:
        refusal = super()._refusal(fault)
        if "prizes" in fault["loc"] and fault["type"] == "value_error":
            return Refusal("invalid_prize", refusal.message, **refusal.details)
        return refusal


class WrittenPrize(Schema):
    combination: Fruits
    amount: Amount


def as_prizes(written: list[WrittenPrize]) -> tuple[Prize, ...]:
    return tuple(Prize(tuple(prize.combination), prize.amount) for prize in written)


def as_written(prizes: History) -> list[PrizeView]:
    return [
        {"combination": list(map(str, combination)), "amount": format_amount(amount)}
        for combination, amount in prizes
    ]


class Memory(Schema):
    # Not held to the cells or the prizes, which staff may have changed since.
    history: list[WrittenPrize] = []


class Design(SlotsSchema):
    """All about a machine that play does not change."""

    cells: Cells
    price: Amount
    mode: ModeName
    limit: Amount | None = None
    prizes: list[WrittenPrize]

    @property
    def acceptance(self) -> Mode:
        return MODES[self.mode].configured(self.limit)

    def build(self, takings: int, history: History = (), credit: int = 0) -> Machine:
        machine = Machine(
            cells=self.cells,
            price=self.price,
            takings=takings,
            mode=self.acceptance,
            prizes=as_prizes(self.prizes),
            history=history,
        )
        if credit:
            machine.insert(credit)
        return machine

    @model_validator(mode="after")
    def _prizes_fit(self) -> Self:
        for fruits, times in Counter(tuple(prize.combination) for prize in self.prizes).items():
            named = quoted("-".join(fruits))
            if len(fruits) != self.cells:
                message = gettext_noop("The prize %(prize)s needs one fruit a cell: %(cells)s.")
                raise Refusal("invalid_prize", message, prize=named, cells=self.cells)
            if times > 1:
                message = gettext_noop("The combination %(prize)s has more than one prize.")
                raise Refusal("invalid_prize", message, prize=named)
        return self


class SlotsSettings(Design, Settings):
    prizes: Annotated[list[WrittenPrize], Field(max_length=MOST_PRIZES)]
    takings: AmountOrZero  # those that it starts with
    play_seconds: Seconds = 2.5

    @model_validator(mode="after")
    def _can_pay(self) -> Self:
        if not self.prizes:
            message = gettext_noop("This machine could never pay: it has no prizes.")
            raise Refusal("invalid_prize", message)
        if self.acceptance.is_stuck(as_prizes(self.prizes), history=()):
            message = gettext_noop(
                "This machine could never pay: its limit is less than its smallest prize, "
                "%(smallest)s."
            )
            smallest = as_decimal(min(prize.amount for prize in self.prizes))
            raise Refusal("invalid_prize", message, smallest=smallest)
        return self


class AsFound(Design, Memory):
    """A machine as a scenario's first play finds it."""

    takings: Balance


class Unplayed(SlotsSchema):
    """As much as any record has, a void one too."""

    machine: Design
    plays: list[Fruits] = []


class Scenario(SlotsSchema):
    machine: AsFound
    credit: Balance
    plays: list[Fruits]

    @model_validator(mode="after")
    def _plays_fit(self) -> Self:
        for number, fruits in enumerate(self.plays, 1):
            if len(fruits) != self.machine.cells:
                message = gettext_noop("Play %(number)s needs one fruit a cell: %(cells)s.")
                raise Refusal("invalid_message", message, number=number, cells=self.machine.cells)
        return self
