from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import gettext as _

from casino.config.browsers import FLOOR
from core.template_loader import unchanging

register = template.Library()


@register.simple_tag
@unchanging
def old_browser_notice() -> str:
    """Goes in a page's head, before its modules."""
    oldest = {"ios": FLOOR["safari_ios"], "chrome": FLOOR["chrome"]}
    notice = _(
        "This browser is too old for the casino, and its pages may not work. Update it, or use "
        "another device: you need at least iOS %(ios)s or Chrome %(chrome)s."
    )
    return format_html(
        '<meta name="old-browser" content="{notice}">'
        '<script defer id="old-browser" src="{src}" data-ios="{ios}" data-chrome="{chrome}">'
        "</script>",
        src=static("casino/js/old-browser.js"),
        notice=notice % oldest,
        **oldest,
    )
