"""The show's page, and the felts that it frames."""

from csp.constants import SELF
from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from games.views import described
from nights.house.projecting import template_for
from nights.house.views import dark
from nights.models import Night
from nights.show.felts import felt_at
from nights.show.playbill import playbill


@require_safe
@never_cache
def show(request: HttpRequest, token: str) -> HttpResponse:
    if not (night := Night.objects.filter(projector__token=token).first()):
        return dark(request, status=404)
    return render(request, "nights/show/show.html", {"token": token, **playbill(request, night)})


@require_safe
@never_cache
@xframe_options_sameorigin
@csp_replace({"frame-ancestors": [SELF]})  # type: ignore[arg-type]
def felt(request: HttpRequest, token: str, slug: str) -> HttpResponse:
    """A game's own projector page, without what the show has around it."""
    if not (table := felt_at(token, slug)):
        return dark(request, status=404)
    context = described(table) | {"token": token, "is_in_a_show": True}
    return render(request, template_for(table.game), context)
