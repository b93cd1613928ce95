"""The SQL of the hot path, for SQLite and PostgreSQL alike.

The ORM takes several times longer to build a statement than the database takes to run it. So a
query that every batch makes is compiled once, and rows are written without being compiled at all.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import cache
from inspect import signature
from itertools import chain
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, InterfaceError, OperationalError, connection, connections
from django.db.models import DateField, DateTimeField, Field, JSONField, Model, QuerySet
from django.db.models.expressions import RawSQL

from core.drafts import builder
from core.json_text import as_json

ModelT = TypeVar("ModelT", bound=Model)

DATABASE_DOWN = (OperationalError, InterfaceError)  # the database is down, locked or full
ROWS_AT_ONCE = 1000  # SQLite takes 32,766 values in a statement
# SQLite keeps the statements that it has compiled, if they come in few sizes. So a list is filled
# up to a multiple of this, and rows are written so many at a time.
_PIECE = 32
_USUAL_VALUES = (str, int)  # quicker to rule out than a `Collection` is to recognise


@dataclass(frozen=True)
class _Placeholder:
    name: str
    later_by: timedelta | None = None


class _Open(RawSQL):
    """A value that is given when the query is run."""

    def __add__(self, later_by: Any) -> Any:
        return _Open("%s", [replace(self.params[0], later_by=later_by)])


def placeholder(name: str) -> Any:
    """Stands in a `Prepared` query for a value, or after `__in` for a collection of them."""
    return _Open("%s", [_Placeholder(name)])


class _Compiled(NamedTuple):
    compiler: Any
    sql: str
    parameters: Sequence[Any]
    converters: Any
    build: Callable[[Sequence[Any]], Any] | None  # makes a row's objects


class Prepared(Generic[ModelT]):
    """A query that is written with the ORM, and compiled on its first use.

    Each argument of `write` is given a `placeholder`, or None if that is its value.
    """

    def __init__(self, write: Callable[..., QuerySet[ModelT, Any]]) -> None:
        self._write, self._names = write, list(signature(write).parameters)
        self._compiled: dict[tuple[str, ...], _Compiled] = {}  # by the arguments that are None

    def rows(self, **values: Any) -> list[Any]:
        """For a query that ends in `values_list`."""
        return self._read(self._compiled_for(values), values)

    def objects(self, **values: Any) -> list[ModelT]:
        """For a query of one model, and of those in its `select_related`."""
        compiled = self._compiled_for(values)
        assert compiled.build
        return list(map(compiled.build, self._read(compiled, values)))

    def first(self, **values: Any) -> ModelT | None:
        return next(iter(self.objects(**values)), None)

    def _read(self, compiled: _Compiled, values: dict[str, Any]) -> list[Any]:
        database, marks = connections[DEFAULT_DB_ALIAS], []
        parameters: list[Any] = []
        for each in compiled.parameters:
            value = each
            if isinstance(each, _Placeholder):
                value = values[each.name] + each.later_by if each.later_by else values[each.name]
            if isinstance(value, datetime):
                value = database.ops.adapt_datetimefield_value(value)
            elif isinstance(value, date):
                value = database.ops.adapt_datefield_value(value)
            elif isinstance(value, UUID) and not database.features.has_native_uuid_field:
                value = value.hex
            if isinstance(value, _USUAL_VALUES) or not isinstance(value, Collection):
                marks.append("%s")
                parameters.append(value)
            elif value:
                parameters += value
                filling = -len(value) % _PIECE if len(value) > _PIECE else 0
                parameters += parameters[-1:] * filling
                marks.append(",".join(["%s"] * (len(value) + filling)))
            else:
                return []
        rows = _run(database, compiled.sql % tuple(marks), parameters)
        if rows and compiled.converters:
            return list(map(tuple, compiled.compiler.apply_converters(rows, compiled.converters)))
        return rows

    def _compiled_for(self, values: dict[str, Any]) -> _Compiled:
        absent = tuple([name for name in self._names if values[name] is None])
        if absent not in self._compiled:
            given = (None if name in absent else placeholder(name) for name in self._names)
            query = self._write(*given).query
            compiler: Any = query.get_compiler(DEFAULT_DB_ALIAS)
            sql, parameters = compiler.as_sql()
            converters = compiler.get_converters([each[0] for each in compiler.select])
            build = builder(compiler.klass_info, compiler.select) if query.default_cols else None
            self._compiled[absent] = _Compiled(compiler, sql, parameters, converters, build)
        return self._compiled[absent]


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
    columns, start, marks, end = _insertion(type(rows[0]), (*key,), (*replacing,), (*adding,))
    database = connections[DEFAULT_DB_ALIAS]
    values = columns.of(rows, database)
    at_once = _PIECE if _is_at_hand(database) else ROWS_AT_ONCE
    for first in range(0, len(values), at_once):
        some = values[first : first + at_once]
        _run(database, start + ",".join([marks] * len(some)) + end, [*chain(*some)])
    for row in rows:
        row._state.adding = False


def change(rows: Iterable[Model], names: Sequence[str]) -> None:
    """Write a few fields of stored rows, in one statement however many they are."""
    match list(rows):
        case [row]:  # the usual case, in which only those fields need be sent
            columns, statement = _update(type(row), (*names,))
            database = connections[DEFAULT_DB_ALIAS]
            _run(database, statement, *columns.of([row], database))
        case [first, *others]:
            store([first, *others], key=[first._meta.pk.name], replacing=names)


def go_first() -> None:
    """From now on, this thread gets SQLite's write lock ahead of the others in its process."""
    vars(connections[DEFAULT_DB_ALIAS])["goes_first"] = True


def is_stored(row: Model) -> bool:
    return not row._state.adding


def _is_at_hand(database: Any) -> bool:
    """On SQLite, Django's cursor costs more than a statement, so it is used only if needed."""
    is_ready = database.vendor == "sqlite" and database.connection and not database.needs_rollback
    return bool(is_ready and not (database.queries_logged or database.execute_wrappers))


def _run(database: Any, sql: str, values: list[Any]) -> list[Any]:
    if _is_at_hand(database):
        with database.wrap_database_errors:
            return list(database.connection.execute(sql.replace("%s", "?"), values))
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall()) if cursor.description else []


class _Columns:
    """Some fields of a model, and their values as the database takes them."""

    def __init__(self, fields: Sequence["Field[Any, Any]"]) -> None:
        self.names = {each.name: connection.ops.quote_name(str(each.column)) for each in fields}
        self._read = itemgetter(*(each.attname for each in fields))
        self._adapted = [
            (at, adapt) for at, each in enumerate(fields) if (adapt := _adapter_for(each))
        ]

    def of(self, rows: list[Model], database: Any) -> list[list[Any]]:
        lines = list(map(list, map(self._read, map(vars, rows))))
        for at, adapt in self._adapted:
            last = adapted = None
            for line in lines:
                if (value := line[at]) is not None:
                    if value is not last:  # a batch's rows share their moment and their day
                        last, adapted = value, adapt(database.ops, value)
                    line[at] = adapted
        return lines


def _adapter_for(field: "Field[Any, Any]") -> Callable[[Any, Any], object] | None:
    """What `get_db_prep_save` comes to, without several calls that change nothing here."""
    if isinstance(field, JSONField):
        return lambda _ops, value: as_json(value)
    if isinstance(field, DateTimeField):
        return lambda ops, value: ops.adapt_datetimefield_value(value)
    if isinstance(field, DateField):
        return lambda ops, value: ops.adapt_datefield_value(value)
    return None


@cache
def _insertion(
    model: type[Model], key: tuple[str, ...], replacing: tuple[str, ...], adding: tuple[str, ...]
) -> tuple[_Columns, str, str, str]:
    meta = model._meta
    fields = [each for each in meta.concrete_fields if each != meta.auto_field or each.name in key]
    columns, table = _Columns(fields), connection.ops.quote_name(meta.db_table)
    column = columns.names
    changes = [f"{column[name]} = excluded.{column[name]}" for name in replacing] + [
        f"{column[name]} = {table}.{column[name]} + excluded.{column[name]}" for name in adding
    ]
    keys = ", ".join(column[name] for name in key)
    return (
        columns,
        f"INSERT INTO {table} ({', '.join(column.values())}) VALUES ",
        f"({','.join(['%s'] * len(fields))})",
        f" ON CONFLICT ({keys}) DO UPDATE SET {', '.join(changes)}" if key else "",
    )


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[_Columns, str]:
    meta = model._meta
    fields = {each.name: each for each in meta.concrete_fields}
    columns = _Columns([*(fields[name] for name in names), meta.pk])
    *changes, which = (f"{column} = %s" for column in columns.names.values())
    table = connection.ops.quote_name(meta.db_table)
    return columns, f"UPDATE {table} SET {', '.join(changes)} WHERE {which}"
