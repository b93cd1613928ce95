"""A refusal names a setting as a floor file does. A form must call it by its label."""

import re
from collections.abc import Mapping

from django import forms

from core.refusals import Refusal
from core.translation import in_words

# Bare, only what cannot be an ordinary word.
_SETTING = re.compile(r"“(\w+)”|\b([a-z]+_[a-z_]+)")


def refuse_by_labels(form: forms.BaseForm, refusal: Refusal) -> None:
    labels = {name: field.label for name, field in form.fields.items()}
    form.add_error(None, in_labels(refusal, labels))


def in_labels(refusal: Refusal, labels: Mapping[str, object]) -> str:
    def label_of(named: re.Match[str]) -> str:
        name = named[1] or named[2]
        return f"“{labels[name]}”" if name in labels else named[0]

    return _SETTING.sub(label_of, in_words(refusal))
