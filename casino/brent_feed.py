"""Fetch the Brent prices at `CASINO_BRENT_URL` once a day."""

from hashlib import sha256

from django.conf import settings
from django.utils.formats import date_format
from django.utils.translation import gettext

from cashier.models import BrentFetch


def feed_warning() -> str | None:
    """What staff should know if the last fetch failed."""
    last = BrentFetch.objects.filter(source=_source()).order_by("day").last()
    if not (last and last.failure):
        return None
    message = gettext(
        "Brent prices could not be fetched on %(day)s, so the last price stands. %(cause)s"
    )
    return message % {"day": date_format(last.day), "cause": last.failure}


def _source() -> str:
    return sha256(settings.BRENT_URL.encode()).hexdigest()
