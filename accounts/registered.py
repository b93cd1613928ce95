"""Recognises a registration that has been sent before, such as one whose answer was lost."""

from django.contrib.auth import authenticate
from django.contrib.auth.hashers import make_password
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest

from accounts.forms import RegistrationForm
from accounts.models import Player, User

# The form's fields, and the player's that they fill.
_DETAILS = {
    "birth_date": "birth_date",
    "document_number": "document",
    "first_name": "first_name",
    "last_name": "last_name",
    "address": "address",
}


def registered_before(request: HttpRequest, form: RegistrationForm) -> Player | None:
    """The player that a refused form has already made. Nobody else can tell how near they came."""
    if not form.is_bound or form.errors.keys() - {"nickname", NON_FIELD_ERRORS}:
        return None
    if form.user:
        player = Player.objects.of_the_house().filter(user=form.user).first()
        if not (player and _describes(form, player)):
            return None
        password = form.cleaned_data.get("password1")  # chosen by a guest who had only a ticket
        return player if password is None or player.user.check_password(password) else None

    name, password = form.data.get("nickname", ""), form.cleaned_data["password1"]
    namesakes = Player.objects.of_the_house().filter(user__in=User.objects.called(name))
    if not (player := namesakes.first()):
        return None
    if not _describes(form, player):
        # It takes as long as a check, but a mere namesake counts towards no lockout.
        make_password(password)
        return None
    user = authenticate(request, username=name, password=password)
    request.axes_locked_out = False  # type: ignore[attr-defined]  # its page would be a hint
    return user.player if user and user.pk == player.user_id else None


def _describes(form: RegistrationForm, player: Player) -> bool:
    given = form.cleaned_data
    return all(given[name] == getattr(player, _DETAILS[name]) for name in _DETAILS.keys() & given)
