"""What baccarat adds to its table's messages."""

from typing import TypedDict

from games.baccarat.tableau import Side, Winner
from games.engine.shapes import Shapes
from games.spots.shapes import ClothView, OwnView


class CoupHeadline(TypedDict):
    player_cards: list[str]
    banker_cards: list[str]
    player_total: int
    banker_total: int
    winner: Winner
    pairs: list[Side]


SHAPES = Shapes(headline=CoupHeadline, view=ClothView, own_view=OwnView)
