"""The bets of the house's tables or of a night's, which are exported and never imported."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from casino.files.night_lists import unfinished_warning
from casino.report.period import Period
from games.history.bets import bets_csv
from games.models import Share, ShareQuerySet
from nights.models import Night
from nights.scoring.standings import standings_of


def export_bets(night: Night | None = None, period: Period | None = None) -> Iterator[str]:
    nicknames = standings_of(night).nicknames if night else None
    return bets_csv(_shares(night, period), nicknames)


def bets_warning(night: Night | None = None, period: Period | None = None) -> str | None:
    if night:
        return unfinished_warning(night)
    if Night.objects.exists() and not _shares(night, period).exists():
        return _("The house’s tables have no such bets. For a night’s, add --night SLUG.")
    return None


def _shares(night: Night | None, period: Period | None) -> ShareQuerySet:
    shares = Share.objects.filter(night=night)
    return shares.filter(round__day__range=period) if period else shares
