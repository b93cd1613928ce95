"""Refuses an address with a NUL in it, so that no page has to think about that."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

from accounts.access import View


def refuse_nul(get_response: View) -> View:
    """PostgreSQL cannot hold or look for that character, and would answer with an error."""

    def guarded(request: HttpRequest) -> HttpResponse:
        if "%00" in request.get_full_path():
            raise BadRequest("NUL in the address")
        return get_response(request)

    return guarded
