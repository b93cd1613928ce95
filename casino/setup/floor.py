"""Floor files: the house's settings and its tables, in TOML."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Any

import tomli_w
from django.db import transaction
from pydantic import Field

from accounts.models import DoorPolicy
from cashier.bank import set_starting_capital, starting_capital
from cashier.ledger import open_ledger
from casino.setup.house import House
from core.refusals import Refusal, gettext_noop, quoted
from core.schema import Schema, Settings
from games.catalog import GAMES
from games.engine.records import game_named
from games.models import SLUG_PATTERN, Table
from games.tables import lock_tables, set_up_table

DEEPEST = 20  # a prize's fruits are 6 deep
LONGEST_NUMBER_BITS = 1000


class Floor(Settings):
    house: dict[str, Any] = {}
    tables: Annotated[list[dict[str, Any]], Field(max_length=1000)] = []


class TableBasics(Schema):
    """What a table has whatever its game. Its other fields are the game's settings."""

    slug: Annotated[str, Field(pattern=SLUG_PATTERN)]
    name: Annotated[str, Field(min_length=1, max_length=60, pattern=r"^\P{Cc}*$")]
    game: str
    open: bool = True


@dataclass
class Changes:
    house: bool = False
    tables: list[str] = field(default_factory=list)
    left_alone: list[Refusal] = field(default_factory=list)


def read_floor(text: str) -> Floor:
    try:
        fields = tomllib.loads(text, parse_float=Decimal)
    except ArithmeticError:  # an exponent that no `Decimal` can hold
        raise _too_many_digits() from None
    except (ValueError, RecursionError) as error:
        message = (
            gettext_noop('This is not valid TOML: %(cause)s. Use straight quotes ("), not curly.')
            if set(text) & set("“”")
            else gettext_noop("This is not valid TOML: %(cause)s.")
        )
        raise Refusal("invalid_message", message, cause=str(error)) from None
    _check_bounds(fields)
    return Floor.read(fields)


def _check_bounds(value: object, depth: int = 0) -> None:
    """Dotted keys and hexadecimal let through what Python cannot even put in a message."""
    if isinstance(value, int) and value.bit_length() > LONGEST_NUMBER_BITS:
        raise _too_many_digits()
    if depth > DEEPEST:
        message = gettext_noop("The file may be nested at most %(most)s deep.")
        raise Refusal("invalid_message", message, most=DEEPEST)
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            _check_bounds(part, depth + 1)


def _too_many_digits() -> Refusal:
    return Refusal("invalid_message", gettext_noop("A number in the file has far too many digits."))


@transaction.atomic
def apply_floor(floor: Floor) -> Changes:
    """All or nothing. Applying the same floor again changes nothing."""
    DoorPolicy.locked()
    lock_tables()
    with _at("[house]"):
        house = House.read(floor.house)
        changes = Changes(house=house.save_policies())
    present = {table.slug: _written(table) for table in Table.objects.all()}
    seen = set()
    for position, given in enumerate(floor.tables, 1):
        slug = str(given.get("slug", ""))
        with _at(f"[[tables]] {quoted(slug) if slug else position}"):
            if slug in seen:
                raise Refusal("invalid_message", gettext_noop("This slug is in the file twice."))
            seen.add(slug)
            if _apply_table(given, present.get(slug, {})):
                changes.tables.append(slug)
    if house.bank_capital not in {None, starting_capital()}:
        _apply_capital(house.bank_capital or 0, changes)
    return changes


def export_floor() -> str:
    tables = [_written(table) for table in Table.objects.all()]
    return tomli_w.dumps({"house": House.current().written(), "tables": tables})


def _apply_table(given: dict[str, Any], present: dict[str, Any]) -> bool:
    # A machine's starting takings apply only when it is created.
    fields = present | given | {name: present[name] for name in present.keys() & {"takings"}}
    basics = TableBasics.read(fields)
    game = game_named(basics.game, GAMES)
    if present.get("game", game.name) != game.name:
        message = gettext_noop("It is a %(game)s table. Another game needs another slug.")
        raise Refusal("invalid_message", message, game=present["game"])
    own = {name: value for name, value in fields.items() if name not in TableBasics.model_fields}
    settings = game.settings.read(own)
    return set_up_table(
        basics.slug, name=basics.name, game=game.name, settings=settings, is_open=basics.open
    )


def _apply_capital(capital: int, changes: Changes) -> None:
    try:
        with open_ledger() as ledger:
            set_starting_capital(ledger, capital)
        changes.house = True
    except Refusal as refusal:  # last week's floor file should still import
        changes.left_alone.append(refusal)


def _written(table: Table) -> dict[str, Any]:
    basics = {"slug": table.slug, "name": table.name, "game": table.game, "open": table.is_open}
    return {**basics, **table.read_settings().written()}


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as cause:
        raise Refusal(cause.code, "%(place)s: %(cause)s", place=place, cause=cause) from None
