"""The ways from a table to the lobby and to another like it, and a friend's way to it."""

from django import template
from django.urls import reverse

from casino.lobby import room_of
from games.models import Table
from nights.network.addresses import PhoneLink, phone_link
from nights.overflow import originals_at

register = template.Library()


@register.simple_tag
def room_url(table: Table) -> str:
    room = room_of(table)
    return (
        reverse("lobby", query={"room": room}, fragment="tables") if room > 1 else reverse("lobby")
    )


@register.filter
def overflows(table: Table) -> bool:
    return table.night_id is not None and table.pk in originals_at(table.night_id)


@register.simple_tag(takes_context=True)
def link_for_a_friend(context: template.Context, table: Table) -> PhoneLink:
    """It lets nobody in: a night's table still asks for a guest of that night."""
    return phone_link(context["request"], table.get_absolute_url())
