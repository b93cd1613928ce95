"""How a cloth is shown on its table's socket."""

from typing import NotRequired

from typing_extensions import TypedDict  # before Python 3.12, typing's forgets its bases

from games.engine.shapes import AmountText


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
    net: NotRequired[AmountText]  # with the result


class OwnView(TypedDict):
    bets: list[BetView]
