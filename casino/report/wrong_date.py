"""What staff are told when the computer's date and the books disagree."""

from collections.abc import Iterator
from datetime import datetime

from django.conf import settings
from django.db.models import Count, Max, Min
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cashier.days import ONE_DAY, Calendar, due_to_start
from cashier.models import ClosedDay, Transfer
from casino.storage import series


def date_warning() -> str | None:
    """Plain text: what has happened and what to do. None if the date and the books agree."""
    now = timezone.now()
    calendar = Calendar.read(now)
    dates = {"today": timezone.localdate(now).isoformat(), "day": calendar.books_day.isoformat()}
    if calendar.doubts_the_clock:
        words = _(
            "This computer's date is %(today)s, and the books were left at %(day)s. If that is "
            "right, there is nothing to do: the days between close at the first purchase or bet. "
            "If the date is wrong, put it right before anybody plays."
        )
        return words % dates
    if not (happened := list(_done_under_a_later_date(calendar, now))):
        return None
    start = _("The books are ahead of this computer's date, %(today)s.")
    advice = _(
        "New entries go to %(day)s until that day ends, and daily limits start afresh only then. "
        "If the date is wrong now, put it right. If it is right, you can play on, since balances "
        "are not affected, or use “casino restore” with a backup from before the mistake, which "
        "undoes all play since."
    )
    sentences = [start % dates, *happened, advice % dates]
    if backup := _backup_before_the_mistake(now):
        moment = f"{timezone.localtime(backup.manifest.taken_at):%Y-%m-%d %H:%M}"
        words = _("The latest automatic one from before it was taken at %(moment)s: %(name)s")
        sentences.append(words % {"moment": moment, "name": backup.path})
    return " ".join(sentences)


def _backup_before_the_mistake(now: datetime) -> series.Backup | None:
    """One taken since the date was put right has a likely time too, but has the mistake in it."""
    if settings.IS_THROWAWAY:
        return None
    closed_in_time, until = ClosedDay.objects.filter(closed_at__lte=now).count(), now
    if closed_in_time == ClosedDay.objects.count():  # so only the ledger shows when it was made
        first_wrong = Transfer.objects.filter(at__gt=now).aggregate(first=Min("pk", default=0))[
            "first"
        ]
        if not (last_right := Transfer.objects.filter(pk__lt=first_wrong).order_by("pk").last()):
            return None
        until = last_right.at
    for backup in series.readable():
        marks = backup.manifest.marks
        if marks and marks.closed_days <= closed_in_time and backup.manifest.taken_at <= until:
            return backup
    return None


def _done_under_a_later_date(calendar: Calendar, now: datetime) -> Iterator[str]:
    """An early close puts the books ahead too, but leaves nothing stamped with a time to come."""
    if calendar.books_day <= calendar.clock_day:
        return
    later = max(now, due_to_start(calendar.clock_day + ONE_DAY))
    ahead = calendar.clock_day + ONE_DAY, calendar.books_day
    entries = Transfer.objects.filter(day__range=ahead, at__gte=later).aggregate(
        count=Count("pk"), first=Min("day"), last=Max("day")
    )
    if count := entries["count"]:
        on_one_day = ngettext(
            "%(count)s ledger entry was made while the date was %(first)s.",
            "%(count)s ledger entries were made while the date was %(first)s.",
            count,
        )
        on_several = _(
            "%(count)s ledger entries were made while the date was between %(first)s and %(last)s."
        )
        yield (on_one_day if entries["first"] == entries["last"] else on_several) % entries
    closed = ClosedDay.objects.filter(date__gte=calendar.clock_day, closed_at__gte=later)
    if last := closed.order_by("date").last():
        words = _("The days up to %(day)s are closed, and a closed day never changes.")
        yield words % {"day": last.date.isoformat()}
