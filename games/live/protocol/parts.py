"""The shapes that messages and events are made of."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict  # before Python 3.12, typing's forgets its bases

from games.engine.shapes import AmountText

Milliseconds = Annotated[int, "since 1970, by the server's clock"]
UnseatCause = Literal["left", "idle", "closing"]


# These four stand for fields that only the game knows, from its `shapes` and its `commands`.
class GameHeadline(TypedDict):
    pass


class GameView(TypedDict):
    pass


class GameOwnView(TypedDict):
    pass


class GameBet(TypedDict):
    """The fields of the game's own `Wager`."""


class PositionPart(TypedDict):
    round: str | None
    step: int


class ChipsPart(TypedDict):
    chips: AmountText
    version: int


class CreditPart(TypedDict):
    credit: NotRequired[AmountText]  # at a machine; at a cash table it is the stack


class ClockPart(TypedDict):
    deadline: Milliseconds
    seconds: float


class TurnPart(TypedDict):
    turn: int
    player: str
    legal: list[str]


class WinnerPart(TypedDict):
    player: str
    net: AmountText


class SecretPart(TypedDict):
    secret: NotRequired[str]  # unless the deal is sealed


class ResultPart(GameHeadline, SecretPart):
    settled_at: Milliseconds
    reveal_at: Milliseconds
    next_at: Milliseconds
    winners: list[WinnerPart]


class ListedPart(GameHeadline):
    round: str


class WinPart(ListedPart):
    """A play that a machine paid."""

    player: str
    amount: AmountText
    reveal_at: Milliseconds


RecentPart = ListedPart | WinPart


class StackPart(TypedDict, total=False):
    """At a cash table."""

    stack: AmountText
    sitting_out: str | None  # why, if they are
    leaving: bool


class SeatPart(StackPart):
    player: str
    seat: int | None
    ready: bool
    quiet: bool


class SeatsPart(TypedDict):
    count: int
    ready: int
    players: list[SeatPart]


class ClosingPart(TypedDict):
    closing: NotRequired[bool]  # closed, but playing on for a hand or the bets that stand


class RoomPart(PositionPart, ClosingPart):
    seats: SeatsPart
    last_orders: bool
    halted: bool


class PlayPart(TypedDict):
    view: GameView
    turns: NotRequired[list[TurnPart]]  # at a table
    stopped: NotRequired[str | None]  # at a machine


class SharedPlayPart(PlayPart):
    phase: NotRequired[str]  # at a machine, each player has their own


class TotalsPart(RoomPart, SharedPlayPart):
    """What is the same for everyone, and changes between events."""


class OwnResultPart(TypedDict, total=False):
    """Once the round has settled."""

    returned: AmountText
    net: AmountText
    timed_out: bool
    decided: AmountText  # where stakes may stand: those that the result is about


class SeededPart(TypedDict):
    seeded: NotRequired[bool]  # where there is a `seed` command: whether the round has theirs


class OwnStackPart(StackPart, total=False):
    in_hand: bool


class OwnPart(CreditPart, OwnStackPart, SeededPart, GameOwnView, OwnResultPart):
    player: str
    seated: bool
    seat: int | None
    ready: bool
    staked: AmountText


class NextTurnPart(TypedDict):
    turn: NotRequired[TurnPart]  # while a choice is owed


class VisitPart(TypedDict):
    since: Milliseconds
    net: AmountText
    remind_at: Milliseconds


class BetPart(GameBet):
    id: str


class LookBackPart(TypedDict):
    own: NotRequired[GameOwnView]  # where stakes may stand


class LastRoundPart(GameHeadline, LookBackPart):
    round: str
    reveal_at: Milliseconds
    staked: AmountText
    net: AmountText
    bets: list[BetPart]
    timed_out: bool
    void: bool
    reason: str | None


class UnseatedPart(TypedDict):
    amount: AmountText
    cause: UnseatCause


class LastUnseatingPart(TypedDict):
    unseated: NotRequired[UnseatedPart]  # if that is the last that happened to them on this visit


class YouPart(OwnPart, ChipsPart, LastUnseatingPart):
    visit: VisitPart
    last: LastRoundPart | None


class LinePart(TypedDict):
    """Of chat. It has a text or a reaction."""

    line: int
    player: str
    text: NotRequired[str]
    reaction: NotRequired[str]


class FiguresPart(TypedDict, total=False):
    """A refusal's details that are `Decimal`s."""

    largest_stake: AmountText
    left: AmountText
    needed: AmountText
    held: AmountText
    total: AmountText
    limit: AmountText
    low: AmountText
    high: AmountText
    step: AmountText
    largest: AmountText
    price: AmountText
    credit: AmountText
    retry_after: str  # in seconds


class BulletinPart(TypedDict):
    stage: str
    announcement: str
    number: int


class ResultsPart(TypedDict):
    stage: str
    heading: str
    html: str
    raffle: str
    own: str
    line: int | None


class OwnWinPart(TypedDict):
    place: int | None  # None for the raffle
    prize: str
    shared: bool


class GuestPart(TypedDict):
    night: str
    stage: str
    house_stage: str
    ends_at: Milliseconds | None
    place: int | None
    placed: int
    given: AmountText
    run_out: bool
    replaced: int
    wins: list[OwnWinPart]


class StandingsPart(TypedDict):
    final: bool
    heading: str
    html: str
    own: str
    line: int | None


class LeaderPart(TypedDict):
    place: int
    player: str
    net: AmountText


class RankedPart(TypedDict):
    place: int
    player: str
    score: AmountText


class BigWinPart(TypedDict):
    number: int
    player: str
    staked: AmountText
    net: AmountText


class FeltPart(TypedDict):
    slug: str
    in_play: bool


class AwardPart(TypedDict):
    place: int
    nicknames: list[str]
    score: AmountText
    prize: str
    shown_at: Milliseconds


class EntrantPart(TypedDict):
    player: str
    tickets: int


class TombolaPart(TypedDict):
    entries: list[EntrantPart]
    tickets: int
    seed: str | None
    prizes: list[str]
    drawn: list[str]
    done: bool


class FinalePart(TypedDict):
    ended_at: Milliseconds
    awards: list[AwardPart]
    tombola: TombolaPart | None
    donations: AmountText


class ProgrammePart(TypedDict):
    edition: str
    stage: str
    rank_by: str
    opens_at: Milliseconds | None
    ends_at: Milliseconds | None
    announcement: str
    guests: int
    ranking: list[RankedPart]
    big_wins: list[BigWinPart]
    felts: list[FeltPart]
    finale: FinalePart | None
