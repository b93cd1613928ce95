"""Fetch the Brent prices at `CASINO_BRENT_URL` once a day."""

import logging
import ssl
import threading
import time
from hashlib import sha256
from http.client import HTTPException, HTTPResponse, InvalidURL
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

import truststore
from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext

from accounts.audit_trail import Attribution
from cashier.models import BrentFetch
from casino.files.brent import BrentProposal
from casino.files.sheets.problems import fault
from casino.files.text_files import check_size
from core.refusals import Refusal, gettext_noop, printable

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 30
_CHUNK = 64 * 1024


def fetch_prices_if_due() -> None:
    """The chore. The fetch gets a thread of its own, so that it holds up no other."""
    if fetch := claim_todays_fetch():
        threading.Thread(target=_in_background, args=[fetch], name="brent", daemon=True).start()


def claim_todays_fetch() -> BrentFetch | None:
    """None if there is no feed, or if some process has already tried it today."""
    if not settings.BRENT_URL:
        return None
    today = timezone.localdate()
    # One from a wrong date would stand in for that day's, and hide every failure until then.
    if ahead := BrentFetch.objects.filter(day__gt=today):
        ahead.delete()
    fetch, is_ours = BrentFetch.objects.get_or_create(day=today, source=_source())
    return fetch if is_ours else None


def fetch_prices(fetch: BrentFetch) -> None:
    if failure := _failure_to_import():
        fetch.failure = failure
        fetch.save()


def feed_warning() -> str | None:
    """What staff should know if the last fetch failed."""
    last = BrentFetch.objects.filter(source=_source()).order_by("day").last()
    if not (last and last.failure):
        return None
    message = gettext(
        "Brent prices could not be fetched on %(day)s, so the last price stands. %(cause)s"
    )
    return message % {"day": date_format(last.day), "cause": gettext(last.failure)}


def _source() -> str:
    return sha256(settings.BRENT_URL.encode()).hexdigest()


def _in_background(fetch: BrentFetch) -> None:
    try:
        fetch_prices(fetch)
    finally:
        connection.close()


def _failure_to_import() -> str | None:
    try:
        proposal = BrentProposal(_download(settings.BRENT_URL))
        if not proposal.entries:
            raise fault(gettext_noop("The file holds no prices."))
        if proposal.changes_anything:
            proposal.carry_out(Attribution(None, gettext("The daily fetch of CASINO_BRENT_URL")))
    except Refusal as refusal:
        logger.warning("Brent prices could not be fetched: %s", refusal)
        return str(refusal)
    except Exception:
        logger.exception("Brent prices could not be imported")
        return gettext_noop("The server's log has the cause.")
    return None


def _download(url: str) -> bytes:
    """No message repeats the address, which may hold a key."""
    bad_address = fault(gettext_noop("CASINO_BRENT_URL is not an http:// or https:// address."))
    if not url.lower().startswith(("http://", "https://")):
        raise bad_address
    deadline = time.monotonic() + TIMEOUT_SECONDS
    try:
        request = Request(url, headers={"User-Agent": "casino"})
        trusting_the_system = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with urlopen(request, timeout=TIMEOUT_SECONDS, context=trusting_the_system) as reply:
            return _body(reply, deadline)
    except (ValueError, InvalidURL):
        raise bad_address from None
    except HTTPError as error:
        error.close()
        raise fault(
            gettext_noop("The server answered with status %(status)s."), status=error.code
        ) from None
    except (OSError, HTTPException) as error:
        raise _unreachable(error.reason if isinstance(error, URLError) else error) from None


def _body(reply: HTTPResponse, deadline: float) -> bytes:
    check_size(reply.length or 0)
    body = bytearray()
    while chunk := reply.read1(_CHUNK):
        body += chunk
        check_size(len(body))
        if time.monotonic() > deadline:  # the socket's timeout starts anew with every byte
            raise TimeoutError
    if reply.length:  # a price cut short would pass for a lower one
        raise fault(gettext_noop("The file was cut short."))
    return bytes(body)


def _unreachable(cause: object) -> Refusal:
    if isinstance(cause, TimeoutError):
        message = gettext_noop("The server took more than %(seconds)s seconds.")
        return fault(message, seconds=TIMEOUT_SECONDS)
    return fault(gettext_noop("The connection failed: %(cause)s."), cause=printable(cause, 200))
