from django import template

from nights.models import Night

register = template.Library()


@register.simple_tag
def are_tickets_taken() -> bool:
    """A night is planned or on."""
    return Night.objects.exclude(stage=Night.Stage.OVER).exists()
