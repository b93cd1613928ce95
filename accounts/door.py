"""Going in and out. Every change of presence is made here, under the door's lock, and logged."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts import passports
from accounts.age import latest_birth_date
from accounts.entry_checks import (
    Obstacle,
    has_an_excluded_namesake,
    obstacle_to_entering,
    obstacle_to_registering,
)
from accounts.models import DoorEntry, DoorPolicy, Player, Presence
from accounts.signals import checked_out
from core import crowd
from core.sql import Prepared

Event = DoorEntry.Event

# Far below the shortest idle time, yet it spares most page views a write.
SEEN_PRECISION = timedelta(seconds=20)
NEW_VISIT_AFTER = timedelta(minutes=30)

_seen_in_the_crowd: set[int] = set()  # by this process, since its doorkeeper's last round

_FIRST_IN_LINE = Prepared(
    lambda: Player.objects.filter(presence=Presence.WAITING).order_by("last_entry")[:1]
)
_INSIDE = Prepared(
    lambda: (
        Player.objects.filter(presence=Presence.INSIDE)
        .values_list("presence")
        .annotate(Count("pk"))
    )
)


@transaction.atomic
def register(newcomer: Player) -> Obstacle | None:
    """Save a new player and their login, unless the door refuses them.

    The refusal is returned, since raising it would roll its log entry back.
    """
    policy = DoorPolicy.locked()
    seen = passports.seen_for(newcomer)
    newcomer.is_set_apart = seen is not None
    if obstacle := obstacle_to_registering(newcomer, policy):
        obstacle.log_entry.save()
        return obstacle
    newcomer.awaits_name_check = _resembles_an_excluded_player(newcomer)
    newcomer.came_by_ticket = False
    newcomer.awaits_photo_check = policy.photo_check
    if newcomer.user.pk is None:
        newcomer.user.save()
        newcomer.user_id = newcomer.user.pk
    newcomer.save()
    DoorEntry.objects.create(event=Event.REGISTERED, player=newcomer)
    if seen:
        passports.hand_over(seen, newcomer)
    if newcomer.presence == Presence.INSIDE and obstacle_to_entering(newcomer, policy):
        _show_out([newcomer], Presence.AWAY, Event.CHECKED_OUT)  # a party guest's new document
    return None


@transaction.atomic
def enter(player: Player) -> None:
    """Let the player in, or into the line, if the door allows. `player.presence` tells."""
    policy = DoorPolicy.locked()
    _call_the_line(policy)  # those who were waiting go first
    player.refresh_from_db()
    if player.presence in {Presence.INSIDE, Presence.WAITING}:
        return
    if obstacle := obstacle_to_entering(player, policy):
        _turn_away(player, obstacle)
    elif _free_places(policy):
        _move(player, Presence.INSIDE, DoorEntry(event=Event.ENTERED))
    else:
        _move(player, Presence.WAITING, DoorEntry(event=Event.QUEUED))
    mark_seen([player.pk])


def leave(player: Player) -> None:
    _check_out(player, Presence.OUTSIDE, Event.LEFT)


def log_out(player: Player) -> None:
    """Free the place. If they are logged in on another device too, that one brings them back."""
    if player.presence != Presence.OUTSIDE:
        _check_out(player, Presence.AWAY, Event.LOGGED_OUT)


def notice(*players: Player) -> None:
    """The players have a page open: keep their places, or bring them back in."""
    unseen: set[int] = set()
    for player in players:
        if player.presence == Presence.AWAY:
            if not obstacle_to_entering(player, DoorPolicy.current()):
                enter(player)
        elif timezone.now() - player.last_seen > SEEN_PRECISION:
            (_seen_in_the_crowd if _can_be_marked_later(player) else unseen).add(player.pk)
    if unseen:
        mark_seen(unseen)


def _can_be_marked_later(player: Player) -> bool:
    """So that in a crowd a page need not wait for the write lock."""
    if not crowd.is_present():
        return False
    idle_after = timedelta(minutes=DoorPolicy.current().idle_minutes)
    return timezone.now() - player.last_seen < idle_after / 2


def mark_the_crowd_seen() -> None:
    if seen := [_seen_in_the_crowd.pop() for _ in range(len(_seen_in_the_crowd))]:
        mark_seen(seen)


@transaction.atomic
def mark_seen(player_ids: Collection[int]) -> None:
    if len(player_ids) > 1:
        DoorPolicy.locked()  # or this and a check-out of many could wait for each other's rows
    # Never back, or a clock that was wrong for a moment would make them idle once it is right.
    seen = Greatest("last_seen", Value(timezone.now()))
    Player.objects.filter(pk__in=player_ids).update(last_seen=seen)


def check_out(player: Player) -> None:
    _check_out(player, Presence.OUTSIDE, Event.CHECKED_OUT)


@transaction.atomic
def check_out_past_guests() -> None:
    """Free the places of those who came by ticket to a night that is over."""
    policy = DoorPolicy.locked()
    past = Player.objects.present().filter(came_by_ticket=True, has_ticket=False)
    _show_out(past, Presence.OUTSIDE, Event.NO_TICKET)
    _call_the_line(policy)


@transaction.atomic
def confirm_identity(player: Player) -> None:
    """Staff have seen the player's document and face."""
    DoorPolicy.locked()
    Player.objects.filter(pk=player.pk).update(awaits_photo_check=False, awaits_name_check=False)
    DoorEntry.objects.create(event=Event.CLEARED, player=player)
    player.refresh_from_db()
    if player.presence == Presence.AWAY:
        enter(player)


@transaction.atomic
def make_rounds(now: datetime | None = None) -> None:
    """Check out whoever may not stay, and give every free place to the line.

    With `now`, the idle are checked out too. Only the `Doorkeeper` knows when that is fair.
    """
    policy = DoorPolicy.locked()
    _show_out(too_young_to_stay(policy), Presence.OUTSIDE, Event.UNDER_AGE)
    _show_out(Player.objects.present().excluded(), Presence.OUTSIDE, Event.SHOWN_OUT)
    if now:
        idle_since = now - timedelta(minutes=policy.idle_minutes)
        idle = Player.objects.present().filter(last_seen__lte=idle_since)
        _show_out(idle, Presence.AWAY, Event.IDLE)
    _call_the_line(policy)


def too_young_to_stay(policy: DoorPolicy) -> list[Player]:
    """Staff have corrected their date of birth, or raised the minimum age."""
    latest = latest_birth_date(timezone.localdate(), policy.minimum_age)
    return list(Player.objects.present().filter(birth_date__gt=latest))


def count_inside() -> int:
    return sum(count for _presence, count in _INSIDE.rows())


def place_in_line(player: Player) -> int | None:
    if player.presence != Presence.WAITING:
        return None
    return Player.objects.filter(
        presence=Presence.WAITING, last_entry__lte=player.last_entry
    ).count()


@transaction.atomic
def _check_out(player: Player, presence: Presence, event: Event) -> None:
    policy = DoorPolicy.locked()
    player.refresh_from_db()
    if player.presence != presence:
        _show_out([player], presence, event)
        _call_the_line(policy)


def _show_out(players: Iterable[Player], presence: Presence, event: Event) -> None:
    if leaving := list(players):
        for player in leaving:
            _move(player, presence, DoorEntry(event=event))
        checked_out.send(Player, player_ids=[player.pk for player in leaving])


def _call_the_line(policy: DoorPolicy) -> None:
    while (player := _FIRST_IN_LINE.first()) and _free_places(policy):
        if obstacle := obstacle_to_entering(player, policy):
            _turn_away(player, obstacle)
        else:
            _move(player, Presence.INSIDE, DoorEntry(event=Event.ENTERED))


def _resembles_an_excluded_player(newcomer: Player) -> bool:
    return bool(newcomer.document) and has_an_excluded_namesake(newcomer)


def _free_places(policy: DoorPolicy) -> int:
    return max(0, policy.capacity - count_inside())


def _turn_away(player: Player, obstacle: Obstacle) -> None:
    presence = Presence.AWAY if obstacle.staff_can_clear else Presence.OUTSIDE
    _move(player, presence, obstacle.log_entry)


def _move(player: Player, presence: Presence, entry: DoorEntry) -> None:
    entry.player = player
    entry.save()
    if player.presence == Presence.INSIDE:
        player.left_at = entry.at
    if presence == Presence.INSIDE:
        _begin_or_resume_visit(player, entry.at)
    player.presence, player.last_entry = presence, entry.pk
    visit = ["visit_started_at", "visit_counted_from", "remind_at"]
    player.save(update_fields=["presence", "last_entry", "left_at", *visit])


def _begin_or_resume_visit(player: Player, now: datetime) -> None:
    """Stepping out for a moment must not wipe the visit's figures or put off its reminder."""
    if player.left_at is None or now - player.left_at >= NEW_VISIT_AFTER:
        player.visit_started_at, player.remind_at = now, DoorPolicy.current().next_reminder()
        player.visit_counted_from = None
