"""The way from a table back to the lobby, or on to another like it."""

from django import template
from django.urls import reverse

from casino.lobby import room_of
from games.models import Table
from nights.models import Overflow

register = template.Library()


@register.simple_tag
def room_url(table: Table) -> str:
    room = room_of(table)
    return (
        reverse("lobby", query={"room": room}, fragment="tables") if room > 1 else reverse("lobby")
    )


@register.filter
def overflows(table: Table) -> bool:
    return table.night_id is not None and Overflow.objects.filter(table=table).exists()
