"""Saving a night's plan, all or nothing. The back office and the night file both come here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.forms import model_to_dict

from accounts.audit_trail import WITHHELD, Attribution
from accounts.models import DoorPolicy
from core.refusals import Refusal, gettext_noop
from games.engine.game import Json
from games.tables import lock_tables
from nights import course
from nights.models import Night, TopUpOffer
from nights.planning.settings import MOST_TOP_UPS, NightSettings, RaffleSettings, TopUpSettings
from nights.planning.tables import apply_night_table, party_floor

MOST_TABLES = 100


@dataclass(frozen=True)
class NightPlan:
    """A part that is None stays as it is. So do the tables that are not listed."""

    settings: NightSettings
    top_ups: list[TopUpSettings] | None = None
    raffle: RaffleSettings | None = None
    tables: list[Json] | None = None  # a new night without any gets the party floor


class SavedNight(NamedTuple):
    night: Night
    is_new: bool
    fields: list[str]  # that changed
    tables: list[str]  # that were added or changed, by their short slugs


class TableRefusal(Refusal):
    """Says which of the plan's tables it is about, counting from 0."""

    def __init__(self, position: int, cause: Refusal) -> None:
        super().__init__(cause.code, cause.message, **cause.details)
        self.position = position
        self.at("tables", position, *cause.path)


@transaction.atomic
def save_night(plan: NightPlan, attribution: Attribution) -> SavedNight:
    """Add or update it by its slug. Saving the same plan again changes nothing."""
    DoorPolicy.locked()
    lock_tables()
    night = Night.objects.filter(slug=plan.settings.slug).first() or Night(slug=plan.settings.slug)
    is_new, before = night.pk is None, model_to_dict(night)
    _fill_in(night, plan)
    after = {name: value for name, value in model_to_dict(night).items() if value != before[name]}
    if is_new or after:
        _check_changes(night, after)
        night.save()
    tables = _apply_tables(night, plan.tables or (party_floor() if is_new else []))
    if is_new or after or tables:
        action = gettext_noop("Planned a night") if is_new else gettext_noop("Changed a night")
        was = {} if is_new else {name: before[name] for name in after}
        changed = _for_the_trail(after) | ({"tables": tables} if tables else {})
        attribution.record(action, night, _for_the_trail(was), changed)
    return SavedNight(night, is_new, list(after), tables)


def _fill_in(night: Night, plan: NightPlan) -> None:
    given = {name: getattr(plan.settings, name) for name in plan.settings.model_fields_set}
    if given.keys() & {"minutes", "ends_at"}:
        given |= _its_end(night, plan.settings)
    for name, value in given.items():
        setattr(night, name, value)
    if not night.name:
        raise Refusal("invalid_message", gettext_noop("A night needs a name."))
    if plan.top_ups is not None:
        if len(plan.top_ups) > MOST_TOP_UPS:
            message = gettext_noop("A night may have at most %(most)s top-ups.")
            raise Refusal("outside_limits", message, most=MOST_TOP_UPS)
        night.offers = [TopUpOffer(each.label, each.chips, each.donation) for each in plan.top_ups]
    if plan.raffle is not None:
        night.raffle_prizes = plan.raffle.prizes
        night.chips_per_ticket = plan.raffle.chips_per_ticket


def _its_end(night: Night, settings: NightSettings) -> dict[str, Any]:
    """One takes the other's place. The same length again must not undo an end that was moved."""
    if not (night.opened_at and settings.minutes):
        return {"minutes": settings.minutes, "ends_at": settings.ends_at}
    is_same = settings.minutes == night.minutes
    ends_at = night.ends_at if is_same else night.opened_at + timedelta(minutes=settings.minutes)
    return {"minutes": settings.minutes, "ends_at": ends_at}


def _check_changes(night: Night, changed: dict[str, Any]) -> None:
    course.check_not_over(night)
    if not night.is_planned and "ends_at" in changed:
        course.check_new_end(night, night.ends_at)


def _apply_tables(night: Night, tables: list[Json]) -> list[str]:
    if len(tables) > MOST_TABLES:
        message = gettext_noop("A night may have at most %(most)s tables.")
        raise Refusal("outside_limits", message, most=MOST_TABLES)
    changed, slugs = [], [each.get("slug") for each in tables]
    for position, given in enumerate(tables):
        with _about_table(position):
            if slugs[position] in slugs[:position]:
                message = gettext_noop("This slug is in the file twice.")
                raise Refusal("invalid_message", message).at("slug")
            if apply_night_table(night, given):
                course.check_not_over(night)
                changed.append(given["slug"])
    return changed


@contextmanager
def _about_table(position: int) -> Iterator[None]:
    try:
        yield
    except Refusal as cause:
        raise TableRefusal(position, cause) from None


def _for_the_trail(values: dict[str, Any]) -> dict[str, Any]:
    return values | ({"wifi_password": WITHHELD} if "wifi_password" in values else {})
