"""Whose money a table plays with. Dealers, the audit and pages ask this, and never the game."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial

from cashier.models import (
    BANK,
    Transfer,
    chips_of,
    credit_of,
    in_books_of,
    is_the_houses,
    stakes_at,
    takings_of,
)
from games.catalog import GAMES
from games.engine.cash import CashGame
from games.engine.machine import MachineGame

AccountOf = Callable[[int], str]  # from a player's id

# The columns of a table that `funding_of` takes. None of them ever changes.
FUNDED_BY = ("id", "game", "night_id")


@dataclass(frozen=True, slots=True)
class Funding:
    """A table's accounts in the ledger, by name."""

    chips: AccountOf  # what a player brings, and is shown as their chips
    credit: AccountOf | None  # where they put chips in before they stake, if they do
    escrow: str  # holds the stakes until their round is over
    house: str  # wins what the players lose, and pays what they win
    limited: Transfer.Kind | None = Transfer.Kind.STAKE  # what a limit on losses refuses, if any
    is_banked: bool = True  # or else the players play each other, and the house has no part

    # Where a player's stakes come from, and their winnings go.
    player: AccountOf = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "player", self.credit or self.chips)

    @property
    def counts_for_earnings(self) -> bool:
        return self.is_banked and is_the_houses(self.house)

    @property
    def counts_for_limits(self) -> bool:
        return self.limited is not None


@lru_cache(maxsize=4096)  # every batch asks about each round in play
def funding_of(table_id: int, game: str, night_id: int | None = None) -> Funding:
    rules = GAMES.get(game)  # a game that has been taken out must not stop the other tables
    credit = partial(credit_of, table_id=table_id, night_id=night_id)
    house = takings_of(table_id) if isinstance(rules, MachineGame) else BANK
    is_cash = isinstance(rules, CashGame)
    limited = Transfer.Kind.INSERT if is_cash else Transfer.Kind.STAKE  # never in mid-hand
    return Funding(
        chips=_chips_in(night_id),
        credit=credit if rules and rules.is_on_credit else None,
        escrow=in_books_of(night_id, stakes_at(table_id)),
        house=in_books_of(night_id, house),
        limited=limited if night_id is None else None,
        is_banked=not is_cash,
    )


@lru_cache(maxsize=4)
def _chips_in(night_id: int | None) -> AccountOf:
    """A bet asks for its player's account several times."""
    return lru_cache(maxsize=16_384)(partial(chips_of, night_id=night_id))
