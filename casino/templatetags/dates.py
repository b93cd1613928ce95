"""Dates in words that are also said in the terminal."""

import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.filter
def whole_dates(words: str) -> SafeString:
    """Marks each, so that a style sheet can keep a line from breaking at its hyphens."""
    return mark_safe(re.sub(r"\b\d{4}-\d\d-\d\d\b", r"<time>\g<0></time>", escape(words)))
