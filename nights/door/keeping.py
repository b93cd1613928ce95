"""The page at which a guest keeps their account, once their night is over."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.access import player_required
from accounts.keeping import keep_account
from accounts.login import PASSWORD_BACKEND
from accounts.models import Player
from core.refusals import Refusal
from core.translation import in_words
from nights.attending import ticket_of
from nights.door.forms import KeepAccountForm


@never_cache
@sensitive_post_parameters()
@player_required
def keep(request: HttpRequest, player: Player) -> HttpResponse:
    if not (player.has_only_a_ticket and (ticket := ticket_of(player))):
        return redirect("lobby")
    form = KeepAccountForm(player, request.POST or None)
    if ticket.night.is_over and form.is_valid():
        nickname, password = form.cleaned_data["nickname"], form.cleaned_data["password1"]
        try:
            kept = keep_account(player, nickname, make_password(password))
        except Refusal as refusal:
            form.add_error(None, in_words(refusal))
        else:
            login(request, kept.user, PASSWORD_BACKEND)
            said = _("The account is yours. From now on, log in as %(nickname)s.")
            messages.success(request, said % {"nickname": nickname})
            return redirect("my-night", ticket.night.slug)
    return render(request, "nights/door/keep.html", {"form": form, "night": ticket.night})
