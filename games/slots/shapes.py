"""What a slot machine adds to its table's messages."""

from typing import TypedDict

from games.engine.shapes import AmountText, Shapes


class WithheldView(TypedDict):
    prize: AmountText
    reason: str


class PlayHeadline(TypedDict):
    fruits: list[str]
    prize: AmountText
    withheld: WithheldView | None


class PrizeView(TypedDict):
    combination: list[str]
    amount: AmountText


class MachineView(TypedDict):
    takings: AmountText
    history: list[PrizeView]
    withholding: dict[str, str]


SHAPES = Shapes(headline=PlayHeadline, view=MachineView, own_view=PlayHeadline)
