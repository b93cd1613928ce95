"""What the desk says that it took. The casino only adds it up."""

from typing import NamedTuple

from django.db.models import Count, Sum
from django.db.models.functions import Coalesce

from nights.models import Night, TopUp


class DeskTotal(NamedTuple):
    volunteer: str  # empty for the whole desk
    top_ups: int
    chips: int
    donations: int


def by_volunteer(night: Night) -> list[DeskTotal]:
    """Without the top-ups that were undone. Staff who worked the desk go by their usernames."""
    standing = TopUp.objects.filter(ticket__night=night, undone_at=None).order_by("given_by")
    name = Coalesce("given_by__volunteer__name", "given_by__username")
    sums = standing.values_list("given_by", name).annotate(
        Count("pk"), Sum("chips"), Sum("donation")
    )
    return [DeskTotal(*total) for _user, *total in sums]


def in_all(totals: list[DeskTotal]) -> DeskTotal:
    return DeskTotal(
        "",
        top_ups=sum(each.top_ups for each in totals),
        chips=sum(each.chips for each in totals),
        donations=sum(each.donations for each in totals),
    )
