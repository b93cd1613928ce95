"""Tables as floor files and night files write them: the basics, and beside them the settings."""

from typing import Annotated

from django.urls import reverse
from pydantic import Field

from core.refusals import Refusal, gettext_noop
from core.schema import Schema
from games.catalog import GAMES
from games.engine.game import Json
from games.engine.records import game_named
from games.models import SLUG_PATTERN, NightFloor, Table
from games.tables import set_up_table

TableSlug = Annotated[str, Field(pattern=SLUG_PATTERN)]


class TableBasics(Schema):
    """What a table has whatever its game. Its other fields are the game's settings."""

    slug: TableSlug
    name: Annotated[str, Field(min_length=1, max_length=60, pattern=r"^\P{Cc}*$")]
    game: str
    open: bool = True


def written(table: Table) -> Json:
    basics = {"slug": table.slug, "name": table.name, "game": table.game, "open": table.is_open}
    return {**basics, **table.read_settings().written()}


def apply_table(given: Json, table: Table | None, night_id: int | None = None) -> bool:
    """Add a table, or change those fields of the `table` that has its slug. Say if it changed."""
    if table and table.night_id != night_id:
        raise address_taken(table.slug)
    present = written(table) if table else {}
    fields = present | given
    # A machine's starting takings apply only until it has been given them.
    if table and "takings" in present and not _is_planned(table):
        fields["takings"] = present["takings"]
    basics = TableBasics.read(fields)
    game = game_named(basics.game, GAMES)
    if present.get("game", game.name) != game.name:
        message = gettext_noop("It is a %(game)s table. Another game needs another slug.")
        raise Refusal("invalid_message", message, game=present["game"]).at("game")
    own = {name: value for name, value in fields.items() if name not in TableBasics.model_fields}
    return set_up_table(
        basics.slug,
        name=basics.name,
        game=game.name,
        settings=game.settings.read(own),
        is_open=basics.open,
        night_id=night_id,
    )


def address_taken(slug: str) -> Refusal:
    message = gettext_noop("The address %(address)s is taken by another table.")
    return Refusal("address_taken", message, address=reverse("table", args=[slug])).at("slug")


def _is_planned(table: Table) -> bool:
    return table.night is not None and table.night.stage == NightFloor.Stage.PLANNED
