"""The host's page."""

from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from nights.models import Night


@require_safe
@never_cache
@staff_member_required
@permission_required("nights.host_night", raise_exception=True)
def hub(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "nights/host/hub.html", {"night": get_object_or_404(Night, slug=slug)})
