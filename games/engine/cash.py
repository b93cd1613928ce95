"""What a game adds for its players to play each other, from stacks that they bring to the table."""

from abc import abstractmethod
from typing import Annotated, Generic, Self, TypeVar

from pydantic import Field, model_validator

from core.money import as_decimal
from core.refusals import Refusal, gettext_noop
from core.schema import Amount, Settings
from games.engine.commands import CASH_COMMANDS
from games.engine.game import Guest, StateT
from games.engine.remembering import InheritingGame

FEWEST_PLAYERS = 2


class CashSettings(Settings):
    seats: Annotated[int, Field(ge=FEWEST_PLAYERS)] = 6
    min_buy_in: Amount = 20_00
    max_buy_in: Amount = 200_00

    @model_validator(mode="after")
    def _buy_ins_make_sense(self) -> Self:
        if self.min_buy_in > self.max_buy_in:
            raise Refusal("invalid_stake", gettext_noop("min_buy_in is more than max_buy_in."))
        return self

    def check_buy_in(self, amount: int, *, stack: int) -> None:
        """A stack that is there already may be topped up by however little."""
        least, room = as_decimal(self.min_buy_in), self.max_buy_in - stack
        if not stack and not self.min_buy_in <= amount <= room:
            message = gettext_noop("The buy-in here is from %(low)s to %(high)s.")
            raise Refusal("outside_limits", message, low=least, high=as_decimal(room))
        if amount > room:
            message = (
                gettext_noop("A stack can be topped up to %(limit)s, so by %(high)s at most.")
                if room > 0
                else gettext_noop("A stack can be topped up to %(limit)s, and yours is there.")
            )
            limit, high = as_decimal(self.max_buy_in), as_decimal(max(0, room))
            raise Refusal("outside_limits", message, limit=limit, high=high)


CashSettingsT = TypeVar("CashSettingsT", bound=CashSettings)


class CashGame(InheritingGame[CashSettingsT, StateT], Generic[CashSettingsT, StateT]):
    """The table opens a round once enough players have a stack, and deals each of them in.

    A round's nets must sum to zero. Those stacks stay as they are until it is over, so that it
    never has to ask for funds.
    """

    table_commands = CASH_COMMANDS

    def seats_at(self, settings: CashSettingsT) -> int:
        return settings.seats

    def worst_case(self, state: StateT) -> int:
        return 0

    @abstractmethod
    def deal_in(self, state: StateT, guest: Guest, seat: int, stack: int) -> StateT:
        """Add a player to a round that has just opened."""

    @abstractmethod
    def set_away(self, state: StateT, guest: Guest, *, is_away: bool) -> StateT | None:
        """Note that a player has left, or is back, for their later turns. None if it is no news."""
