"""What staff moved by hand. None of it is earnings."""

from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Case, Count, F, Q, Sum, TextChoices, Value, When
from django.utils.translation import gettext_lazy as _

from cashier.models import BANK, OWNER, Transfer

Kind = Transfer.Kind


class Place(TextChoices):
    CHIPS = "chips", _("Chips, against the bank")
    BANK = "bank", _("The bank’s capital")
    TAKINGS = "takings", _("Machine takings")
    PURSES = "purses", _("Purses")


class Correction(NamedTuple):
    """One act, which may have reached many accounts."""

    day: date
    at: datetime
    place: Place
    reason: str
    change: int  # in the place
    accounts: int


_PLACE = Case(
    When(kind=Kind.CORRECTION, then=Value(Place.CHIPS.value)),
    When(Q(source=BANK) | Q(target=BANK), then=Value(Place.BANK.value)),
    When(
        Q(source__name__startswith="takings:") | Q(target__name__startswith="takings:"),
        then=Value(Place.TAKINGS.value),
    ),
    default=Value(Place.PURSES.value),
)
_CHANGE = Case(
    When(Q(source=OWNER) | Q(kind=Kind.CORRECTION, source=BANK), then=F("amount")),
    default=-F("amount"),
)


def corrections_on(days: list[date]) -> list[Correction]:
    """Newest first."""
    # The days are listed because the index can seek a kind within a day, but not within a range.
    moved = Transfer.objects.filter(day__in=days, kind__in=[Kind.CORRECTION, Kind.ADJUSTMENT])
    acts = (
        moved.annotate(place=_PLACE)
        .values_list("day", "at", "place", "reason")
        .annotate(change=Sum(_CHANGE), accounts=Count("pk"))
        .order_by("-at", "place", "reason")
    )
    return [
        Correction(day, at, Place(place), reason, change, accounts)
        for day, at, place, reason, change, accounts in acts
    ]


def change_in(place: Place, corrections: list[Correction]) -> int:
    return sum(each.change for each in corrections if each.place == place)
