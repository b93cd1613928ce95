from django import template

from core.translation import in_words
from games.holdem.naming import name_of
from games.holdem.shapes import HoldingView

register = template.Library()


@register.filter
def hand_name(holding: HoldingView) -> str:
    return in_words(name_of(holding))
