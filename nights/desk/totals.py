"""What one person has done at the desk. `nights.scoring.donations` adds up the whole of it."""

from django.db.models import Count, QuerySet, Sum

from accounts.models import User
from nights.models import Night, TopUp
from nights.scoring.donations import DeskTotal


def top_ups_by(user: User, night: Night) -> QuerySet[TopUp]:
    """The latest first."""
    return TopUp.objects.filter(given_by=user, ticket__night=night).order_by("-pk")


def total_of(user: User, night: Night) -> DeskTotal:
    standing = top_ups_by(user, night).filter(undone_at=None)
    sums = standing.aggregate(
        top_ups=Count("pk"), given=Sum("chips", default=0), donations=Sum("donation", default=0)
    )
    return DeskTotal(user.username, sums["top_ups"], sums["given"], sums["donations"])


def latest_night_of(user: User) -> Night | None:
    latest = TopUp.objects.filter(given_by=user).select_related("ticket__night").last()
    return latest.ticket.night if latest else None
