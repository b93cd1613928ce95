"""The base of the house's settings, of which each app keeps its own in a single row."""

from typing import Self

from django.db import models


class Policy(models.Model):
    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def current(cls) -> Self:
        return cls._default_manager.first() or cls()

    @classmethod
    def locked(cls) -> Self:
        """The row, held until the transaction ends."""
        return cls._default_manager.select_for_update().get_or_create(id=1)[0]
