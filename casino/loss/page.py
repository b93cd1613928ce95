"""The page that answers everything once the database is lost."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from accounts.access import View
from accounts.wording import in_words
from casino.loss.faults import Loss
from casino.loss.lookout import lookout
from casino.sqlite.watch import watch

SECONDS_TO_LOOK_AGAIN = 2


def answer_a_loss(get_response: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponse:
        if loss := lookout.loss:
            return _loss_page(request, loss)
        response = get_response(request)
        if watch.is_on and request.method == "POST":  # a lone statement commits unchecked
            with suppress(Error):
                watch.check()
        return _loss_page(request, loss) if (loss := lookout.loss) else response

    return guarded


def _loss_page(request: HttpRequest, loss: Loss) -> HttpResponse:
    context: dict[str, object] = {
        "was_form": request.method == "POST",
        "is_rescued": bool(lookout.rescue.saved),
    }
    if _is_from_this_machine(request):  # nobody can be known for staff, with the logins gone
        context |= {"cause": in_words(loss.phrase), "steps": lookout.what_to_do()}
    # Drawn without the request, whose context processors would ask the database.
    response = HttpResponse(render_to_string("casino/loss.html", context), status=503)
    if lookout.is_rescuing:
        response["Refresh"] = SECONDS_TO_LOOK_AGAIN
    add_never_cache_headers(response)
    return response


def _is_from_this_machine(request: HttpRequest) -> bool:
    if settings.PUBLIC_URL or "X-Forwarded-For" in request.headers:  # a proxy is on it too
        return False
    address = request.META["REMOTE_ADDR"]
    return bool(address == request.META["SERVER_NAME"] or ip_address(address).is_loopback)
