"""Copy every row from SQLite to PostgreSQL or back, a few at a time."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from typing import Any, cast

from django.core.management.color import no_style
from django.db import DataError, IntegrityError, models
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.functions import Cast

from casino.storage.databases import query_value
from core.refusals import Refusal, gettext_noop

Model = type[models.Model]
Row = list[Any]

_ROWS_AT_ONCE = 2000
# Both databases take these as they come. JSON travels as text, so its `null` is not SQL's.
_PLAIN = (models.CharField, models.TextField, models.IntegerField, models.JSONField)


def stored_models(database: Database) -> list[Model]:
    """A model for each table, as of the migrations that this database has been through."""
    loader = MigrationLoader(database)
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    if not applied:
        return []
    found = loader.project_state(applied).apps.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy]


def empty(database: Database, stored: list[Model]) -> None:
    tables = [model._meta.db_table for model in stored]
    # Restarting a sequence makes it part of the transaction, which `setval` alone is not.
    for statement in database.ops.sql_flush(no_style(), tables, reset_sequences=True):
        query_value(database, statement)


def copy_rows(source: Database, target: Database) -> None:
    """Replace the target's rows. Both have the same migrations; the caller has a transaction."""
    stored = [cast(Model, MigrationRecorder.Migration), *stored_models(source)]
    empty(target, stored)
    for model in stored:
        try:
            with closing(_read(model, source, target)) as rows:
                _write(model, rows, target)
        except (DataError, IntegrityError) as error:  # SQLite is the less strict
            message = gettext_noop("A row of %(table)s cannot be copied: %(cause)s.")
            cause = str(error).partition("\n")[0]  # the rest may quote personal data
            raise Refusal("invalid_row", message, table=model._meta.db_table, cause=cause) from None
        if model._meta.auto_field and (last := _last_id(model, source)):
            _set_last_id(model, target, last)  # not the highest: a deleted row's id stays used


def _read(model: Model, source: Database, target: Database) -> Generator[Row]:
    fields = model._meta.local_concrete_fields
    columns = [
        Cast(each.attname, models.TextField())
        if isinstance(each, models.JSONField)
        else models.F(each.attname)
        for each in fields
    ]
    adapted = [(at, each) for at, each in enumerate(fields) if not isinstance(each, _PLAIN)]
    rows = model._base_manager.using(source.alias).order_by().values_list(*columns)
    for row in map(list, rows.iterator(_ROWS_AT_ONCE)):
        for at, field in adapted:
            row[at] = field.get_db_prep_value(row[at], target)
        yield row


def _write(model: Model, rows: Iterator[Row], target: Database) -> None:
    quote, fields = target.ops.quote_name, model._meta.local_concrete_fields
    into = (
        f"{quote(model._meta.db_table)} ({', '.join(quote(str(each.column)) for each in fields)})"
    )
    with target.cursor() as cursor, target.wrap_database_errors:
        if target.vendor == "postgresql":
            with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            statement = f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(fields))})"
            # In pieces: given an iterator, Django's `executemany` keeps every row in memory.
            while some := list(islice(rows, _ROWS_AT_ONCE)):
                cursor.executemany(statement, some)


def _last_id(model: Model, database: Database) -> int | None:
    table, column = model._meta.db_table, model._meta.pk.column
    if database.vendor == "postgresql":
        statement = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
        last = query_value(database, statement, table, column)
    else:
        last = query_value(database, "SELECT seq FROM sqlite_sequence WHERE name = %s", table)
    return cast(int | None, last)


def _set_last_id(model: Model, database: Database, last: int) -> None:
    table, column = model._meta.db_table, model._meta.pk.column
    if database.vendor == "postgresql":
        query_value(
            database, "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", table, column, last
        )
    else:
        query_value(database, "DELETE FROM sqlite_sequence WHERE name = %s", table)
        query_value(
            database, "INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, last
        )
