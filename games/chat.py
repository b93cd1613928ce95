"""Take lines out of the tables' chat. Every process then reloads the table, and tells its pages."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.audit_trail import Attribution
from accounts.models import DoorPolicy, Player
from core.refusals import gettext_noop
from games.models import ChatLine
from games.tables import lock_tables, raise_steps

CHAT_KEPT = timedelta(hours=1)


@transaction.atomic
def mute(player: Player, attribution: Attribution) -> None:
    """Staff can still read what the player said, for as long as chat is kept."""
    _set_muted(player, True, gettext_noop("Muted a player"), attribution)
    lines = ChatLine.objects.filter(player=player)
    raise_steps(set(lines.values_list("table", flat=True)))
    lines.update(is_hidden=True)


@transaction.atomic
def unmute(player: Player, attribution: Attribution) -> None:
    _set_muted(player, False, gettext_noop("Unmuted a player"), attribution)


def forget_old_chat() -> None:
    old = ChatLine.objects.filter(at__lt=timezone.now() - CHAT_KEPT)
    if table_ids := set(old.values_list("table", flat=True)):
        with transaction.atomic():
            lock_tables()
            old.delete()
            raise_steps(table_ids)


def _set_muted(player: Player, is_muted: bool, action: str, attribution: Attribution) -> None:
    DoorPolicy.locked()
    lock_tables()  # so that no line slips in behind the mute
    if Player.objects.filter(pk=player.pk, is_muted=not is_muted).update(is_muted=is_muted):
        attribution.record(action, player, {"muted": not is_muted}, {"muted": is_muted})
