"""The page that answers everything once the database is lost."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.access import View
from casino.config.sqlite.watch import watch
from casino.loss.detector import loss_detector
from core.db_faults import Loss
from core.translation import in_words

SECONDS_TO_LOOK_AGAIN = 2


def answer_a_loss(get_response: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponse:
        if loss := loss_detector.loss:
            return _loss_page(request, loss)
        response = get_response(request)
        if watch.is_on and request.method == "POST":  # a lone statement commits unchecked
            with suppress(Error):
                watch.check()
        return _loss_page(request, loss) if (loss := loss_detector.loss) else response

    return guarded


def _loss_page(request: HttpRequest, loss: Loss) -> HttpResponse:
    form_page = _page_that_sent(request) if request.method == "POST" else ""
    context: dict[str, object] = {
        "form_page": form_page,
        "is_rescued": bool(loss_detector.rescue.saved),
    }
    # Nobody can be known for staff, with the logins gone.
    is_for_the_host = _is_from_this_machine(request) and not _is_on_the_wall(request)
    if is_for_the_host:
        context |= {"cause": in_words(loss.phrase), "steps": loss_detector.what_to_do()}
    # Drawn without the request, whose context processors would ask the database.
    response = HttpResponse(render_to_string("casino/loss.html", context), status=503)
    if loss_detector.is_rescuing and not form_page:
        response["Refresh"] = SECONDS_TO_LOOK_AGAIN
    elif loss_detector.is_rescuing and is_for_the_host:  # a guest keeps the word about their form
        response["Refresh"] = f"{SECONDS_TO_LOOK_AGAIN}; url={form_page}"
    add_never_cache_headers(response)
    return response


def _page_that_sent(request: HttpRequest) -> str:
    """Where a form goes there may be no page to show."""
    page = request.headers.get("Referer", "")
    return page if url_has_allowed_host_and_scheme(page, request.get_host()) else reverse("lobby")


def _is_on_the_wall(request: HttpRequest) -> bool:
    return request.path.startswith((reverse("projector-dark"), "/show/"))


def _is_from_this_machine(request: HttpRequest) -> bool:
    if settings.PUBLIC_URL or "X-Forwarded-For" in request.headers:  # a proxy is on it too
        return False
    address = request.META["REMOTE_ADDR"]
    return bool(address == request.META["SERVER_NAME"] or ip_address(address).is_loopback)
