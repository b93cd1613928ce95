"""A refusal names a setting as a floor file does. A form must call it by its label."""

import re

from django import forms

from core.refusals import Refusal
from core.translation import in_words

# Bare, only what cannot be an ordinary word.
_SETTING = re.compile(r"“(\w+)”|\b([a-z]+_[a-z_]+)")


def refuse_by_labels(form: forms.BaseForm, refusal: Refusal) -> None:
    def label_of(named: re.Match[str]) -> str:
        field = form.fields.get(named[1] or named[2])
        return f"“{field.label}”" if field else named[0]

    form.add_error(None, _SETTING.sub(label_of, in_words(refusal)))
