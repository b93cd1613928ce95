from collections.abc import Mapping

from django import template

from core.refusals import Phrase
from core.translation import in_words

register = template.Library()


@register.filter
def named_in(spot: str, names: Mapping[str, Phrase]) -> str:
    """A spot in the reader's words, from the `names` that its game describes."""
    return in_words(names[spot])
