"""Registering at the door."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import door
from accounts.access import next_page, player_of
from accounts.forms import RegistrationForm
from accounts.login import PASSWORD_BACKEND
from accounts.models import DoorPolicy, Player, User
from accounts.registered import registered_before
from casino.actions.joining import join, join_after_a_night
from core.translation import in_words


@never_cache
@sensitive_post_parameters()
def register(request: HttpRequest) -> HttpResponse:
    policy, player = DoorPolicy.current(), player_of(request)
    if player and not player.came_by_ticket and (player.document or policy.party_door):
        return redirect(next_page(request) if request.POST else "lobby")
    # A copy, or a refused newcomer would stay attached to the request's user.
    user = User.objects.get(pk=request.user.pk) if request.user.pk else None
    form = RegistrationForm(request.POST or None, user=user, party_door=policy.party_door)
    if form.is_valid():
        newcomer = form.newcomer()
        if newcomer.came_by_ticket:
            refusal = join_after_a_night(newcomer, form.first_password())
        else:
            refusal = join(newcomer)
        if not refusal:
            return _let_in(request, newcomer)
        form.add_error(None, in_words(refusal))
    if registered := registered_before(request, form):
        door.enter(registered)
        return _let_in(request, registered)
    context = {"form": form, "minimum_age": policy.minimum_age}
    return render(request, "casino/register.html", context)


def _let_in(request: HttpRequest, player: Player) -> HttpResponse:
    login(request, player.user, PASSWORD_BACKEND)
    return redirect(next_page(request))  # the table that they chose as a visitor
