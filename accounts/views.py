from typing import Any

from axes.utils import reset as reset_lockout
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import door
from accounts.access import player_of, player_required
from accounts.forms import LoginForm, PasswordChangeForm, SetPasswordForm
from accounts.login import PASSWORD_BACKEND
from accounts.models import Player


class LoginView(auth_views.LoginView):
    form_class = LoginForm
    template_name = "accounts/login.html"

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        if player := player_of(self.request):
            door.enter(player)
        return response


class PasswordChangeView(auth_views.PasswordChangeView):
    form_class = PasswordChangeForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("lobby")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if (player := player_of(request)) and player.has_only_a_ticket:
            return redirect("keep-account")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        done = _("Your password is changed, and your other devices are logged out.")
        messages.success(self.request, done)
        return super().form_valid(form)


class LoginLinkView(auth_views.PasswordResetConfirmView):
    """The link that staff give a guest who forgot their password. Choosing a new one spends it."""

    form_class = SetPasswordForm
    template_name = "accounts/login_link.html"
    success_url = reverse_lazy("lobby")
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        reset_lockout(username=form.user.username_key)
        if player := player_of(self.request):
            door.enter(player)
        return response


@require_POST
@player_required
def enter(request: HttpRequest, player: Player) -> HttpResponse:
    door.enter(player)
    return redirect("lobby")


@require_safe
@never_cache
def status(request: HttpRequest) -> HttpResponse:
    """Open pages ask this now and then, which also keeps their player's place."""
    if player := player_of(request):
        return JsonResponse({"presence": player.presence, "place": door.place_in_line(player)})
    return JsonResponse({"presence": "anonymous", "place": None})
