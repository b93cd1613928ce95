"""How a game declares what it adds to the messages of its table's socket."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import Field

Shaped = Mapping[str, Any]  # what a game shows: one of its declared shapes, or any dictionary
AmountText = Annotated[str, Field(pattern=r"^-?\d+\.\d\d$")]


class Shapes(NamedTuple):
    """Each is a `TypedDict`. The tests hold the wire and the game's page in `docs/` to them."""

    headline: type  # of a `Result`
    view: type  # what everyone sees; at a machine, its `machine_view`
    own_view: type  # what `view` gives with a viewer
    events: tuple[type, ...] = ()  # of a `Step`, each with a `Literal` for its `type`
