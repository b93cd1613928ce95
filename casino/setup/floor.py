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
from core.schema import Settings
from games.models import Table
from games.tables import lock_tables
from games.written_tables import apply_table, written

DEEPEST = 20  # a prize's fruits are 6 deep
LONGEST_NUMBER_BITS = 1000


class Floor(Settings):
    house: dict[str, Any] = {}
    tables: Annotated[list[dict[str, Any]], Field(max_length=1000)] = []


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
    present = Table.objects.in_bulk(field_name="slug")
    seen = set()
    for position, given in enumerate(floor.tables, 1):
        slug = str(given.get("slug", ""))
        with _at(f"[[tables]] {quoted(slug) if slug else position}"):
            if slug in seen:
                raise Refusal("invalid_message", gettext_noop("This slug is in the file twice."))
            seen.add(slug)
            if apply_table(given, present.get(slug)):
                changes.tables.append(slug)
    if house.bank_capital not in {None, starting_capital()}:
        _apply_capital(house.bank_capital or 0, changes)
    return changes


def export_floor() -> str:
    tables = [written(table) for table in Table.objects.of_the_house()]
    return tomli_w.dumps({"house": House.current().written(), "tables": tables})


def _apply_capital(capital: int, changes: Changes) -> None:
    try:
        with open_ledger() as ledger:
            set_starting_capital(ledger, capital)
        changes.house = True
    except Refusal as refusal:  # last week's floor file should still import
        changes.left_alone.append(refusal)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as cause:
        raise Refusal(cause.code, "%(place)s: %(cause)s", place=place, cause=cause) from None
