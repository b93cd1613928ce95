"""A guest joins: the door registers them, and the cashier gives them their purse."""

from django.db import transaction

from accounts import door
from accounts.models import DoorPolicy, Player, User
from cashier.counter import open_purse
from core.refusals import Refusal, gettext_noop


@transaction.atomic
def join(newcomer: Player) -> Refusal | None:
    """Register the newcomer and let them in if the door allows, or give the door's refusal."""
    DoorPolicy.locked()
    is_new = newcomer.pk is None
    # The form has checked this, but another guest may have been quicker.
    if is_new and (refusal := User.objects.name_in_use(newcomer.nickname, newcomer.user)):
        return refusal
    if is_new and Player.objects.filter(user=newcomer.user.pk).exists():
        return Refusal("nickname_taken", gettext_noop("That name is taken."))
    if refusal := door.register(newcomer):
        return refusal
    door.enter(newcomer)
    if is_new:
        open_purse(newcomer)
    return None
