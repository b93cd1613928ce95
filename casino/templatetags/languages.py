from django import template
from django.conf import settings

from casino.views import script_texts
from core.secret_addresses import is_secret
from core.template_loader import unchanging

register = template.Library()
register.simple_tag(unchanging(script_texts.address), name="catalogue_url")
register.filter(is_secret)


@register.simple_tag
def spoken_languages() -> list[tuple[str, str]]:
    """Django's own tag would translate the names, hiding each from those who look for it."""
    return list(settings.LANGUAGES)
