"""The nights that were held. Their chips are their own, and no part of the earnings."""

from typing import NamedTuple

from django.db.models import Count

from casino.report.period import Period
from nights.models import Night


class NightHeld(NamedTuple):
    night: Night
    guests: int


def nights_in(period: Period) -> list[NightHeld]:
    """By the business day on which each opened."""
    held = Night.objects.filter(day__range=period).annotate(came=Count("guests"))
    return [NightHeld(night, night.came) for night in held.order_by("opened_at", "pk")]
