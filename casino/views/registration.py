"""Registering at the door."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.access import player_of
from accounts.forms import RegistrationForm
from accounts.login import PASSWORD_BACKEND
from accounts.models import DoorPolicy, User
from accounts.wording import in_words
from casino.joining import join


@never_cache
@sensitive_post_parameters()
def register(request: HttpRequest) -> HttpResponse:
    policy, player = DoorPolicy.current(), player_of(request)
    if player and (player.document or policy.party_door):
        return redirect("lobby")
    # A copy, or a refused newcomer would stay attached to the request's user.
    user = User.objects.get(pk=request.user.pk) if request.user.pk else None
    form = RegistrationForm(request.POST or None, user=user, party_door=policy.party_door)
    if form.is_valid():
        newcomer = form.newcomer()
        if refusal := join(newcomer):
            form.add_error(None, in_words(refusal))
        else:
            login(request, newcomer.user, PASSWORD_BACKEND)
            wanted = request.GET.get("next", "")  # the table that they chose as a visitor
            is_local = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
            return redirect(wanted if is_local else "lobby")
    context = {"form": form, "minimum_age": policy.minimum_age}
    return render(request, "casino/register.html", context)
