"""One click to be a guest or staff, and to change from one to the other."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import door
from accounts.access import player_of
from accounts.login import PASSWORD_BACKEND
from accounts.models import Player
from cashier.days import open_day
from casino.demo import diary, people
from casino.report.period import Period
from core.refusals import Refusal
from core.translation import in_words

LAST_GUEST = "demo-guest"  # in the session of staff: who they were before


@require_POST
def as_guest(request: HttpRequest) -> HttpResponse:
    try:
        guest = _guest_of(request) or people.new_guest()
    except Refusal as refusal:  # staff can change the door's rules here too
        messages.error(request, in_words(refusal))
    else:
        door.enter(guest)
        login(request, guest.user, PASSWORD_BACKEND)
    return redirect("lobby")


@require_POST
def as_staff(request: HttpRequest) -> HttpResponse:
    guest = _guest_of(request)
    login(request, people.manager(), PASSWORD_BACKEND)  # this empties the session
    if guest:
        request.session[LAST_GUEST] = guest.pk
    # Not the open day's report, which is nearly empty in the morning.
    return redirect(f"{reverse('earnings')}?{Period.ending(open_day(), diary.DAYS).query}")


def _guest_of(request: HttpRequest) -> Player | None:
    if player_id := request.session.get(LAST_GUEST):
        return Player.objects.filter(pk=player_id, user__is_active=True).first()
    return None if request.user.is_staff else player_of(request)
