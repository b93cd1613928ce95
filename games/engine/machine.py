"""What a game adds to be played alone, on credit, against a machine's own takings."""

from abc import abstractmethod

from core.refusals import Refusal
from games.engine.commands import MACHINE_COMMANDS
from games.engine.game import Game, Json, SettingsT, StateT
from games.engine.lab import LabRules
from games.engine.shapes import Shaped


class MachineGame(Game[SettingsT, StateT]):
    """Each player has their own round, which one `Wager` plays out.

    Its attempt carries the `cabinet`, and its result the machine's new `memory`. A new or
    reopened machine's memory is `{}`.
    """

    table_commands = MACHINE_COMMANDS

    @abstractmethod
    def starting_takings(self, settings: SettingsT) -> int: ...

    @abstractmethod
    def stoppage(self, settings: SettingsT, memory: Json) -> Refusal | None:
        """Why the machine takes no more plays until its memory is emptied, if it does not."""

    @abstractmethod
    def machine_view(self, settings: SettingsT, takings: int, memory: Json) -> Shaped:
        """What everyone at the machine may see."""

    def lab_rules_of(self, settings: SettingsT) -> LabRules | None:
        """A machine that staff have designed, for the lab."""
        return None
