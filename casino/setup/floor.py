"""Floor files: the house's settings and its tables, in TOML."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any

import tomli_w
from django.db import transaction
from pydantic import Field

from accounts.models import DoorPolicy
from cashier.bank import set_starting_capital, starting_capital
from cashier.ledger import open_ledger
from casino.setup.house import House
from casino.setup.toml_reading import read_toml
from core.refusals import Refusal, gettext_noop, quoted
from core.schema import Settings
from games.models import Table
from games.tables import lock_tables
from games.written_tables import apply_table, written


class Floor(Settings):
    house: dict[str, Any] = {}
    tables: Annotated[list[dict[str, Any]], Field(max_length=1000)] = []


@dataclass
class Changes:
    house: bool = False
    tables: list[str] = field(default_factory=list)
    left_alone: list[Refusal] = field(default_factory=list)


def read_floor(text: str) -> Floor:
    return Floor.read(read_toml(text))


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
