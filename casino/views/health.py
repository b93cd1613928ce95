from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live.pit import pit
from games.models import Table


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Table.objects.exists()
    except DatabaseError:
        return HttpResponse("database unavailable\n", "text/plain", status=503)
    if not pit.writer.is_running:
        return HttpResponse("clock stopped\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
