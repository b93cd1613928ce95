"""The form for a table, drawn from its game's settings, so that a new game needs none."""

import hashlib
import json
from typing import Any, Literal, get_args, get_origin

from django import forms
from django.utils.text import capfirst, slugify
from django.utils.translation import gettext_lazy as _
from pydantic.fields import FieldInfo

from accounts.backoffice.labels import refuse_by_labels
from accounts.backoffice.stale import Fact, MergingForm
from accounts.backoffice.tasks import TaskForm
from cashier.fields import AmountInput
from core.money import format_amount
from core.refusals import Refusal, printable
from core.schema import WRITTEN_AS_AMOUNT, Settings
from games.admin.prizes import PrizesField
from games.engine.cash import CashGame, CashSettings
from games.engine.game import AnyGame
from games.engine.remembering import RememberingGame
from games.models import SLUG_PATTERN, Table

BLINDS = ("small_blind", "big_blind")

WORDING = {
    "rules": (_("Rules"), ""),
    "min_stake": (_("Smallest stake"), _("A multiple of 0.10.")),
    "max_stake": (_("Largest stake"), _("For each player's total on a spot or seat.")),
    "seats": (_("Seats"), _("From 2 to 9. With fewer than now, those who sit keep their seats.")),
    "small_blind": (_("Small blind"), _("Usually half of the big blind.")),
    "big_blind": (_("Big blind"), _("Also the smallest bet.")),
    "min_buy_in": (_("Smallest buy-in"), _("Usually 20 big blinds.")),
    "max_buy_in": (_("Largest buy-in"), _("A stack can be topped up to this, and won beyond it.")),
    "betting_seconds": (_("Seconds to bet"), _("Counted from the first bet.")),
    "turn_seconds": (_("Seconds for a turn"), ""),
    "result_seconds": (_("Seconds to show the result"), _("Before the next round opens.")),
    "cells": (_("Cells"), _("From 1 to 9.")),
    "price": (_("Price of a play"), ""),
    "mode": (
        _("Mode"),
        _("Fair always pays. Conservative pays no prize twice running. Gain keeps to its limit."),
    ),
    "limit": (_("Limit"), _("In gain mode, the most that ten prizes in a row may add up to.")),
    "prizes": (_("Prizes"), _("Each is an exact combination, in order, and an amount.")),
    "takings": (_("Starting takings"), _("Put in when the machine is created.")),
    "play_seconds": (_("Seconds for a play"), ""),
}


class TableForm(MergingForm, TaskForm):
    name = forms.CharField(label=_("Name"), max_length=60)
    slug = forms.RegexField(
        SLUG_PATTERN,
        strip=True,
        label=_("Address"),
        required=False,
        help_text=_("Small letters, digits and hyphens. Leave it empty to use the name."),
    )
    previewed = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, game: AnyGame, table: Table | None, *args: Any, **kwargs: Any) -> None:
        """`table` is the one being changed, if any."""
        super().__init__(*args, **kwargs)
        self.game, self.table = game, table
        self.fields["slug"].disabled = table is not None
        for name, info in game.settings.model_fields.items():
            self.fields[name] = _field_for(name, info)
        if isinstance(game, RememberingGame):
            self.fields["betting_seconds"].help_text = _(
                "Counted from the first bet or, while bets stand, from the start of each round."
            )
        if isinstance(game, CashGame):
            self.fields["turn_seconds"].help_text = _(
                "Then the clock checks or folds, and the player sits out."
            )
        if table and "takings" in self.fields:
            self.fields["takings"].disabled = True
        self.order_fields(["name", "slug", *WORDING, *game.settings.model_fields])
        if not table:
            self.facts: dict[str, Fact] = {}  # a duplicate does not follow its original

    def clean_name(self) -> str:
        return printable(" ".join(self.cleaned_data["name"].split()), 60)

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"] or slugify(self.data.get("name", ""))[:50]
        if not slug:
            raise forms.ValidationError(_("Give the table an address."))
        if not self.table and Table.objects.filter(slug=slug).exists():
            raise forms.ValidationError(_("Another table has that address."))
        return slug

    def clean(self) -> None:
        if self.errors:
            return
        written = {
            name: format_amount(value) if isinstance(self.fields[name], AmountInput) else value
            for name in self.game.settings.model_fields
            if (value := self.cleaned_data[name]) is not None
        }
        try:
            self.settings: Settings = self.game.settings.read(written)
        except Refusal as refusal:
            refuse_by_labels(self, refusal)

    @property
    def allows_short_stacks(self) -> bool:
        """Whether one could buy in for less than the big blind: legal, but seldom meant."""
        terms = self.settings
        return isinstance(terms, CashSettings) and self.cleaned_data["big_blind"] > terms.min_buy_in

    @property
    def fingerprint(self) -> str:
        """Tells whether these are the settings that were previewed."""
        return hashlib.sha256(json.dumps(self.settings.written()).encode()).hexdigest()


def _field_for(name: str, info: FieldInfo) -> forms.Field:
    label, help_text = WORDING.get(name, (capfirst(name.replace("_", " ")), ""))
    options: dict[str, Any] = {"label": label, "help_text": help_text}
    options["required"] = info.is_required() or info.default is not None
    options["initial"] = None if info.is_required() else info.default
    kinds = [info.annotation, *get_args(info.annotation)]
    notes = [*info.metadata, *(note for kind in kinds for note in get_args(kind))]
    if name == "prizes":
        return PrizesField(**options)
    if get_origin(info.annotation) is Literal:
        return forms.ChoiceField(choices=[(each, _(str(each))) for each in kinds[1:]], **options)
    if WRITTEN_AS_AMOUNT in notes:
        return AmountInput(allow_zero=True, **options)
    if info.annotation is bool:
        options["required"] = False  # a box that is not ticked is an answer too
    plain: dict[Any, type[forms.Field]] = {
        bool: forms.BooleanField,
        float: forms.FloatField,
        int: forms.IntegerField,
    }
    return plain.get(info.annotation, forms.CharField)(**options)
