"""A night's tables, written as in a floor file but under their short slugs."""

import tomllib
from importlib import resources

from django.db.models import QuerySet

from core.refusals import Refusal, gettext_noop, quoted
from core.schema import Schema
from games.engine.game import Json
from games.models import Table
from games.written_tables import TableSlug, address_taken, apply_table, written
from nights.models import Night, Overflow

LONGEST_SLUG = 50
MOST_ALIKE = 99  # tables of one overflow, whose number takes up to three characters of the slug


class NightTable(Schema):
    """What a night adds to a table's fields, or reads in its own way."""

    slug: TableSlug
    overflow: bool | None = None


def party_floor() -> list[Json]:
    """For a night that names no tables."""
    text = resources.files("nights.planning").joinpath("party_floor.toml").read_text("utf-8")
    tables: list[Json] = tomllib.loads(text)["tables"]
    return tables


def own_tables(night: Night) -> QuerySet[Table]:
    """Without those that an overflow has opened."""
    spares = Overflow.objects.filter(original__isnull=False).values("table")
    return night.tables.exclude(pk__in=spares)


def written_tables(night: Night) -> list[Json]:
    overflowing = set(Overflow.objects.filter(table__night=night).values_list("table", flat=True))
    return [
        written(table)
        | {"slug": table.slug.removeprefix(f"{night.slug}-")}
        | ({"overflow": True} if table.pk in overflowing else {})
        for table in own_tables(night)
    ]


def apply_night_table(night: Night, given: Json) -> bool:
    """Add or update one, and say whether that changed anything. Lock the door and tables first."""
    own = NightTable.read(given)
    slug = f"{night.slug}-{own.slug}"
    if Overflow.objects.filter(table__slug=slug, original__isnull=False).exists():
        raise address_taken(slug)
    if len(slug) > (most := LONGEST_SLUG - (len(f"-{MOST_ALIKE}") if own.overflow else 0)):
        message = gettext_noop(
            "The address %(slug)s is too long: the two slugs may have %(most)s characters together."
        )
        raise Refusal("invalid_message", message, slug=quoted(slug), most=most - 1).at("slug")
    fields = {name: value for name, value in given.items() if name != "overflow"} | {"slug": slug}
    changed = apply_table(fields, Table.objects.filter(slug=slug).first(), night.pk)
    table = Table.objects.get(slug=slug)
    return (own.overflow is not None and _set_overflow(table, own.overflow)) or changed


def _set_overflow(table: Table, overflows: bool) -> bool:
    if overflows:
        return Overflow.objects.get_or_create(table=table)[1]
    return bool(Overflow.objects.filter(table=table, original=None).delete()[0])
