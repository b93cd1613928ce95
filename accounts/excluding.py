"""Staff exclude a player, or lift an exclusion."""

from datetime import date

from django.db import transaction

from accounts import door
from accounts.models import DoorPolicy, Exclusion, Player
from accounts.refusals import Refusal, gettext_noop
from accounts.trail import Warrant


@transaction.atomic
def exclude(player: Player, reason: str, until: date | None, warrant: Warrant) -> None:
    """It acts at once. One already on the list is lengthened, never shortened."""
    DoorPolicy.locked()
    if not player.document:
        message = gettext_noop("%(player)s has no document on file to exclude.")
        raise Refusal("no_document", message, player=player.nickname)
    exclusion = Exclusion.objects.filter(document=player.document).first()
    before = _terms(exclusion) if exclusion else {}
    if exclusion is None:
        exclusion = Exclusion(document=player.document, reason=reason, until=until)
        exclusion.name = f"{player.first_name} {player.last_name}"[:200]
    elif (until or date.max) >= (exclusion.until or date.max):
        exclusion.reason, exclusion.until = reason, until
    exclusion.save()
    warrant.record(gettext_noop("Excluded a player"), player, before, _terms(exclusion))
    door.make_rounds()


@transaction.atomic
def lift(exclusion: Exclusion, warrant: Warrant) -> None:
    warrant.record(gettext_noop("Lifted an exclusion"), exclusion, _terms(exclusion))
    exclusion.delete()


def _terms(exclusion: Exclusion) -> dict[str, object]:
    return {"exclusion": exclusion.pk, "reason": exclusion.reason, "until": exclusion.until}
