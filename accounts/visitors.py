"""Who came in over a stretch of time, by the door's log."""

from datetime import datetime

from django.db.models import Count, QuerySet

from accounts.models import DoorEntry


def entries_between(since: datetime, until: datetime | None) -> QuerySet[DoorEntry]:
    entries = DoorEntry.objects.filter(event=DoorEntry.Event.ENTERED, at__gte=since)
    return entries.filter(at__lt=until) if until else entries


def count_visitors(since: datetime, until: datetime | None = None) -> int:
    """How many different players came in."""
    entries = entries_between(since, until)
    # Not `distinct()`, for which SQLite would walk the whole log in the order of its players.
    visitors: int = entries.aggregate(count=Count("player", distinct=True))["count"]
    return visitors
