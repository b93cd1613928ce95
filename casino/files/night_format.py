"""Night files: a night's settings, top-ups, raffle and tables, in TOML."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any

import tomli_w
from django.utils.timezone import localtime, make_aware, make_naive
from pydantic import Field

from accounts.audit_trail import Attribution
from casino.files.sheets.problems import Problems, at_line, fault
from casino.files.sheets.sheet import MOST_PROBLEMS
from casino.files.text_files import check_size
from casino.files.toml_lines import KeyLines
from casino.setup.toml_reading import read_toml
from core.refusals import KeyPath, Refusal, gettext_noop, quoted
from core.schema import Settings
from games.engine.game import Json
from nights.models import Night
from nights.planning.saving import MOST_TABLES, NightPlan, SavedNight, save_night
from nights.planning.settings import MOST_TOP_UPS, NightSettings, RaffleSettings, TopUpSettings
from nights.planning.tables import written_tables

LARGEST_MEGABYTES = 1

_SLUG = gettext_noop('%(field)s takes small letters, digits and hyphens, like "spring-2027".')
# In place of a pattern, which a host should not have to read.
_HOW_TO_WRITE = {
    "slug": _SLUG,
    "season": _SLUG,
    "accent": gettext_noop('%(field)s must be a colour like "#c9a227".'),
}


class NightFileParts(Settings):
    night: dict[str, Any]
    top_ups: Annotated[list[dict[str, Any]], Field(max_length=MOST_TOP_UPS)] | None = None
    raffle: dict[str, Any] | None = None
    tables: Annotated[list[dict[str, Any]], Field(max_length=MOST_TABLES)] | None = None


class NightFile:
    """Whatever it refuses, it refuses by line."""

    def __init__(self, text: str) -> None:
        check_size(len(text), LARGEST_MEGABYTES)
        self._text = text
        fields = read_toml(text)
        if faults := NightFileParts.faults_in(fields):
            raise self._by_line(faults)
        parts = NightFileParts.read(fields)
        if faults := list(_faults_in(parts)):
            raise self._by_line(faults)
        self.plan = NightPlan(
            NightSettings.read(parts.night),
            None if parts.top_ups is None else list(map(TopUpSettings.read, parts.top_ups)),
            None if parts.raffle is None else RaffleSettings.read(parts.raffle),
            parts.tables,
        )

    def save(self, attribution: Attribution) -> SavedNight:
        try:
            return save_night(self.plan, attribution)
        except Refusal as refusal:
            raise self._by_line([refusal.at(*self._place_of(refusal))]) from None

    def _place_of(self, refusal: Refusal) -> KeyPath:
        if refusal.path[:1] == ("tables",):
            return ()
        if refusal.code == "invalid_date" and not refusal.path:
            return "night", "minutes" if self.plan.settings.minutes else "ends_at"
        return ("night",)

    def _by_line(self, faults: Sequence[Refusal]) -> Problems:
        lines = KeyLines(self._text)
        first = sorted(faults, key=lambda each: lines.of(each.path))[:MOST_PROBLEMS]
        return Problems([at_line(lines.of(each.path), _plainly(each)) for each in first])


def written_night(night: Night) -> Json:
    """The night as its file has it."""
    stored = {name: getattr(night, name) for name in NightSettings.model_fields}
    if night.minutes:  # its end follows from them
        stored["ends_at"] = None
    if night.opens_at and stored["ends_at"] and stored["ends_at"] <= night.opens_at:
        stored["opens_at"] = None  # it opened early, and its end was moved
    times = {name: _local(value) for name, value in stored.items() if isinstance(value, datetime)}
    raffle = RaffleSettings.model_construct(
        chips_per_ticket=night.chips_per_ticket, prizes=night.raffle_prizes
    )
    parts = {
        "night": NightSettings.model_construct(**stored).written() | times,
        "top_ups": [
            TopUpSettings.model_construct(**each._asdict()).written() for each in night.offers
        ],
        "raffle": raffle.written() if raffle.prizes or raffle.chips_per_ticket else {},
        "tables": written_tables(night),
    }
    return {name: part for name, part in parts.items() if part}


def export_night(night: Night) -> Iterator[str]:
    parts = written_night(night)
    # Left to itself, `tomli_w` would put the top-ups above the night, in braces.
    top_ups = [f"[[top_ups]]\n{tomli_w.dumps(each)}" for each in parts.pop("top_ups", [])]
    settings, *others = (tomli_w.dumps({name: part}) for name, part in parts.items())
    yield "\n".join([settings, *top_ups, *others])


def _faults_in(parts: NightFileParts) -> Iterator[Refusal]:
    yield from (each.at("night") for each in NightSettings.faults_in(parts.night))
    for position, top_up in enumerate(parts.top_ups or []):
        yield from (each.at("top_ups", position) for each in TopUpSettings.faults_in(top_up))
    yield from (each.at("raffle") for each in RaffleSettings.faults_in(parts.raffle or {}))


def _plainly(refusal: Refusal) -> Refusal:
    if "pattern" in refusal.details and (key := refusal.path[-1]) in _HOW_TO_WRITE:
        return fault(_HOW_TO_WRITE[str(key)], field=quoted(key))
    return refusal


def _local(moment: datetime) -> datetime:
    """By the casino's clock, with the offset only in the hour that the clock shows twice."""
    local = make_naive(moment)
    is_plain = make_aware(local) == moment.astimezone(UTC)  # never so in that hour: see PEP 495
    return local if is_plain else datetime.fromisoformat(localtime(moment).isoformat())
