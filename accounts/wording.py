"""Put a refusal into the reader's language."""

from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext

from accounts.refusals import Phrase, Refusal


def in_words(refusal: Refusal | Phrase) -> str:
    return gettext(refusal.message) % {
        name: _worded(value) for name, value in refusal.details.items()
    }


def _worded(detail: object) -> object:
    if isinstance(detail, Refusal | Phrase):
        return in_words(detail)
    if isinstance(detail, Decimal):
        return number_format(detail, force_grouping=True)
    if isinstance(detail, list):
        return ", ".join(str(_worded(each)) for each in detail)
    return detail
