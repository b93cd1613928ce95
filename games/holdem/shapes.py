"""What hold'em adds to its table's messages. Only `HoleEvent` and `OwnHandView` are private."""

from typing import Literal, NotRequired, TypedDict, get_args

from games.engine.shapes import AmountText, Shapes
from games.holdem.betting import Verb
from games.holdem.ranking import Category


class HoldingView(TypedDict):
    category: Category
    ranks: list[str]
    cards: list[str]


class Paced(TypedDict):
    seconds: float  # how long a page takes to show it


class OfPlayer(TypedDict):
    seat: int
    player: str


class BlindEvent(OfPlayer, Paced):
    type: Literal["blind"]
    blind: Literal["small", "big"]
    bet: AmountText
    stack: AmountText


class HolesDealtEvent(Paced):
    type: Literal["dealt"]


class DecidedEvent(OfPlayer, Paced):
    type: Literal["choice"]
    action: Verb
    opens: bool  # a raise that is the street's first bet
    bet: AmountText
    stack: AmountText
    by_clock: bool


class PotView(TypedDict):
    amount: AmountText
    seats: list[int]


class GatheredEvent(Paced):
    type: Literal["gathered"]
    pots: list[PotView]


class BoardEvent(Paced):
    type: Literal["board"]
    street: str
    cards: list[str]


class UnmatchedEvent(OfPlayer, Paced):
    type: Literal["unmatched"]
    amount: AmountText
    stack: AmountText


class ShownEvent(OfPlayer, Paced):
    type: Literal["shown"]
    cards: list[str]


class TakerView(OfPlayer):
    amount: AmountText
    stack: AmountText


class AwardedEvent(Paced):
    type: Literal["awarded"]
    pot: int  # 0 for the main pot
    amount: AmountText
    takers: list[TakerView]


HandEvent = (
    BlindEvent
    | HolesDealtEvent
    | DecidedEvent
    | GatheredEvent
    | BoardEvent
    | UnmatchedEvent
    | ShownEvent
    | AwardedEvent
)


class HoleEvent(TypedDict):
    type: Literal["hole"]
    cards: list[str]
    salts: list[str]


class HandHeadline(TypedDict):
    pot: AmountText
    board: list[str]
    best: HoldingView | None  # the main pot's, at a showdown


class PlaceView(OfPlayer):
    brought: AmountText  # the stack before the blinds
    stack: AmountText
    bet: AmountText
    folded: bool
    away: bool
    shown: NotRequired[list[str]]
    holding: NotRequired[HoldingView]
    net: NotRequired[AmountText]


class AskedView(TypedDict):
    turn: int
    seat: int
    call: AmountText
    least: AmountText | None  # of a raise, as a total for the street
    most: AmountText | None


class HandTableView(TypedDict):
    places: list[PlaceView]  # from the button's left
    board: list[str]
    pots: list[PotView]
    price: AmountText
    asked: AskedView | None
    account: list[HandEvent]


class OwnHandView(TypedDict):
    position: int | None  # among the `places`
    cards: NotRequired[list[str]]
    salts: NotRequired[list[str]]
    holding: NotRequired[HoldingView]


SHAPES = Shapes(
    HandHeadline, view=HandTableView, own_view=OwnHandView, events=(*get_args(HandEvent), HoleEvent)
)
