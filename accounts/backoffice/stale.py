"""Forms that were left open while someone else changed the same thing.

A form carries what it showed in a hidden field. When it comes back, that is compared with what is
stored now, which the view has read under its lock. Without the field, nothing is compared.
"""

import json
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.utils.formats import date_format
from django.utils.translation import gettext

SEEN = "seen"
NOTHING = "–"
_LONG_LIST = 4


@dataclass(frozen=True)
class Fact:
    """Something stored that a form shows, or relies on."""

    label: str
    value: str  # the same in every language
    words: list[str]

    @classmethod
    def of(cls, label: object, value: object, words: object = None) -> "Fact":
        return cls(str(label), str(value), [str(words or value or NOTHING)])


@dataclass(frozen=True)
class Change:
    label: str
    before: str
    now: str

    @classmethod
    def between(cls, before: list[str], now: Fact) -> "Change":
        """Of a long list, such as a machine's prizes, only the part that differs."""
        both, sides = set(before) & set(now.words), [before, now.words]
        if len(both) > _LONG_LIST:
            sides = [[*(each for each in side if each not in both), "…"] for side in sides]
        return cls(now.label, *("; ".join(side) or NOTHING for side in sides))


class _SeenNow(forms.BoundField):
    """A form that is shown again tells what changed, so from then on that has been seen."""

    form: "StaleCheckForm"

    def value(self) -> str:
        seen = {name: [fact.value, fact.words] for name, fact in self.form.facts.items()}
        return signing.dumps(seen, salt=__name__, compress=True)


class _SeenField(forms.CharField):
    widget = forms.HiddenInput
    bound_field_class = _SeenNow

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class StaleCheckForm(forms.BaseForm):
    """Is refused once if any of its `facts` has changed since it was shown."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields[SEEN] = _SeenField(required=False)

    @cached_property
    def facts(self) -> dict[str, Fact]:
        return {}

    @cached_property
    def meanwhile(self) -> dict[str, Change]:
        """What others have changed since the form was shown."""
        seen = self._seen or {}
        return {
            name: Change.between(seen[name][1], fact)
            for name, fact in self.facts.items()
            if name in seen and seen[name][0] != fact.value
        }

    def full_clean(self) -> None:
        super().full_clean()
        if self._seen is None:
            self.add_error(None, gettext("This page was damaged. Check it, and send it again."))
        elif self.meanwhile:
            self.refuse_clashes()

    def refuse_clashes(self) -> None:
        self.add_error(None, gettext("Nothing was done. If you still want it, send it again."))

    @cached_property
    def _seen(self) -> dict[str, tuple[str, list[str]]] | None:
        if not (sent := self.data.get(SEEN)):
            return {}
        try:
            return dict(signing.loads(sent, salt=__name__))
        except signing.BadSignature:
            return None


class _Merged(forms.BoundField):
    form: "MergingForm"

    @property
    def data(self) -> Any:
        if self.name in self.form.kept:
            return self.field.prepare_value(self.initial)
        return super().data


class MergingForm(StaleCheckForm):
    """Edits what is stored, which is its `initial`, and keeps others' changes to other fields.

    A field that was left as it was shown takes the stored value before anything is validated.
    """

    bound_field_class = _Merged

    @cached_property
    def facts(self) -> dict[str, Fact]:
        return {
            name: self.fact_about(name)
            for name, field in self.fields.items()
            if name not in {"why", SEEN} and not (field.disabled or field.widget.is_hidden)
        }

    def fact_about(self, name: str) -> Fact:
        field = self.fields[name]
        shown = field.prepare_value(self.get_initial_for_field(field, name))
        return Fact(str(field.label), _comparable(field, shown), _in_words(field, shown))

    def typed_in(self, name: str) -> str | None:
        """As a fact's value, or None if it says to leave what is stored."""
        field = self.fields[name]
        return _comparable(field, field.widget.value_from_datadict(self.data, self.files, name))

    @cached_property
    def kept(self) -> list[str]:
        """The fields that only others have changed."""
        seen = self._seen or {}
        return [name for name in self.meanwhile if self.typed_in(name) in {seen[name][0], None}]

    def refuse_clashes(self) -> None:
        clash = gettext(
            "Someone else has changed this, so nothing was saved. "
            "Save again to replace their change with yours."
        )
        for name in self.meanwhile:
            if name not in self.kept and self.typed_in(name) != self.facts[name].value:
                self.add_error(name, clash)


def _comparable(field: forms.Field, shown: Any) -> str:
    """The same for `5,00` and `5`, and for a choice of several in any order."""
    try:
        value = field.to_python(shown)
    except ValidationError:
        value = ["invalid", shown]
    if isinstance(value, Decimal) and value.is_finite():
        value = float(value)
    elif isinstance(field, forms.ModelMultipleChoiceField):
        value = sorted(map(str, value or ()))
    return json.dumps(value, default=str, sort_keys=True)


def _in_words(field: forms.Field, shown: Any) -> list[str]:
    if own_words := getattr(field, "in_words", None):
        return list(own_words(shown))
    if isinstance(field, forms.BooleanField):
        return [gettext("yes") if shown else gettext("no")]
    if isinstance(field, forms.ChoiceField):
        chosen = set(map(str, shown if isinstance(shown, list) else [shown]))
        choices: Any = field.choices
        return [str(label) for value, label in choices if str(value) in chosen]
    if isinstance(shown, date):
        return [date_format(shown)]
    return [] if shown is None or shown == "" else [str(shown)]
