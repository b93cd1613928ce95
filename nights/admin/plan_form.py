"""The one form that makes or changes a night. All but the name has a default."""

import re
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django import forms
from django.forms import model_to_dict
from django.http import QueryDict
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.backoffice.labels import refuse_by_labels
from accounts.backoffice.stale import MergingForm
from cashier.fields import AmountInput
from core.money import format_amount
from core.refusals import Refusal, gettext_noop
from core.translation import in_words
from games.engine.game import Json
from games.models import Table
from nights import course
from nights.admin.plan_fields import (
    USUAL_MINUTES,
    End,
    EndField,
    LineField,
    MomentField,
    PrizeLinesField,
    TopUpsField,
)
from nights.admin.plan_tables import TableRow, what_games_have
from nights.models import Night
from nights.planning.copying import free_slug
from nights.planning.saving import MOST_TABLES, NightPlan, TableRefusal
from nights.planning.settings import LONGEST_NAME, NightSettings, RaffleSettings, TopUpSettings
from nights.planning.tables import LONGEST_SLUG, MOST_ALIKE, party_floor, written_tables

SWATCHES = {
    "#c9a24b": _("Brass"), "#b3202a": _("Ruby"), "#d9688f": _("Rose"),
    "#7343b5": _("Violet"), "#2a6cc9": _("Sapphire"), "#1c9a5b": _("Emerald"),
}  # fmt: skip

_AS_THEY_ARE = (
    "name", "season", "door", "rank_by", "prizes", "currency", "accent",
    "wifi_name", "wifi_password",
)  # fmt: skip
_NEW_ROW = re.compile(r"(new-[0-9]{1,4})-kind")


def _radios() -> forms.RadioSelect:
    return forms.RadioSelect({"class": "choices"})


def _text(**attrs: str) -> forms.TextInput:
    return forms.TextInput({"autocomplete": "off", **attrs})


class PlanForm(MergingForm, forms.Form):
    name = LineField(label=_("Name"), max_length=LONGEST_NAME, widget=_text())
    opens_at = MomentField(
        label=_("Doors open"),
        required=False,
        help_text=_("It goes on the tickets. The night opens when you open it, and not by itself."),
    )
    end = EndField(label=_("It ends"), required=False)
    door = forms.ChoiceField(
        label=_("Who comes in"),
        choices=Night.Door.choices,
        widget=_radios(),
        help_text=_(
            "The poster’s code, like the party door, cannot stop a second stack: "
            "a guest can come in again from another browser."
        ),
    )
    starting_chips = AmountInput(
        label=_("Starting chips"),
        allow_zero=True,
        help_text=_("For each guest who comes from now on, unless the guest list says otherwise."),
    )
    rank_by = forms.ChoiceField(
        label=_("Rank by"),
        choices=Night.RankBy.choices,
        widget=_radios(),
        help_text=_("By chips held, a top-up also lifts a guest in the standings."),
    )
    top_ups = TopUpsField(label=_("Top-ups"), required=False)
    currency = LineField(label=_("Currency of donations"), max_length=8, required=False)
    prizes = PrizeLinesField(
        label=_("Prizes"), required=False, help_text=_("One to a line, from the first place down.")
    )
    raffle_prizes = PrizeLinesField(
        label=_("Raffle prizes"),
        required=False,
        help_text=_("One to a line, in the order of drawing. Without any, there is no raffle."),
    )
    chips_per_ticket = AmountInput(
        label=_("Chips for a raffle ticket"),
        required=False,
        help_text=_(
            "Each guest who came has one, and one more for each such amount held at the end."
        ),
    )
    season = LineField(
        label=_("Season"),
        max_length=50,
        required=False,
        widget=_text(list="seasons"),
        help_text=_("Nights of the same season add up to one table of points."),
    )
    accent = forms.RegexField(
        r"^#[0-9a-fA-F]{6}\Z",
        label=_("Colour"),
        widget=forms.ColorInput,
        help_text=_("On the tickets, the guests’ phones and the projector."),
    )
    wifi_name = LineField(
        label=_("Wi-Fi name"), max_length=32, required=False, strip=False, widget=_text()
    )
    wifi_password = LineField(
        label=_("Wi-Fi password"),
        max_length=64,
        required=False,
        strip=False,
        widget=_text(autocapitalize="none", spellcheck="false"),
        help_text=_("The poster shows both, with a QR code that joins the network."),
    )

    swatches = SWATCHES
    what_games_have = staticmethod(what_games_have)

    def __init__(self, night: Night | None, sent: QueryDict | None = None) -> None:
        """`night` is the one being changed, if any. Read it under the door's lock to save it."""
        super().__init__(sent, initial=_as_shown(night or Night(minutes=USUAL_MINUTES)))
        self.night = night
        self.fields["name"].widget.attrs["autofocus"] = not (night or self.is_bound)
        self.fields["season"].disabled = bool(night and night.is_rehearsal)
        self.rows = [*self._stored_rows(), *self._new_rows()]
        for row in self.rows:
            row.add_to_the_form()
        self._rows_in_the_plan: list[TableRow] = []

    @cached_property
    def blank_row(self) -> TableRow:
        """For the page's script to copy."""
        (row := TableRow(forms.Form(), "new-__number__", {})).add_to_the_form()
        return row

    @property
    def changes(self) -> list[str]:
        """The fields that differ from what is stored, and one for each new table."""
        new = tuple(row.name_of("") for row in self.rows if not row.stored)
        changed = [name for name in self.facts if self._is_changed(name)]
        added = [f"{prefix}kind" for prefix in new]
        return [name for name in changed if not name.startswith(new)] + added

    def clean_season(self) -> str:
        typed: str = self.cleaned_data["season"]
        if typed == self.initial["season"] or not typed:
            return typed
        if not (slug := slugify(typed)[:50].strip("_-")):
            unfit = gettext("A season’s name is also its address, so it needs a–z or a digit.")
            raise forms.ValidationError(unfit)
        return slug

    def clean(self) -> None:
        given = self.cleaned_data
        opens, end = given.get("opens_at"), given.get("end")
        is_new_time = self._is_changed("opens_at") or self._is_changed("end")
        if is_new_time and opens and isinstance(end, datetime) and end <= opens:
            self.add_error("end", gettext("It must end after it opens."))
        if given.get("wifi_password") and given.get("wifi_name") == "":
            self.add_error("wifi_name", gettext("A password needs the name of its network."))

    def plan(self) -> NightPlan:
        """Of a valid form. It may still be refused."""
        if self.night:
            course.check_not_over(self.night)
        given = self.cleaned_data
        slug = self.night.slug if self.night else free_slug(given["name"])
        names = filter(self._is_changed, _AS_THEY_ARE) if self.night else _AS_THEY_ARE
        settings = {name: given[name] for name in names} | self._times()
        settings |= {"slug": slug, "starting_chips": format_amount(given["starting_chips"])}
        top_ups = [
            {"label": label, "chips": format_amount(chips), "donation": format_amount(donation)}
            for label, chips, donation in given["top_ups"]
        ]
        raffle = {"prizes": given["raffle_prizes"]}
        if given["chips_per_ticket"]:
            raffle["chips_per_ticket"] = format_amount(given["chips_per_ticket"])
        return NightPlan(
            NightSettings.read(settings),
            [TopUpSettings.read(each) for each in top_ups],
            RaffleSettings.read(raffle),
            self._tables(slug),
        )

    def refuse(self, refusal: Refusal) -> None:
        """Put it by the field that it is about."""
        if isinstance(refusal, TableRefusal):
            self._rows_in_the_plan[refusal.position].refuse(refusal)
        elif refusal.code in {"invalid_date", "last_orders"}:
            self.add_error("end", in_words(refusal))
        else:
            refuse_by_labels(self, refusal)

    def _is_changed(self, name: str) -> bool:
        is_open_to_change = name in self.facts and name not in self.kept
        return is_open_to_change and self.typed_in(name) != self.facts[name].value

    def _times(self) -> Json:
        """Only if changed: the form has them to the minute, and the end may have passed since."""
        times = {"opens_at": self.cleaned_data["opens_at"]} if self._is_changed("opens_at") else {}
        if self.night and not self._is_changed("end"):
            return times
        end: End = self.cleaned_data["end"]
        if self.night and self.night.opened_at and end and end == self.night.minutes:
            # `save_night` would take the same length for no change, and keep the end as moved.
            end = self.night.opened_at + timedelta(minutes=self.night.minutes or 0)
        return times | {"ends_at" if isinstance(end, datetime) else "minutes": end}

    def _tables(self, slug: str) -> list[Json]:
        room = LONGEST_SLUG - len(f"{slug}--{MOST_ALIKE}")
        slugs = {row.stored["slug"] for row in self.rows if row.stored} | self._saved_tables.keys()
        tables: list[Json] = []
        for row in self.rows:
            names = [each["name"] for each in tables]
            table = row.written(slugs, names, room, self.cleaned_data["starting_chips"])
            if table["open"] or row.table:  # what a new night does without is never made
                slugs.add(table["slug"])
                tables.append(table)
                self._rows_in_the_plan.append(row)
        if not (tables or self.night):
            raise Refusal("no_tables", gettext_noop("A night needs at least one table."))
        return tables

    @cached_property
    def _saved_tables(self) -> dict[str, Table]:
        """By their short slugs, with those that an overflow has opened."""
        if not (night := self.night):
            return {}
        return {table.slug.removeprefix(f"{night.slug}-"): table for table in night.tables.all()}

    def _stored_rows(self) -> list[TableRow]:
        rows = [
            TableRow(self, f"table-{table['slug']}", table, self._saved_tables.get(table["slug"]))
            for table in (written_tables(self.night) if self.night else party_floor())
        ]
        # One that was added while the page was open is not on it, and stays as it is.
        return [row for row in rows if not self.is_bound or row.name_of("kind") in self.data]

    def _new_rows(self) -> list[TableRow]:
        prefixes = [match[1] for name in self.data if (match := _NEW_ROW.fullmatch(name))]
        return [TableRow(self, prefix, {}) for prefix in prefixes[: MOST_TABLES + 1]]


def _as_shown(night: Night) -> dict[str, Any]:
    own = {"end": _end_of(night), "top_ups": night.offers, "accent": night.accent.lower()}
    return model_to_dict(night) | own


def _end_of(night: Night) -> End:
    """Its length, unless the end has been moved since it opened."""
    if not (night.opened_at and night.minutes):
        return night.minutes or night.ends_at
    is_moved = night.ends_at != night.opened_at + timedelta(minutes=night.minutes)
    return night.ends_at if is_moved else night.minutes
