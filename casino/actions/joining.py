"""A guest joins: the door registers them, and the cashier gives them their purse."""

from django.db import transaction

from accounts import door
from accounts.keeping import keep_account
from accounts.models import DoorPolicy, Player, User
from cashier.counter import open_purse
from core.refusals import Refusal, gettext_noop
from nights.door.checks import bar_to_the_house

_GIVEN = {
    "nickname",
    "birth_date",
    "document",
    "document_type",
    "first_name",
    "last_name",
    "address",
}
_NOT_GIVEN = [each.name for each in Player._meta.fields if each.name not in {"user", *_GIVEN}]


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


@transaction.atomic
def join_after_a_night(guest: Player, password_hash: str = "") -> Refusal | None:
    """The same for one who came by ticket. `guest` has the details that they have just given."""
    policy, known = DoorPolicy.locked(), Player.objects.get(pk=guest.pk)
    if not known.came_by_ticket:
        return Refusal("registered", gettext_noop("You have registered already."))
    if bar := bar_to_the_house(known, policy):
        bar.log_entry.save()
        return bar
    # Their night may have ended since they were read, and all of them is about to be saved.
    guest.refresh_from_db(fields=_NOT_GIVEN)
    guest.inherited_key = known.exclusion_key  # which their logins of other nights share
    wanted, guest.nickname = guest.nickname, known.nickname
    if refusal := door.register(guest):
        return refusal
    if password_hash:
        try:
            kept = keep_account(guest, wanted, password_hash)
        except Refusal as late:
            transaction.set_rollback(True)
            return late
        guest.user = kept.user
    door.enter(guest)
    open_purse(guest)
    return None
