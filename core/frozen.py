"""Change a frozen dataclass in a fraction of the time that `dataclasses.replace` takes."""

from typing import Any, TypeVar

Frozen = TypeVar("Frozen")


def changed(value: Frozen, **fields: Any) -> Frozen:
    """A copy with these fields, for a class without `__post_init__` or slots.

    What its cached properties have worked out is left behind.
    """
    kind: Any = type(value)
    names, held, copy = kind.__dataclass_fields__, value.__dict__, object.__new__(kind)
    own = copy.__dict__
    own.update(held if len(held) == len(names) else {name: held[name] for name in names})
    own.update(fields)
    if len(own) != len(names):
        raise TypeError(f"{kind.__name__} has no {', '.join(fields.keys() - names)}.")
    return copy  # type: ignore[no-any-return]
