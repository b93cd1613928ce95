from collections.abc import Mapping
from decimal import Decimal

from django import template

from core.refusals import Phrase
from core.translation import in_words

register = template.Library()


@register.filter
def named_in(spot: str, names: Mapping[str, Phrase]) -> str:
    """A spot in the reader's words, from the `names` that its game describes."""
    return in_words(names[spot])


@register.filter
def fate(net: str) -> str:
    """What became of a bet that was decided.

    >>> [fate(net) for net in ("0.09", "-5.00", "0.00")]
    ['won', 'lost', 'returned']
    """
    gain = Decimal(net)
    return "won" if gain > 0 else "lost" if gain < 0 else "returned"
