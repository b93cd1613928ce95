"""New nights like an old one: running it again, and rehearsing it."""

import math
from itertools import count

from django.db import transaction
from django.utils.text import slugify

from accounts.audit_trail import Attribution
from core.refusals import gettext_noop
from games.models import Table
from games.tables import lock_tables
from nights.models import Night, Ticket
from nights.planning.settings import LONGEST_NIGHT_MINUTES
from nights.planning.tables import LONGEST_SLUG, MOST_ALIKE, apply_night_table, written_tables

LONGEST_MADE_SLUG = 24  # leaves room for its tables' own

_COPIED = (
    "season", "door", "starting_chips", "rank_by", "prizes", "raffle_prizes", "chips_per_ticket",
    "top_ups", "currency", "accent", "wifi_name", "wifi_password",
)  # fmt: skip


@transaction.atomic
def run_again(night: Night, name: str, attribution: Attribution, *, same_guests: bool) -> Night:
    """A planned night with the same settings and tables, and new tickets if wanted."""
    again = _copy(night, name)
    tickets = Ticket.objects.bulk_create(_carried_over(night, again) if same_guests else [])
    after = {"like": night.slug, "count": len(tickets)}
    attribution.record(gettext_noop("Planned a night again"), again, after=after)
    return again


@transaction.atomic
def rehearse(night: Night, name: str, guests: list[str], attribution: Attribution) -> Night:
    """A copy to try things on. It is in no season, and spends none of the night's tickets."""
    rehearsal = _copy(night, name, season="", is_rehearsal=True)
    for guest in guests:
        Ticket.objects.create(night=rehearsal, name=guest, source=Ticket.Source.DESK)
    attribution.record(gettext_noop("Planned a rehearsal"), rehearsal, after={"like": night.slug})
    return rehearsal


def free_slug(name: str, longest: int = LONGEST_MADE_SLUG) -> str:
    """One that no night has, and with which no table's address begins. Hold the door's lock."""
    stem = slugify(name).strip("_-") or "night"
    for number in count(1):
        end = f"-{number}" if number > 1 else ""
        slug = stem[: max(1, longest - len(end))].rstrip("_-") + end
        is_taken = Night.objects.filter(slug=slug).exists()
        if not (is_taken or Table.objects.filter(slug__startswith=f"{slug}-").exists()):
            break
    return slug


def _copy(night: Night, name: str, **otherwise: object) -> Night:
    night.lock()
    lock_tables()
    tables = written_tables(night)
    room = LONGEST_SLUG - max((len(f"-{each['slug']}-{MOST_ALIKE}") for each in tables), default=0)
    settings = {field: getattr(night, field) for field in _COPIED} | otherwise
    slug = free_slug(name, min(room, LONGEST_MADE_SLUG))
    copy = Night.objects.create(slug=slug, name=name, minutes=_length(night), **settings)
    for table in tables:
        apply_night_table(copy, table)
    return copy


def _length(night: Night) -> int | None:
    """An end that was given as a time is of no use on another day."""
    start = night.opened_at or night.opens_at
    if night.minutes or not (start and night.ends_at):
        return night.minutes
    minutes = math.ceil((night.ends_at - start).total_seconds() / 60)
    return min(max(1, minutes), LONGEST_NIGHT_MINUTES)


def _carried_over(night: Night, again: Night) -> list[Ticket]:
    """All but the erased. One who came by the poster is known only by their nickname."""
    kept = night.tickets.exclude(guest__player__user__is_active=False)
    tickets = [
        Ticket(
            night=again,
            source=old.source,
            name=old.name or old.nickname,
            chips=old.chips,
            birth_date=old.player.birth_date
            if old.player
            else old.birth_date,  # staff may correct it
            document=old.document,
            person=old.person,
            is_date_seen=old.is_date_seen,
            is_vouched_for=old.is_vouched_for,
        )
        for old in kept.select_related("guest__player")
        if old.name or old.guest
    ]
    for ticket in tickets:
        ticket.make_keys()
    return tickets
