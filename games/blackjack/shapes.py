"""What blackjack adds to its table's messages. Each `net` and `outcome` comes with the result."""

from typing import Literal, NotRequired, TypedDict, get_args

from games.blackjack.rules import Action, Outcome
from games.engine.shapes import AmountText, Shapes


class HandView(TypedDict):
    cards: list[str | None]
    total: int
    soft: bool
    standing: Outcome | None


class PlayerHandView(HandView):
    stake: AmountText
    outcome: NotRequired[Outcome]
    net: NotRequired[AmountText]


class InsuranceView(TypedDict):
    stake: AmountText
    net: NotRequired[AmountText]


class BoxView(TypedDict):
    staked: AmountText
    insurance: InsuranceView | None
    hands: list[PlayerHandView]
    net: NotRequired[AmountText]


class SeatedBoxView(BoxView):
    seat: int
    player: str


class AtSeat(TypedDict):
    seat: int
    player: str
    hand: int
    box: BoxView
    seconds: float


class AtCroupier(TypedDict):
    seat: None
    croupier: HandView
    seconds: float


class DealtEvent(AtSeat):
    type: Literal["card"]
    card: str | None


class ChoseEvent(AtSeat):
    type: Literal["choice"]
    action: Action
    by_clock: bool


class DrewEvent(AtCroupier):
    type: Literal["card"]
    card: str | None


class TurnedEvent(AtCroupier):
    type: Literal["turned"]
    card: str | None


class PeekedEvent(AtCroupier):
    type: Literal["peeked"]


CoupEvent = DealtEvent | ChoseEvent | DrewEvent | TurnedEvent | PeekedEvent


class CoupHeadline(TypedDict):
    croupier: HandView


class QuestionView(TypedDict):
    turn: int
    seat: int
    hand: int


class CoupView(TypedDict):
    croupier: HandView | None
    boxes: list[SeatedBoxView]
    asked: list[QuestionView]
    account: list[CoupEvent]


class StakeView(TypedDict):
    id: str
    stake: AmountText


class HintView(TypedDict):
    turn: int
    plays: list[Action]


class SeatView(TypedDict):
    bets: list[StakeView]
    box: BoxView | None
    hint: HintView | None


SHAPES = Shapes(CoupHeadline, view=CoupView, own_view=SeatView, events=get_args(CoupEvent))
