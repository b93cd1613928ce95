"""What a player can do to stop: a break, excluding themselves, and the reminder."""

from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts import door, excluding
from accounts.models import DoorPolicy, Exclusion, Player


@transaction.atomic
def take_a_break(player: Player, length: timedelta) -> None:
    """Nobody can shorten it, the player included."""
    DoorPolicy.locked()
    player.refresh_from_db()
    until = timezone.now() + length
    player.break_until = max(until, player.break_until or until)
    player.save(update_fields=["break_until"])
    door.leave(player)


@transaction.atomic
def exclude_oneself(player: Player, until: date | None) -> None:
    reason = Exclusion.Reason.SELF_EXCLUDED
    exclusion = excluding.put_on_the_list(player, reason, until, by_themselves=True)
    exclusion.own_until = max(until or date.max, exclusion.own_until or date.min)
    exclusion.save(update_fields=["own_until"])


def carry_on(player: Player) -> datetime:
    """The player has seen the reminder. Give the time of the next, which only a due one moves."""
    if player.remind_at <= timezone.now():
        player.remind_at = DoorPolicy.current().next_reminder()
        player.save(update_fields=["remind_at"])
    return player.remind_at
