"""What a game adds for its table to remember: each round opens with what the last one left."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from games.engine.game import Game, Guest, Json, SettingsT, Standing, StateT, Step


class Inheritance(NamedTuple):
    """It is stored with the round that it opens, so that each round replays alone."""

    memory: Json  # the latest `Result.memory`, or `{}` at a new table
    standing: Mapping[Guest, Standing]


class InheritingGame(Game[SettingsT, StateT]):
    """Its `Result` leaves a `memory`."""

    @abstractmethod
    def inherit(self, state: StateT, inheritance: Inheritance) -> StateT:
        """Lay out a round that has just opened."""


class RememberingGame(InheritingGame[SettingsT, StateT]):
    """Its `Result` may also leave stakes `standing`, which stay in escrow.

    Its `worst_case` must cover all that the stakes which cannot be released may ever win.
    """

    @abstractmethod
    def release(self, state: StateT, guest: Guest) -> Step[StateT] | None:
        """Go on without a player: give back what can be taken back. None if that is done.

        What cannot must come to an end by the clock alone, or its chips would be stranded.
        """

    def looking_back(self, state: StateT, headline: Json) -> StateT:
        """The round as that result left it, given one player's stakes and plays alone."""
        return state

    @abstractmethod
    def outlasting_a_void(self, state: StateT) -> Mapping[Guest, Standing]:
        """What is left of the stakes that the round inherited. All else goes back."""
