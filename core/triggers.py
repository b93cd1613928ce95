"""Triggers by which the database itself refuses to change or delete history.

A model opts in with `immutable_when`, an SQL condition on the `OLD` row. The triggers are made
again after every `migrate`, because SQLite drops them silently whenever a table is remade.
"""

from typing import Any

from django.apps import AppConfig
from django.db import connections, transaction

ALWAYS = "1 = 1"

_SQLITE = (
    "DROP TRIGGER IF EXISTS {trigger}",
    """CREATE TRIGGER {trigger} BEFORE {change} ON {table} WHEN {condition}
       BEGIN SELECT RAISE(ABORT, 'this row of {table} is immutable'); END""",
)
_POSTGRESQL = (
    """CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
       BEGIN RAISE restrict_violation USING MESSAGE =
         'this row of ' || TG_TABLE_NAME || ' is immutable'; END $$""",
    """CREATE OR REPLACE TRIGGER {trigger} BEFORE {change} ON {table}
       FOR EACH ROW WHEN ({condition}) EXECUTE FUNCTION refuse_change()""",
)


def install_triggers(app_config: AppConfig, using: str, **_kwargs: Any) -> None:
    connection = connections[using]
    statements = _SQLITE if connection.vendor == "sqlite" else _POSTGRESQL
    existing = connection.introspection.table_names()
    for model in app_config.get_models():
        table, condition = model._meta.db_table, getattr(model, "immutable_when", None)
        if not condition or table not in existing:
            continue
        with transaction.atomic(using), connection.cursor() as cursor:
            for change in ("update", "delete"):
                names = {"trigger": f"{table}_no_{change}", "change": change, "table": table}
                for statement in statements:
                    cursor.execute(statement.format(condition=condition, **names))
