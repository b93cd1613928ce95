"""Put a player on the exclusion list, or lift an exclusion."""

from datetime import date

from django.db import transaction

from accounts import door
from accounts.audit_trail import Attribution
from accounts.models import DoorPolicy, Exclusion, Player
from core.refusals import gettext_noop


@transaction.atomic
def put_on_the_list(
    player: Player, reason: str, until: date | None, *, by_themselves: bool = False
) -> Exclusion:
    """It acts at once. One already on the list is lengthened, or else left as it is."""
    DoorPolicy.locked()
    if (exclusion := _entry_of(player)) is None:
        name = f"{player.first_name} {player.last_name}".strip() or player.nickname
        exclusion = Exclusion(document=player.document, key=player.exclusion_key, name=name[:200])
    if exclusion.pk is None or (until or date.max) > (exclusion.until or date.max):
        # A player may lengthen what staff decided, but not give it another reason.
        if not (by_themselves and Exclusion.objects.in_force().filter(pk=exclusion.pk or 0)):
            exclusion.reason = reason
        if exclusion.has_ended:
            exclusion.key = player.exclusion_key  # their passport may have been set apart since
        exclusion.until = until
        exclusion.save()
    door.make_rounds()
    return exclusion


@transaction.atomic
def exclude(player: Player, reason: str, until: date | None, attribution: Attribution) -> bool:
    """Say whether that changed anything."""
    DoorPolicy.locked()
    before = _terms(_entry_of(player))
    after = _terms(put_on_the_list(player, reason, until))
    if after != before:
        attribution.record(gettext_noop("Excluded a player"), player, before, after)
    return after != before


@transaction.atomic
def lift(exclusion: Exclusion, attribution: Attribution) -> None:
    attribution.record(gettext_noop("Lifted an exclusion"), exclusion, _terms(exclusion))
    exclusion.delete()


def _entry_of(player: Player) -> Exclusion | None:
    if player.document:
        return Exclusion.objects.filter(document=player.document).first()
    return Exclusion.objects.filter(key=player.exclusion_key, document=None).first()


def _terms(exclusion: Exclusion | None) -> dict[str, object]:
    if exclusion is None:
        return {}
    return {"exclusion": exclusion.pk, "reason": exclusion.reason, "until": exclusion.until}
