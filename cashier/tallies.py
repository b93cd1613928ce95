"""Running totals, kept in the transaction of what they count, so that reports read few rows."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from django.db import connection
from django.db.models import Model

TallyT = TypeVar("TallyT", bound=Model)


def add_up(
    model: type[TallyT], rows: Iterable[TallyT], *, by: Sequence[str], sums: Sequence[str]
) -> None:
    """Add each row's `sums` to the stored row with the same `by`, or store it if it is the first.

    Plain SQL, because the ORM's upsert can replace a value but not add to it.
    """
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    values = [
        [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
        for row in rows
    ]
    if not values:
        return
    quote = connection.ops.quote_name
    table, columns = quote(model._meta.db_table), [quote(field.attname) for field in fields]
    additions = (f"{name} = {table}.{name} + excluded.{name}" for name in map(quote, sums))
    blanks = ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({blanks}) "
            f"ON CONFLICT ({', '.join(map(quote, by))}) DO UPDATE SET {', '.join(additions)}",
            values,
        )
