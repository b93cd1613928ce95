"""What craps adds to its table's messages."""

from typing import NotRequired

from typing_extensions import TypedDict

from games.craps.fates import Verdict
from games.engine.shapes import Shapes
from games.spots.shapes import BetView, ClothView


class RollHeadline(TypedDict):
    dice: list[int]
    point: int | None
    next_point: int | None


class LayoutView(ClothView):
    point: int | None
    shooter: str | None


class StandingBetView(BetView):
    stood: bool  # from an earlier roll
    # These come with the result.
    fate: NotRequired[Verdict]
    standing: NotRequired[str | None]


class OwnLayoutView(TypedDict):
    bets: list[StandingBetView]


SHAPES = Shapes(headline=RollHeadline, view=LayoutView, own_view=OwnLayoutView)
