"""Opens a new casino for each of a thousand tests, at the cost of a few inserts."""

from django.apps import apps
from django.utils import timezone

from casino.setup.opening import open_new_casino

_written = {}


def open_or_copy_new_casino():
    """The first at each moment and time zone is really opened. The others get the same rows."""
    moment = timezone.now(), timezone.get_current_timezone_name()
    if moment in _written:
        for model, rows in _written[moment].items():
            model._base_manager.bulk_create(model(**row) for row in rows)
        return
    before = contents()
    open_new_casino()
    _written[moment] = {
        model: added
        for model, rows in contents().items()
        if (added := [row for row in rows if row not in before[model]])
    }


def contents():
    models = apps.get_models(include_auto_created=True)
    return {
        model: list(model._base_manager.order_by("pk").values())
        for model in models
        if not model._meta.proxy
    }
