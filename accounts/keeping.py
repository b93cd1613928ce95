"""A guest who had only a ticket gets a password, and a nickname for good."""

from django.db import transaction

from accounts.models import DoorPolicy, Player, User
from accounts.signals import renamed
from core.refusals import Refusal, gettext_noop


@transaction.atomic
def keep_account(guest: Player, nickname: str, password_hash: str) -> Player:
    """Gives them as they now are. Every login that their ticket gave has ended."""
    DoorPolicy.locked()
    player = Player.objects.select_related("user").get(pk=guest.pk)
    user = player.user
    if user.password != guest.user.password:  # kept on another phone, replaced or erased
        raise Refusal("login_ended", gettext_noop("This login has ended. Open your ticket again."))
    # A form has checked this, but another guest may have been quicker.
    if refusal := User.objects.name_in_use(nickname, user):
        raise refusal
    user.username, user.password = nickname, password_hash
    user.save(update_fields=["username", "password"])
    player.nickname, player.holds_nickname = nickname, True
    player.save(update_fields=["nickname", "holds_nickname"])
    renamed.send(Player, player_id=player.pk)
    return player
