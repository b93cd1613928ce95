"""The `[house]` part of a floor file, which spans the door's settings and the cashier's."""

import re
from datetime import time
from decimal import Decimal
from typing import Annotated

from pydantic import Field, PlainSerializer, PlainValidator

from accounts import door
from accounts.age import OLDEST_AGE
from accounts.models import ADULT_AGE, DoorPolicy
from cashier.bank import starting_capital
from cashier.models import CashierPolicy
from core.refusals import Refusal, gettext_noop
from core.schema import AmountOrZero, Settings


def _ten_thousandths(value: object) -> int:
    if not re.fullmatch(r"[0-9]([.,][0-9]{1,4})?", text := str(value)):
        message = gettext_noop("Write a number below 10 with at most four decimals, like 0.025.")
        raise ValueError(Refusal("invalid_message", message))
    return int(Decimal(text.replace(",", ".")).scaleb(4))


def _time_of_day(value: object) -> time:
    if not (parts := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(:00)?", str(value))):
        raise ValueError(Refusal("invalid_message", gettext_noop('Write a time like "06:00".')))
    return time(int(parts[1]), int(parts[2]))


Factor = Annotated[
    int,
    PlainValidator(_ten_thousandths),
    PlainSerializer(lambda factor: f"{Decimal(factor).scaleb(-4).normalize():f}", when_used="json"),
]
TimeOfDay = Annotated[
    time,
    PlainValidator(_time_of_day),
    PlainSerializer(lambda starts: f"{starts:%H:%M}", when_used="json"),
]


class House(Settings):
    """Whatever a file leaves out keeps its present value."""

    capacity: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    minimum_age: Annotated[int, Field(ge=ADULT_AGE, le=OLDEST_AGE)] | None = None
    party_door: bool | None = None
    photo_check: bool | None = None
    idle_minutes: Annotated[int, Field(ge=1, le=24 * 60)] | None = None
    reminder_minutes: Annotated[int, Field(ge=1, le=24 * 60)] | None = None
    commands_per_second: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    purchase_limit: AmountOrZero | None = None
    loss_limit: AmountOrZero | None = None
    starting_purse: AmountOrZero | None = None
    bank_capital: AmountOrZero | None = None
    brent_factor: Factor | None = None
    min_rate: AmountOrZero | None = None
    max_rate: AmountOrZero | None = None
    default_rate: AmountOrZero | None = None
    day_starts: TimeOfDay | None = None

    @classmethod
    def current(cls) -> "House":
        stored = vars(DoorPolicy.current()) | vars(CashierPolicy.current())
        stored["bank_capital"] = starting_capital()
        return cls.model_construct(**{name: stored[name] for name in cls.model_fields})

    def save_policies(self) -> bool:
        """Set all that is named but the bank's capital, and say whether anything changed."""
        before = House.current()
        door_policy, cashier_policy = DoorPolicy.locked(), CashierPolicy.locked()
        for policy in (door_policy, cashier_policy):
            for name, value in self:
                if value is not None and hasattr(policy, name):
                    setattr(policy, name, value)
        cashier_policy.check_rates()
        door_policy.save()
        cashier_policy.save()
        door.make_rounds()
        return House.current() != before
