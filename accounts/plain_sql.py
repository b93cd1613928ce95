"""The SQL of the hot path, for SQLite and PostgreSQL alike.

The ORM takes several times longer to build a statement than the database takes to run it. So a
query that every batch makes is compiled once, and rows are written without being compiled at all.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property, partial
from operator import attrgetter
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, InterfaceError, OperationalError, connection, connections
from django.db.models import DateField, Field, JSONField, Model, QuerySet
from django.db.models.expressions import RawSQL

ModelT = TypeVar("ModelT", bound=Model)

AWAY = (OperationalError, InterfaceError)  # the database is down, locked or full
ROWS_AT_ONCE = 1000  # SQLite takes 32,766 values in a statement


@dataclass(frozen=True)
class _Blank:
    name: str


def blank(name: str) -> Any:
    """Stands in a `Prepared` query for a value, or after `__in` for a collection of them."""
    return RawSQL("%s", [_Blank(name)])


class Prepared(Generic[ModelT]):
    """A query that is written with the ORM, and compiled on its first use."""

    def __init__(self, write: Callable[[], QuerySet[ModelT, Any]]) -> None:
        self._write = write

    def rows(self, **values: Any) -> list[Any]:
        """For a query that ends in `values_list`."""
        compiler, sql, blanks, converters = self._compiled
        database, marks = connections[DEFAULT_DB_ALIAS], []
        parameters: list[Any] = []
        for each in blanks:
            value = values[each.name] if isinstance(each, _Blank) else each
            if isinstance(value, datetime):
                value = database.ops.adapt_datetimefield_value(value)
            several = isinstance(value, Collection) and not isinstance(value, str)
            if several and not value:
                return []
            marks.append(",".join(["%s"] * len(value)) if several else "%s")
            parameters += value if several else [value]
        with database.cursor() as cursor:
            cursor.execute(sql % tuple(marks), parameters)
            rows: list[Any] = cursor.fetchall()
        return list(compiler.apply_converters(rows, converters)) if converters else rows

    def first(self, **values: Any) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(**values)), None)

    def objects(self, **values: Any) -> list[ModelT]:
        """For a query of whole rows of one model."""
        model = self._compiled[0].query.model
        return [model.from_db(DEFAULT_DB_ALIAS, None, row) for row in self.rows(**values)]

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any], Any]:
        compiler: Any = self._write().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, blanks = compiler.as_sql()
        return compiler, sql, blanks, compiler.get_converters([each[0] for each in compiler.select])


def store(
    rows: Iterable[Model],
    *,
    key: Sequence[str] = (),
    replacing: Sequence[str] = (),
    adding: Sequence[str] = (),
) -> None:
    """Insert rows of one model. They do not learn the ids that the database gives them.

    Where a stored row has the same `key`, its fields in `replacing` are replaced instead, and
    those in `adding` are added to.
    """
    if not (rows := list(rows)):
        return
    fields, start, marks, end = _statement(type(rows[0]), (*key,), (*replacing,), (*adding,))
    database = connections[DEFAULT_DB_ALIAS]
    columns = [_column(field, rows, database) for field in fields]
    values = [value for row in zip(*columns, strict=True) for value in row]
    with database.cursor() as cursor:
        for first in range(0, len(values), step := ROWS_AT_ONCE * len(fields)):
            some = values[first : first + step]
            cursor.execute(start + ",".join([marks] * (len(some) // len(fields))) + end, some)


def _column(field: "Field[Any, Any]", rows: list[Model], database: Any) -> Iterable[Any]:
    values = map(attrgetter(field.attname), rows)
    if not isinstance(field, DateField | JSONField):
        return values
    adapt = partial(field.get_db_prep_save, connection=database)
    # A batch's rows share their moment and their day.
    return map(cache(adapt) if isinstance(field, DateField) and len(rows) > 1 else adapt, values)


@cache
def _statement(
    model: type[Model], key: tuple[str, ...], replacing: tuple[str, ...], adding: tuple[str, ...]
) -> tuple[list["Field[Any, Any]"], str, str, str]:
    meta, quote = model._meta, connection.ops.quote_name
    fields = [each for each in meta.concrete_fields if each != meta.auto_field or each.name in key]
    column = {each.name: quote(str(each.column)) for each in fields}
    table = quote(meta.db_table)
    changes = [f"{column[name]} = excluded.{column[name]}" for name in replacing] + [
        f"{column[name]} = {table}.{column[name]} + excluded.{column[name]}" for name in adding
    ]
    keys = ", ".join(column[name] for name in key)
    return (
        fields,
        f"INSERT INTO {table} ({', '.join(column.values())}) VALUES ",
        f"({','.join(['%s'] * len(fields))})",
        f" ON CONFLICT ({keys}) DO UPDATE SET {', '.join(changes)}" if key else "",
    )
