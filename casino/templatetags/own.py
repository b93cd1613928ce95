from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from casino.views.own import PARTS
from core.translation import moment_in_words
from games.at_stake import AtStake
from games.balance import Credit

register = template.Library()
register.filter("moment", moment_in_words)


@register.simple_tag(takes_context=True)
def own(context: template.Context, name: str) -> str:
    """A part of the page that is about its player, and is kept current. See `casino.views.own`."""
    assert context.template
    html = context.template.engine.get_template(PARTS[name]).render(context)
    return format_html('<div data-own="{}">{}</div>', name, mark_safe(html.strip()))


@register.filter
def total(held: list[Credit] | list[AtStake]) -> int:
    return sum(each.amount for each in held)


@register.filter
def has_bets(held: list[AtStake]) -> bool:
    """Against the house, whose winnings go straight to the player's chips."""
    return not all(each.table.is_cash for each in held)
