"""Make a model's instance in a tenth of the time that its constructor takes.

It is for the rows that every bet makes, of models that do nothing more when they are made.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model
from django.db.models.base import ModelState

ModelT = TypeVar("ModelT", bound=Model)


def draft(model: type[ModelT], **fields: Any) -> ModelT:
    """A row that is not stored yet. Give a foreign key by its id, such as `round_id`."""
    row, blank = model.__new__(model), _blank(model)
    row.__dict__ = filled = blank | fields
    if len(filled) != len(blank):
        raise TypeError(f"{model.__name__} has no {', '.join(fields.keys() - blank.keys())}.")
    row._state = ModelState()
    return row


def stored(model: type[ModelT], values: Sequence[Any]) -> ModelT:
    """A row that has been read, with all its fields in the model's order."""
    row, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    row.__dict__ = dict(zip(_names(model), values, strict=True), _state=state)
    return row


@cache
def _names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@cache
def _blank(model: type[Model]) -> dict[str, Any]:
    fields = model._meta.concrete_fields
    assert not any(field.has_default() and callable(field.default) for field in fields)
    return {field.attname: field.get_default() for field in fields}
