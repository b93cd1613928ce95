"""The events: messages that are stored with their table, so that every process tells them.

To add one, declare it here, add it to `TableEvent`, give it a row in `docs/socket.md`, and send it
with `LiveTable.announce`. A game declares its own in `Game.shapes`.
"""

from typing import Literal, NewType, NotRequired

from typing_extensions import TypedDict

from games.engine.game import Json
from games.engine.shapes import AmountText, Shaped
from games.live.protocol.parts import (
    ClockPart,
    Milliseconds,
    ResultPart,
    SecretPart,
    TurnPart,
    UnseatedPart,
    WinPart,
)


class EventStamp(TypedDict):
    """What every event gets as it is stored."""

    now: Milliseconds
    seq: NotRequired[int]  # unless it is one player's


class RoundEvent(TypedDict):
    round: str


class OpenedEvent(RoundEvent):
    type: Literal["opened"]
    commitment: str
    settings: Json


class ClockEvent(RoundEvent):
    type: Literal["clock"]
    clock: ClockPart | None


class TurnEvent(RoundEvent, TurnPart):
    type: Literal["turn"]


class SettledEvent(RoundEvent, ResultPart):
    type: Literal["settled"]


class VoidedEvent(RoundEvent, SecretPart):
    type: Literal["voided"]
    reason: str


ReleaseCause = Literal["absent", "reminder", "closing", "bank"]


class ReleasedEvent(RoundEvent):
    type: Literal["released"]
    amount: AmountText
    cause: ReleaseCause


class UnseatedEvent(UnseatedPart):
    type: Literal["unseated"]


class WonEvent(WinPart):
    type: Literal["won"]


class ClosedEvent(TypedDict):
    type: Literal["closed"]
    round: None


class WaitingEvent(TypedDict):
    type: Literal["waiting"]
    round: None


class ResumedEvent(TypedDict):
    type: Literal["resumed"]


TableEvent = (
    OpenedEvent
    | ClockEvent
    | TurnEvent
    | SettledEvent
    | VoidedEvent
    | ReleasedEvent
    | UnseatedEvent
    | WonEvent
    | ClosedEvent
    | WaitingEvent
    | ResumedEvent
)

GameEvent = NewType("GameEvent", Json)  # a type of its own, so that no loose dictionary passes


def game_event(event: Shaped, round_id: str) -> GameEvent:
    return GameEvent({**event, "round": round_id})
