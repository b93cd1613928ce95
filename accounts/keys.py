"""Columns that hold another column's value in a form that the database can compare."""

from collections.abc import Callable
from typing import Any, ClassVar

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper as Database


class Key:
    """How a column is worked out from others of its row."""

    def __init__(self, make: Callable[..., str], *sources: str) -> None:
        self.make, self.sources = make, sources

    def of(self, row: object) -> str:
        return self.make(*(getattr(row, source) for source in self.sources))


class Keyed(models.Model):
    """Whenever a column is saved, so are the keys that are made from it."""

    KEYS: ClassVar[dict[str, Key]] = {}

    class Meta:
        abstract = True

    def save(self, *args: Any, update_fields: Any = None, **kwargs: Any) -> None:
        if update_fields is None:
            self.make_keys()
        else:
            saved = set(update_fields)
            stale = [name for name, key in self.KEYS.items() if saved.intersection(key.sources)]
            for name in stale:
                setattr(self, name, self.KEYS[name].of(self))
            update_fields = saved.union(stale)
        super().save(*args, update_fields=update_fields, **kwargs)

    def make_keys(self) -> None:
        """For `bulk_create`, which does not call `save`."""
        for name, key in self.KEYS.items():
            setattr(self, name, key.of(self))


def fill_keys(model: type[models.Model], keys: dict[str, Key], database: Database) -> None:
    """Work out these keys for every stored row. For migrations, whose models have no `save`."""
    sources = {source for key in keys.values() for source in key.sources}
    rows = model._base_manager.using(database.alias).values_list("id", *sources, named=True)
    values = [[*(key.of(row) for key in keys.values()), row.id] for row in rows]
    # `bulk_update` is far slower, and an exclusion list can be a nation's.
    columns = ", ".join(f"{database.ops.quote_name(name)} = %s" for name in keys)
    with database.cursor() as cursor:
        cursor.executemany(f"UPDATE {model._meta.db_table} SET {columns} WHERE id = %s", values)
