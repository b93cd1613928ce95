"""The way in for a real passport whose number reads as a DNI or NIE without its right letter.

Once staff have set it apart, it matches only its own number, at the door and on the list.
"""

from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from accounts import documents
from accounts.audit_trail import Attribution
from accounts.models import DoorEntry, DoorPolicy, Exclusion, Player, SeenPassport
from core.refusals import Refusal, gettext_noop

TIME_TO_REGISTER = timedelta(hours=24)

_SET_APART = gettext_noop("Told a passport from a DNI or NIE")


@transaction.atomic
def set_apart(document: str, born: date, attribution: Attribution) -> Player | None:
    """Gives its holder. If they have no account, they now have a while to register."""
    if not documents.passes_for_spanish(document):
        message = gettext_noop(
            "Only a number that reads as a DNI or NIE with its check letter missing or wrong can "
            "be set apart."
        )
        raise Refusal("not_a_lookalike", message)
    DoorPolicy.locked()
    holder = Player.objects.filter(document=document).first()
    if holder and holder.birth_date != born:
        message = gettext_noop("%(player)s has this very number, with another date of birth.")
        raise Refusal("document_taken", message, player=holder.nickname)
    entry = _entry_to_set_apart(document, holder)
    if not holder:
        attribution.record(
            _SET_APART, _expect(document, born, attribution), after={"document": document}
        )
        return None
    if holder.is_set_apart and not entry:
        raise Refusal("already_apart", gettext_noop("That passport is already set apart."))
    if entry:
        entry.key = documents.apart_key(document)
        entry.save(update_fields=["key"])
    holder.is_set_apart = True
    holder.save(update_fields=["is_set_apart", "exclusion_key"])
    _record(holder, attribution)
    return holder


def seen_for(newcomer: Player) -> SeenPassport | None:
    if not documents.passes_for_spanish(newcomer.document or ""):
        return None
    digest = SeenPassport.digest_of(newcomer.document, newcomer.birth_date)
    return SeenPassport.objects.filter(digest=digest, until__gt=timezone.now()).first()


def hand_over(seen: SeenPassport, holder: Player) -> None:
    """Now that there is a player, their history can say who saw their passport."""
    _record(
        holder, Attribution(seen.staff, gettext("Registered with a passport that was set apart"))
    )
    seen.delete()


def forget_unused_passports() -> None:
    SeenPassport.objects.filter(until__lte=timezone.now()).delete()


def _entry_to_set_apart(document: str, holder: Player | None) -> Exclusion | None:
    """The holder's own exclusion goes on barring them, and no longer the DNI that it resembles."""
    entry = Exclusion.objects.in_force().filter(document=document).first()
    if entry and not (holder and entry.name_search == holder.name_search):
        message = gettext_noop(
            "This very number is on the exclusion list. If that entry is somebody else's DNI or "
            "NIE, give it its check letter first."
        )
        raise Refusal("document_excluded", message)
    return entry if entry and entry.key != documents.apart_key(document) else None


def _record(holder: Player, attribution: Attribution) -> None:
    attribution.record(_SET_APART, holder, after={"document": holder.document})
    masked = documents.masked(holder.document or "")
    DoorEntry.objects.create(event=DoorEntry.Event.SET_APART, player=holder, masked_document=masked)


def _expect(document: str, born: date, attribution: Attribution) -> SeenPassport:
    return SeenPassport.objects.update_or_create(
        digest=SeenPassport.digest_of(document, born),
        defaults={"staff": attribution.staff, "until": timezone.now() + TIME_TO_REGISTER},
    )[0]
