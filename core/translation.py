"""Put a refusal into the reader's language."""

from datetime import datetime, timedelta
from decimal import Decimal

from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext

from core.refusals import Phrase, Refusal


def in_words(refusal: Refusal | Phrase) -> str:
    return gettext(refusal.message) % {
        name: _worded(value) for name, value in refusal.details.items()
    }


def moment_in_words(moment: datetime) -> str:
    """When something ends, by the next whole minute: it must be over by the time that is given."""
    late = moment + timedelta(minutes=1, microseconds=-1)
    return date_format(timezone.localtime(late), "BRIEF_DATETIME_FORMAT")


def _worded(detail: object) -> object:
    if isinstance(detail, Refusal | Phrase):
        return in_words(detail)
    if isinstance(detail, Decimal):
        return number_format(detail, force_grouping=True)
    if isinstance(detail, datetime):
        return moment_in_words(detail)
    if isinstance(detail, list):
        return ", ".join(str(_worded(each)) for each in detail)
    return detail
