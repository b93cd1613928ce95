"""Gives a guest's browser its stub, and tells it if its ticket has been replaced."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from accounts.access import View
from nights.guest.context import followed_ticket
from nights.guest.stubs import COOKIE, Stub


def keep_stub(get_response: View) -> View:
    def with_stub(request: HttpRequest) -> HttpResponse:
        held = Stub.among(request.COOKIES)
        replaced = held.replaced_ticket() if held and request.user.is_anonymous else None
        if replaced and _is_sent_to_the_door(request):
            response = render(request, "nights/guest/replaced.html", {"night": replaced.night})
            add_never_cache_headers(response)
            return response
        response = get_response(request)
        if ticket := followed_ticket(request):
            if (stub := Stub.of(ticket)) != held:
                stub.hand_out(response)
        elif held and not (replaced and request.user.is_anonymous):
            response.delete_cookie(COOKIE)
        return response

    return with_stub


def _is_sent_to_the_door(request: HttpRequest) -> bool:
    """Where any page ends up that has lost its login."""
    asks_for_a_login = request.path == reverse("login") and "next" in request.GET
    return request.method == "GET" and (asks_for_a_login or request.path == reverse("lobby"))
