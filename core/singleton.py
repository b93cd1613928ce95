"""The base of the house's settings, of which each app keeps its own in a single row."""

from functools import cache
from typing import Any, Self

from django.db import models

from core.sql import Prepared


class Singleton(models.Model):
    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def current(cls) -> Self:
        return _the_row(cls).first() or cls()

    @classmethod
    def locked(cls) -> Self:
        """The row, held until the transaction ends."""
        found: Self | None = _the_row_locked(cls).first()
        return found or cls._default_manager.select_for_update().get_or_create(id=1)[0]


@cache
def _the_row(model: type[Singleton]) -> Prepared[Any]:
    return Prepared(lambda: model._default_manager.all())


@cache
def _the_row_locked(model: type[Singleton]) -> Prepared[Any]:
    return Prepared(lambda: model._default_manager.select_for_update())
