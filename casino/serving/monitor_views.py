"""What monitors ask. The answers are for programs, so they are not translated."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST

from accounts.access import View
from casino.serving.health import health
from casino.serving.metrics import exposition

PATHS = frozenset({"/healthz", "/metrics"})


def monitors_first(get_response: View) -> View:
    """They come by any name, over plain HTTP, and when no session could be looked up."""

    def ahead(request: HttpRequest) -> HttpResponse:
        route = request.path_info in PATHS and is_valid_path(request.path_info)
        view: View = route.func if route else get_response
        return view(request)

    return ahead


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    problem = health.problem()
    return HttpResponse(f"{problem or 'ok'}\n", "text/plain", status=503 if problem else 200)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and constant_time_compare(token, settings.METRICS_TOKEN):
        return HttpResponse(exposition(), CONTENT_TYPE_LATEST)
    challenge = {"WWW-Authenticate": "Bearer"}
    return HttpResponse("bearer token needed\n", "text/plain", status=401, headers=challenge)
