"""A night's end as its host says it: by the time of day alone, where that is clear."""

from datetime import UTC, datetime, time, timedelta

from django.utils import timezone
from django.utils.formats import date_format

DAY = timedelta(days=1)
# A time of day that passed this lately is a slip, and does not mean tomorrow.
JUST_PASSED = timedelta(hours=6)


def end_at(time_of_day: time, present_end: datetime | None) -> datetime:
    """The next such time or, for a night that has days to run, the one nearest to its end."""
    earliest = timezone.now() - JUST_PASSED
    if present_end and not _is_near(present_end):
        earliest = present_end - DAY / 2
    day = timezone.localdate(earliest)
    moments = (timezone.make_aware(datetime.combine(on, time_of_day)) for on in (day, day + DAY))
    return next(each.astimezone(UTC) for each in moments if each >= earliest)


def end_in_words(moment: datetime) -> str:
    shape = "H:i" if _is_near(moment) else "BRIEF_DATETIME_FORMAT"
    return date_format(timezone.localtime(moment), shape)


def _is_near(moment: datetime) -> bool:
    return -JUST_PASSED <= moment - timezone.now() < DAY - JUST_PASSED
