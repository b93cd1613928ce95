"""A tab that was left where a form is sent, and is opened again. Phones do so by themselves."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from accounts.access import View


def explain_wrong_method(get_response: View) -> View:
    """Django's 405 has no body, so a browser would show only its number."""

    def with_words(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_refused = response.status_code == HTTPStatus.METHOD_NOT_ALLOWED
        if is_refused and request.method == "GET" and not response.content:
            response.content = render_to_string("405.html", request=request)
            add_never_cache_headers(response)
        return response

    return with_words
