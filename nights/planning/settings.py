"""A night's settings as people write them, in a night file or in the back office."""

from datetime import datetime
from typing import Annotated, Literal, Self

from django.utils import timezone
from pydantic import AfterValidator, Field, model_validator

from core.refusals import Refusal, gettext_noop
from core.schema import Amount, AmountOrZero, Settings
from nights.models.nights import BRASS, USUAL_CHIPS, USUAL_CURRENCY

LONGEST_NAME = 80
LONGEST_NIGHT_MINUTES = 7 * 24 * 60
MOST_PRIZES, LONGEST_PRIZE = 50, 80
MOST_TOP_UPS = 8
YEARS = range(2000, 3000)

_ONE_LINE = r"^\P{Cc}*$"


def _by_the_casinos_clock(moment: datetime) -> datetime:
    if moment.year not in YEARS:
        raise ValueError(Refusal("invalid_date", gettext_noop("That year cannot be right.")))
    return moment if timezone.is_aware(moment) else timezone.make_aware(moment)


When = Annotated[datetime, AfterValidator(_by_the_casinos_clock)]
Prizes = Annotated[
    list[Annotated[str, Field(min_length=1, max_length=LONGEST_PRIZE, pattern=_ONE_LINE)]],
    Field(max_length=MOST_PRIZES),
]


class NightSettings(Settings):
    """What is left out stays as it is, or has its default in a new night."""

    slug: Annotated[str, Field(max_length=40, pattern=r"^[a-z0-9][a-z0-9_-]*$")]
    name: Annotated[str, Field(min_length=1, max_length=LONGEST_NAME, pattern=_ONE_LINE)] | None = (
        None
    )
    season: Annotated[str, Field(max_length=50, pattern=r"^([a-z0-9][a-z0-9_-]*)?$")] = ""
    door: Literal["tickets", "open"] = "tickets"
    starting_chips: AmountOrZero = USUAL_CHIPS
    opens_at: When | None = None
    minutes: Annotated[int, Field(ge=1, le=LONGEST_NIGHT_MINUTES)] | None = None
    ends_at: When | None = None
    rank_by: Literal["net", "chips"] = "net"
    prizes: Prizes = []
    accent: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] = BRASS
    wifi_name: Annotated[str, Field(max_length=32, pattern=_ONE_LINE)] = ""
    wifi_password: Annotated[str, Field(max_length=64, pattern=_ONE_LINE)] = ""
    currency: Annotated[str, Field(max_length=8, pattern=_ONE_LINE)] = USUAL_CURRENCY

    @model_validator(mode="after")
    def _ends_one_way(self) -> Self:
        if self.minutes and self.ends_at:
            message = gettext_noop("Give a length or an end, but not both.")
            raise Refusal("invalid_message", message).at("ends_at")
        if self.opens_at and self.ends_at and self.ends_at <= self.opens_at:
            raise Refusal("invalid_date", gettext_noop("It must end after it opens.")).at("ends_at")
        return self


class TopUpSettings(Settings):
    label: Annotated[str, Field(min_length=1, max_length=40, pattern=_ONE_LINE)]
    chips: Amount
    donation: AmountOrZero = 0


class RaffleSettings(Settings):
    chips_per_ticket: Amount | None = None  # without it, each guest has one ticket
    prizes: Prizes = []
