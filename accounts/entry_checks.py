"""What can keep someone out, checked at registration and at every entry."""

from django.utils import timezone

from accounts.age import age_on
from accounts.documents import masked
from accounts.models import DoorEntry, DoorPolicy, Exclusion, Player
from accounts.models.exclusions import first_barring
from accounts.names import name_key
from core.refusals import Refusal, gettext_noop
from core.sql import Prepared

Event = DoorEntry.Event

# Anyone can type another person's number, so these two refusals must read the same.
_SEE_THE_STAFF = gettext_noop("We cannot admit you: please see the staff.")
_SHOW_YOUR_DOCUMENT = gettext_noop(
    "Please show your document to the staff. You will go in as soon as they have seen it."
)
_MESSAGES = {
    Event.EXCLUDED: _SEE_THE_STAFF,
    Event.DUPLICATE: _SEE_THE_STAFF,
    Event.UNDER_AGE: gettext_noop("You must be %(age)s or over to come in."),
    Event.ON_A_BREAK: gettext_noop("You are on a break until %(until)s"),
    Event.NO_DOCUMENT: gettext_noop("The house now asks for an identity document."),
    Event.NO_TICKET: gettext_noop("Your night is over. To play on, register at the door."),
    Event.PHOTO_CHECK: _SHOW_YOUR_DOCUMENT,
    Event.NAME_CHECK: _SHOW_YOUR_DOCUMENT,
}

_EXCLUDED_NAMESAKES = Prepared(
    lambda today, born, name: (
        Player.objects.excluded(today).filter(birth_date=born, name_key=name).values_list("pk")
    )
)
_ERASED_NAMESAKES = Prepared(
    lambda today, likeness: (
        Exclusion.objects.in_force(today).filter(likeness=likeness).values_list("pk")
    )
)


class Obstacle(Refusal):
    """The door's refusal. The guest reads its message; its log entry has the true reason."""

    def __init__(
        self, event: Event, player: Player, exclusion_reason: str = "", **details: object
    ) -> None:
        super().__init__("not_admitted", _MESSAGES[event], **details)
        self.staff_can_clear = event in {Event.PHOTO_CHECK, Event.NAME_CHECK}
        self.log_entry = DoorEntry(
            event=event,
            player_id=player.pk,
            masked_document=masked(player.document or ""),
            exclusion_reason=exclusion_reason,
        )


def obstacle_to_registering(newcomer: Player, policy: DoorPolicy) -> Obstacle | None:
    if obstacle := _under_age(newcomer, policy) or _excluded(newcomer):
        return obstacle
    if newcomer.document and (holder := Player.objects.with_document_of(newcomer).first()):
        return Obstacle(Event.DUPLICATE, holder)
    return None


def obstacle_to_entering(player: Player, policy: DoorPolicy) -> Obstacle | None:
    if obstacle := _under_age(player, policy) or _excluded(player):
        return obstacle
    if player.break_until and player.break_until > timezone.now():
        return Obstacle(Event.ON_A_BREAK, player, until=player.break_until)
    if player.came_by_ticket and not player.has_ticket:
        return Obstacle(Event.NO_TICKET, player)
    if not (player.document or policy.party_door or player.has_ticket):
        return Obstacle(Event.NO_DOCUMENT, player)
    if player.awaits_name_check:
        return Obstacle(Event.NAME_CHECK, player)
    if player.awaits_photo_check and policy.photo_check:
        return Obstacle(Event.PHOTO_CHECK, player)
    return None


def has_an_excluded_namesake(newcomer: Player) -> bool:
    """Someone on the list has their name and birth date."""
    today, name = timezone.localdate(), name_key(newcomer.first_name, newcomer.last_name)
    namesakes = _EXCLUDED_NAMESAKES.rows(today=today, born=newcomer.birth_date, name=name)
    return bool(namesakes or _ERASED_NAMESAKES.rows(today=today, likeness=newcomer.likeness))


def _under_age(player: Player, policy: DoorPolicy) -> Obstacle | None:
    if player.birth_date and age_on(timezone.localdate(), player.birth_date) < policy.minimum_age:
        return Obstacle(Event.UNDER_AGE, player, age=policy.minimum_age)
    return None


def _excluded(player: Player) -> Obstacle | None:
    exclusion = first_barring(player)
    return Obstacle(Event.EXCLUDED, player, exclusion.reason) if exclusion else None
