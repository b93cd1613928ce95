from django import template
from django.utils.html import format_html

from cashier.forms import fresh_key
from casino.once import FIELD

register = template.Library()


@register.simple_tag
def once() -> str:
    """Goes beside `csrf_token`. See `casino.once`."""
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, fresh_key())
