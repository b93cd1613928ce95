"""Make a model's instance in a tenth of the time that its constructor takes.

It is for the rows that every bet makes, of models that do nothing more when they are made.
"""

from collections.abc import Callable, Sequence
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


def builder(about: dict[str, Any], select: Sequence[Any]) -> Callable[[Sequence[Any]], Any]:
    """What makes a row's objects, from a query's `klass_info` and `select` as it was compiled."""
    model, places = about["model"], about["select_fields"]
    names = [select[at][0].target.attname for at in places]
    key = places[names.index(model._meta.pk.attname)]
    related = [(each, builder(each, select)) for each in about.get("related_klass_infos", ())]

    def build(row: Sequence[Any]) -> Any:
        if row[key] is None:  # an outer join that found nothing
            return None
        made, state = model.__new__(model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        made.__dict__ = dict(zip(names, map(row.__getitem__, places), strict=True), _state=state)
        for link, build_other in related:
            link["local_setter"](made, other := build_other(row))
            if other is not None:
                link["remote_setter"](other, made)
        return made

    return build


@cache
def _blank(model: type[Model]) -> dict[str, Any]:
    fields = model._meta.concrete_fields
    assert not any(field.has_default() and callable(field.default) for field in fields)
    return {field.attname: field.get_default() for field in fields}
