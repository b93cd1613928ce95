"""What a page needs in its head to bear a slow or broken network."""

from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import json_script

register = template.Library()

SHARED_BY_TABLES = ("games/css/*.css", "games/js/*.js")


@register.inclusion_tag("casino/_network_notices.html", takes_context=True)
def network_notices(context: template.Context) -> dict[str, bool]:
    """Goes before a page's style sheets and scripts."""
    request = context.get("request")
    # A reload would send a form again, or lose a message that is shown only once.
    return {"may_reload": bool(request and request.method == "GET" and not context.get("messages"))}


@register.simple_tag
@cache
def table_files() -> str:
    """For `fetch-ahead.js`."""
    root = settings.PAGES_DIR / "static"
    paths = [path for pattern in SHARED_BY_TABLES for path in sorted(root.glob(pattern))]
    return json_script([static(path.relative_to(root).as_posix()) for path in paths], "table-files")
