"""Amounts for people, from hundredths or from the "12.50" of a record or a game's view."""

from decimal import Decimal
from functools import lru_cache

from django import template
from django.utils.formats import number_format
from django.utils.translation import get_language

from core.money import as_decimal, format_amount

MILLION = 1_000_000

register = template.Library()
register.filter("plain", format_amount)


@register.filter
def amount(value: int | str) -> str:
    return _in_words_of(get_language(), value)


@lru_cache(maxsize=4096)  # a page of standings has hundreds, and most were on the last one
def _in_words_of(language: str, value: int | str) -> str:
    return number_format(_exact(value), force_grouping=True).replace("-", "−")


@register.filter
def signed(value: int | str) -> str:
    return f"+{amount(value)}" if _exact(value) > 0 else amount(value)


@register.filter
def brief(euros: int) -> str:
    """A round number for a chart's narrow margin: 2,500,000 is 2.5 M."""
    if abs(euros) < MILLION or euros % (MILLION // 10):
        return number_format(euros, force_grouping=True)
    return f"{number_format(Decimal(euros) / MILLION)}\N{NO-BREAK SPACE}M"


@register.filter
def tone(value: int | str) -> str:
    """The CSS class for a gain or a loss."""
    return {1: "gain", 0: "", -1: "loss"}[int(_exact(value).compare(0))]


def _exact(value: int | str) -> Decimal:
    return as_decimal(value) if isinstance(value, int) else Decimal(value)
