"""The interface of a game. Live play, recovery, `replay` and `verify` all go through it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from core.money import as_decimal
from core.refusals import Phrase, Refusal, gettext_noop
from core.schema import Settings
from games.engine.chance import Chance
from games.engine.commands import TABLE_COMMANDS, Command, Insert, Play
from games.engine.distribution import Forecast
from games.engine.lab import LabRules
from games.engine.odds import Odds, Progress
from games.engine.shapes import Shaped, Shapes

Json = dict[str, Any]
SettingsT = TypeVar("SettingsT", bound=Settings)
StateT = TypeVar("StateT")

BETTING = "betting"
SETTLED = "settled"


class Guest(NamedTuple):
    """All that a game knows of a player."""

    id: int
    nickname: str

    # By id alone: a guest who takes another nickname keeps their stakes.
    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Guest) and self.id == other.id)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return self.id


class Funds(NamedTuple):
    """The money behind a play, at the moment it is made."""

    chips: int  # or the player's credit, in a game on credit
    capital: int  # of the table's house: the bank, or a machine's takings
    bank_room: int  # the capital, less the worst cases of all other open rounds

    def check_chips(self, needed: int) -> None:
        check_chips(needed, held=self.chips)


def check_chips(needed: int, *, held: int) -> None:
    if needed > held:
        message = gettext_noop("That takes %(needed)s in chips, and you have %(held)s.")
        raise Refusal(
            "insufficient_chips", message, needed=as_decimal(needed), held=as_decimal(held)
        )


class Cabinet(NamedTuple):
    """A machine as a play finds it."""

    credit: int
    takings: int
    memory: Json


class Attempt(NamedTuple):
    """A play, with all else that its outcome may depend on. The log keeps the whole of it."""

    guest: Guest
    play: Play
    seat: int | None = None  # from 1, if the game has numbered seats
    cabinet: Cabinet | None = None  # at a machine


class Turn(NamedTuple):
    """A choice that a player owes. No number is used twice in a round."""

    number: int
    guest: Guest


class Clock(NamedTuple):
    """A wait. It starts afresh whenever its name changes."""

    name: str
    seconds: float


class Style(NamedTuple):
    """How a bot plays: sensibly, as a person might, or else in every way that is legal."""

    usual_stake: int
    is_sensible: bool = False


class Standing(NamedTuple):
    """A player's chips that stay on the table from one round to the next."""

    stake: int
    memory: Any  # JSON: what the game must know of them, with no nickname in it


class DecidedBet(NamedTuple):
    """One of a record's stakes, as the export of bets gives it."""

    spot: str  # empty in a game without any
    stake: int
    outcome: str  # in short, for a spreadsheet, and with no hidden card
    worth: float | None  # what it gains on average, in hundredths


@dataclass(frozen=True)
class Result:
    returned: Mapping[Guest, int]  # what is paid out now, stakes included
    headline: Shaped  # the result in short, for the list of recent rounds
    reveal_seconds: float  # how long pages hold it back, for the show
    pause_seconds: float  # until the next round opens
    timed_out: frozenset[Guest] = frozenset()  # those for whom the clock made a choice
    memory: Json | None = None  # what the table is to remember from now on
    # These three are for a `RememberingGame`.
    standing: Mapping[Guest, Standing] = field(default_factory=dict)
    worst_case: int = 0  # of those, for the bank to keep in hand until the next round opens
    decided: Mapping[Guest, int] | None = None  # the stakes that it put to the test, if not all


@dataclass(frozen=True)
class Step(Generic[StateT]):
    state: StateT
    staked: int = 0  # what leaves the chips of whoever made the play; negative if it goes back
    events: tuple[Shaped, ...] = ()  # public, each with a `type`
    result: Result | None = None
    # The same for anyone who has made a play in the round. It is how `time_up` moves chips.
    staked_by: Mapping[Guest, int] = field(default_factory=dict)
    # Events for one player's sockets alone. They follow the public ones.
    private: tuple[tuple[Guest, Shaped], ...] = ()


class Game(ABC, Generic[SettingsT, StateT]):
    """A game's rules, as functions of an immutable state."""

    name: ClassVar[str]
    title: ClassVar[str]  # marked for translation
    settings: type[SettingsT]
    commands: ClassVar[Mapping[str, type[Play]]]
    table_commands: ClassVar[Mapping[str, type[Command]]] = TABLE_COMMANDS  # the dealer's to decide
    seats: ClassVar[int | None] = None  # None if there is room for everyone
    shapes: ClassVar[Shapes | None] = None  # of its events, headline and views, if it declares them
    recent_results: ClassVar[int] = 18  # how many of them a snapshot lists

    @property
    def is_on_credit(self) -> bool:
        """Players first `insert` chips, and stake from those."""
        return Insert in self.table_commands.values()

    def seats_at(self, settings: SettingsT) -> int | None:
        """How many of its `seats` a table has."""
        return self.seats

    @abstractmethod
    def odds(self, rules: str, progress: Progress, rounds: int | None = None) -> Odds:
        """Work out the return of a named rule set. `rounds` is the length of any simulation."""

    @abstractmethod
    def describe(self, settings: SettingsT) -> Json:
        """The rules as data, for the game's templates: its table, rules page and lobby card."""

    @abstractmethod
    def open(self, settings: SettingsT) -> StateT:
        """A round before its first bet."""

    @abstractmethod
    def check(self, state: StateT, attempt: Attempt, funds: Funds) -> None:
        """Raise a `Refusal` unless the play is legal and covered. Replays skip this."""

    @abstractmethod
    def apply(self, state: StateT, attempt: Attempt, chance: Chance) -> Step[StateT]:
        """Make a play that was accepted. `chance` goes on where the last step left off."""

    @abstractmethod
    def time_up(self, state: StateT, chance: Chance) -> Step[StateT]:
        """Go on when the clock runs out, or when everyone is ready."""

    @abstractmethod
    def phase(self, state: StateT) -> str:
        """`BETTING` while bets are taken, `SETTLED` at the end, and the game's own between."""

    @abstractmethod
    def clock(self, state: StateT) -> Clock | None:
        """What the round is waiting for, if the wait has an end."""

    def turns(self, state: StateT) -> tuple[Turn, ...]:
        """The choices that the round is waiting for."""
        return ()

    def legal(self, state: StateT, guest: Guest, funds: Funds) -> list[str]:
        """The actions open to a player who has a turn: for their buttons, and for `check`."""
        return []

    def random_play(self, seen: Json, style: Style, chance: Chance) -> Json | None:
        """One of `commands`, without `id` and `round`, that is legal by its player's snapshot.

        None is to wait, or at a machine to insert more. Bots and the tests of every game go by
        this, and pass over a game without it. `games.engine.random_plays` has its parts.
        """
        return None

    def recount(self, event: Json) -> Phrase | None:
        """One of the game's events, or its `settled` with the headline, in words for staff."""
        return None

    def recount_spot(self, state: StateT, spot: str) -> Phrase:
        """A spot that an accepted command named, in words for staff."""
        return Phrase(spot)

    @abstractmethod
    def worst_case(self, state: StateT) -> int:
        """The most that the bank can lose on the round."""

    def expected_return(self, state: StateT) -> Fraction | None:
        """What a settled round's stakes bring back on average, if the game can say so quickly."""
        return None

    def forecast(self, record: Json) -> Forecast | None:
        """What a settled round's players could expect together, for the report's bands."""
        return None

    def decided_bets(self, record: Json) -> Sequence[DecidedBet | None] | None:
        """A settled round's stakes, in the order of its `net`, with None for one that stands.

        It needs `owners_of_stakes`. A game without it exports one row for each player.
        """
        return None

    def lab_rules(self) -> Sequence[LabRules]:
        """Its rule sets, with the distribution of each bet's result."""
        return ()

    @abstractmethod
    def view(self, state: StateT, viewer: Guest | None) -> Shaped:
        """What everyone may see, or with a viewer, what is theirs. No more reaches a browser."""

    def disclosed(self, state: StateT, player: Guest) -> Shaped:
        """What anyone may see of a player's own view, once the round is over."""
        return self.view(state, player)

    @abstractmethod
    def scenario(self, state: StateT) -> Json:
        """What was staked, drawn and chosen, in the form that `replay` takes."""

    @abstractmethod
    def replay(self, scenario: Json) -> list[int]:
        """Settle a scenario: the gain or loss of each of its stakes."""

    def aftermath(self, scenario: Json) -> Json:
        """What `casino replay` prints of a scenario beside its `net`."""
        return {}

    def owners_of_stakes(self, state: StateT) -> Sequence[Guest] | None:
        """Whose each stake of the scenario is, in `replay`'s order, to check what each is paid."""
        return None

    @abstractmethod
    def count_stakes(self, scenario: Json) -> int:
        """How many stakes a scenario holds, with or without a result."""

    @abstractmethod
    def redraw(self, scenario: Json, chance: Chance) -> Json:
        """The fields of a scenario that chance decides, drawn again in the order of play."""


AnyGame = Game[Any, Any]
