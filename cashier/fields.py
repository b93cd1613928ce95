"""Amounts in models and forms."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import capfirst

from core.money import format_amount, parse_typed_amount
from core.refusals import Refusal
from core.translation import in_words


class AmountInput(forms.Field):
    """Takes `12,50` or `12.50`, and gives hundredths."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, *, allow_zero: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.allow_zero = allow_zero

    def prepare_value(self, value: Any) -> Any:
        return format_amount(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        if not (text := str(value or "").strip()):
            return None
        try:
            return parse_typed_amount(text, allow_zero=self.allow_zero)
        except Refusal as refusal:
            raise ValidationError(in_words(refusal), refusal.code) from None


class Hundredths(models.BigIntegerField[int, int]):
    """An exact number with two decimals. On SQLite a `DecimalField` is floating point."""

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field:
        label = capfirst(self.verbose_name)
        return AmountInput(label=label, help_text=self.help_text, allow_zero=self.has_default())


class OptionalHundredths(models.BigIntegerField[int | None, int | None]):
    """The same, for a column that may be null."""

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field:
        label = capfirst(self.verbose_name)
        return AmountInput(label=label, help_text=self.help_text, required=False)
