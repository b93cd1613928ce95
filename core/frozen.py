"""Change a frozen dataclass in a fraction of the time that `dataclasses.replace` takes."""

from typing import Any, TypeVar

Frozen = TypeVar("Frozen")

_new, _set = object.__new__, object.__setattr__


def changed(value: Frozen, **fields: Any) -> Frozen:
    """A copy with these fields, for a class without `__post_init__` or slots.

    What its cached properties have worked out is left behind.
    """
    kind: Any = type(value)
    names, own = kind.__dataclass_fields__, value.__dict__ | fields
    if len(own) != len(names):
        if unknown := fields.keys() - names:
            raise TypeError(f"{kind.__name__} has no {', '.join(unknown)}.")
        own = {name: own[name] for name in names}
    _set(copy := _new(kind), "__dict__", own)
    return copy  # type: ignore[no-any-return]
