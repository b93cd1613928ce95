"""What roulette adds to its table's messages."""

from typing import TypedDict

from games.engine.shapes import Shapes
from games.spots.shapes import ClothView, OwnView


class WheelHeadline(TypedDict):
    pocket: str


SHAPES = Shapes(headline=WheelHeadline, view=ClothView, own_view=OwnView)
