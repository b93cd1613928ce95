"""What roulette adds to its table's messages."""

from typing import NotRequired, TypedDict

from games.engine.shapes import AmountText, Shapes


class WheelHeadline(TypedDict):
    pocket: str


class StackView(TypedDict):
    player: str
    staked: AmountText
    spots: dict[str, AmountText]


class ClothView(TypedDict):
    spots: dict[str, AmountText]
    players: list[StackView]


class BetView(TypedDict):
    id: str
    spot: str
    stake: AmountText
    net: NotRequired[AmountText]  # after the spin


class OwnView(TypedDict):
    bets: list[BetView]


SHAPES = Shapes(headline=WheelHeadline, view=ClothView, own_view=OwnView)
