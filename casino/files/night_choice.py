"""Which night, and which days, a command or an address means."""

from casino.files.kinds import Export, Import
from casino.report.period import Period, open_ended_period
from core.refusals import Refusal, gettext_noop, quoted
from nights.models import Night

MOST_SUGGESTED = 5


def night_named(slug: str) -> Night:
    if slug.isprintable() and (night := Night.objects.filter(slug=slug).first()):
        return night
    message = gettext_noop("There is no night %(slug)s. The latest are: %(slugs)s.")
    raise Refusal("no_night", message, slug=quoted(slug), slugs=_latest_slugs())


def night_arguments(kind: Import | Export, slug: str | None) -> dict[str, Night]:
    """What the kind's functions take for the `--night` that was given, or was not."""
    if may_have_a_night(kind):
        return {} if slug is None else {"night": night_named(slug)}
    if not kind.of_a_night:
        if slug is not None:
            message = gettext_noop("This kind of file takes no --night. Leave it out.")
            raise Refusal("invalid_message", message)
        return {}
    if slug is None:
        message = gettext_noop("Say which night with --night SLUG. The latest are: %(slugs)s.")
        raise Refusal("no_night", message, slugs=_latest_slugs())
    return {"night": night_named(slug)}


def period_arguments(kind: Export, first: str | None, last: str | None) -> dict[str, Period]:
    """The same for `--from` and `--to`."""
    if not (first or last):
        return {}
    if not kind.narrows:
        message = gettext_noop("This kind of file takes no dates. Leave them out.")
        raise Refusal("invalid_message", message)
    return {"period": open_ended_period(first, last)}


def may_have_a_night(kind: Import | Export) -> bool:
    return isinstance(kind, Export) and kind.narrows


def _latest_slugs() -> list[str]:
    if slugs := list(Night.objects.values_list("slug", flat=True)[:MOST_SUGGESTED]):
        return slugs
    message = gettext_noop(
        "There is no night yet. Plan one in the back office, or import a night file."
    )
    raise Refusal("no_night", message)
