"""What a player who is not inside is told: why, until when, and what they can do about it."""

from dataclasses import dataclass
from datetime import date, datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts import door
from accounts.entry_checks import Obstacle, obstacle_to_entering
from accounts.models import DoorEntry, DoorPolicy, Exclusion, Player, Presence
from core.translation import in_words, moment_in_words

Event = DoorEntry.Event


@dataclass(frozen=True)
class DoorNotice:
    heading: str
    lines: list[str]
    place: int | None = None  # in the line
    may_enter: bool = False
    lacks_document: bool = False
    ends_at: datetime | None = None


def door_notice(player: Player) -> DoorNotice | None:
    """None for a player who is inside, or whom only the end of their night keeps out."""
    if player.presence == Presence.INSIDE:
        return None
    if place := door.place_in_line(player):
        heading = _("You are number %(place)s in line") % {"place": place}
        wait = _(
            "The casino is full. Keep this page open, "
            "and you will go in as soon as there is a place."
        )
        return DoorNotice(heading, [wait], place=place)
    if not (obstacle := obstacle_to_entering(player, DoorPolicy.current())):
        return _free_to_enter(player)
    if until := _end_of_own_exclusion(player):
        return _self_excluded(player, until, obstacle)
    if player.break_until and player.break_until > timezone.now():
        return _on_a_break(player.break_until, obstacle)
    if obstacle.log_entry.event == Event.NO_TICKET:
        return None
    lacks_document = obstacle.log_entry.event == Event.NO_DOCUMENT
    is_brief = lacks_document or obstacle.staff_can_clear
    heading = _("One moment, please") if is_brief else _("You are outside")
    return DoorNotice(heading, [in_words(obstacle)], lacks_document=lacks_document)


def _end_of_own_exclusion(player: Player) -> date | None:
    """Never later than they chose: what staff or a list have added is not theirs to read."""
    own = Exclusion.objects.barring(player).filter(
        document=player.document, own_until__gte=timezone.localdate()
    )
    ends = own.values_list("own_until", "until").first()
    return min(end or date.max for end in ends) if ends else None


def _self_excluded(player: Player, until: date, obstacle: Obstacle) -> DoorNotice:
    lines = [_term(player, until) % {"day": date_format(until, "LONG_DATE_FORMAT")}]
    ends = Exclusion.objects.barring(player).values_list("until", flat=True)
    if any((end or date.max) > until for end in ends):
        lines.append(in_words(obstacle))  # that day's end will not be enough
    return DoorNotice(_("Your self-exclusion has begun"), lines)


def _term(player: Player, until: date) -> str:
    if player.is_at_a_night and until == date.max:
        return _("It has no end. You cannot come in or play.")
    if player.is_at_a_night:
        return _("It lasts until the end of %(day)s. Until then you cannot come in or play.")
    if until == date.max:
        return _("It has no end. You cannot come in, play or buy chips.")
    return _("It lasts until the end of %(day)s. Until then you cannot come in, play or buy chips.")


def _on_a_break(until: datetime, obstacle: Obstacle) -> DoorNotice:
    term = _("You are on a break until %(until)s. Nobody can shorten it.")
    lines = [term % {"until": moment_in_words(until)}]
    if obstacle.log_entry.event != Event.ON_A_BREAK:
        lines.append(in_words(obstacle))  # the break's end will not be enough
    return DoorNotice(_("Your break has begun"), lines, ends_at=until)


def _free_to_enter(player: Player) -> DoorNotice:
    way_out = DoorEntry.objects.filter(pk=player.last_entry).first()
    if way_out and player.break_until and way_out.at < player.break_until:
        heading, line = _("Your break is over"), _("You can go back in whenever you like.")
    elif way_out and way_out.event == Event.LEFT:
        heading, line = _("Thank you for coming"), _("You have left the casino.")
    elif way_out and way_out.event == Event.CHECKED_OUT:
        heading, line = _("You are outside"), _("The staff have checked you out.")
    else:
        heading, line = _("You are outside"), _("You can go back in whenever you like.")
    return DoorNotice(heading, [line], may_enter=True)
