"""The scripts' texts. Their address names the language and the edition, so browsers keep them."""

import hashlib
from functools import cache
from pathlib import Path
from typing import cast

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

A_YEAR = 365 * 24 * 60 * 60

_ours_alone = JavaScriptCatalog.as_view(packages=["casino"])


@require_safe
@cache_control(max_age=A_YEAR, immutable=True)
def script(request: HttpRequest, language: str, domain: str = "djangojs") -> HttpResponseBase:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    text, headers = _drawn(language, domain), {"Content-Language": language}
    return HttpResponse(text, 'text/javascript; charset="utf-8"', headers=headers)


@cache
def _drawn(language: str, domain: str) -> bytes:
    (request := HttpRequest()).method = "GET"
    with translation.override(language):
        return cast(HttpResponse, _ours_alone(request, domain=domain)).content


def address(route: str = "catalogue") -> str:
    return reverse(route, args=[translation.get_language()], query={"v": _edition()})


@cache
def _edition() -> str:
    compiled = sorted(Path(settings.LOCALE_PATHS[0]).glob("*/LC_MESSAGES/*.mo"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, compiled))).hexdigest()[:12]
