"""Every message that the server sends on any socket, apart from the stored ones in `events.py`.

These reach only this process's sockets: what a whole table must hear is an event. To add one,
declare it here, add it to `ServerMessage`, give it a row in `docs/socket.md`, and send
it with `BaseConsumer.tell`, or from a batch in `writer/outgoing.py`. The shapes are plain
dictionaries at run time: mypy checks where each is built, and the tests check what arrives.
"""

from collections.abc import Callable
from datetime import datetime
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from core.json_text import as_json
from games.engine.game import Json
from games.live.protocol import parts


class PublicSnapshotMessage(parts.RoomPart, parts.PlayPart):
    """As a spectator gets it."""

    type: Literal["snapshot"]
    seq: int
    now: parts.Milliseconds
    phase: str
    commitment: str | None
    settings: Json
    clock: parts.ClockPart | None
    result: parts.ResultPart | None
    recent: list[parts.RecentPart]


class SnapshotMessage(PublicSnapshotMessage, parts.NextTurnPart):
    you: parts.YouPart
    chat: list[parts.LinePart]


class TotalsMessage(parts.TotalsPart):
    type: Literal["totals"]


class YouMessage(parts.PositionPart, parts.OwnPart):
    type: Literal["you"]


class BalanceMessage(parts.ChipsPart):
    type: Literal["balance"]


class AckMessage(parts.ChipsPart, parts.CreditPart):
    type: Literal["ack"]
    id: str
    step: int


class RefusedMessage(parts.FiguresPart):
    type: Literal["refused"]
    id: str | None
    error: str
    message: str


class ChatMessage(TypedDict):
    type: Literal["chat"]
    lines: list[parts.LinePart]
    shown: list[int]


class PongMessage(TypedDict):
    type: Literal["pong"]
    now: parts.Milliseconds


class ServiceMessage(TypedDict):
    type: Literal["service"]
    available: bool


class DismissedMessage(TypedDict):
    type: Literal["dismissed"]


class FloorMessage(TypedDict):
    type: Literal["floor"]
    html: str


class BulletinMessage(parts.BulletinPart):
    type: Literal["bulletin"]
    guest: NotRequired[parts.GuestPart]  # for a night's guest, and then with `now`
    now: NotRequired[parts.Milliseconds]


class DoorMessage(TypedDict):
    type: Literal["door"]
    state: str


class StandingsMessage(parts.StandingsPart):
    type: Literal["standings"]


class ShowMessage(parts.ProgrammePart):
    type: Literal["show"]
    now: parts.Milliseconds


class ResultsMessage(parts.ResultsPart):
    type: Literal["results"]


class NightMessage(parts.BulletinPart):
    type: Literal["night"]
    leaders: list[parts.LeaderPart]
    edition: str


ServerMessage = (
    PublicSnapshotMessage
    | SnapshotMessage
    | TotalsMessage
    | YouMessage
    | BalanceMessage
    | AckMessage
    | RefusedMessage
    | ChatMessage
    | PongMessage
    | ServiceMessage
    | DismissedMessage
    | FloorMessage
    | BulletinMessage
    | DoorMessage
    | ShowMessage
    | StandingsMessage
    | ResultsMessage
    | NightMessage
)

encode: Callable[[ServerMessage], str] = as_json


def milliseconds(moment: datetime) -> parts.Milliseconds:
    return round(moment.timestamp() * 1000)
