"""What players say at any table. A game adds its own commands."""

from functools import lru_cache, partial
from typing import Annotated

from pydantic import Field, PlainValidator

from core.money import as_decimal, parse_amount
from core.refusals import Refusal, gettext_noop
from core.schema import WRITTEN_AS_AMOUNT, Schema

STAKE_STEP = 10  # so that 3:2 and half stakes never need rounding
TOKEN_PATTERN = r"^[A-Za-z0-9_-]{1,64}$"


def parse_stake(text: object) -> int:
    return _usual_stake(text) if isinstance(text, str) else _stake(text)


def _stake(text: object) -> int:
    stake = parse_amount(text, code="invalid_stake")
    if stake % STAKE_STEP:
        message = gettext_noop("A stake must be a multiple of %(step)s.")
        raise Refusal("invalid_stake", message, step=as_decimal(STAKE_STEP))
    return stake


_usual_stake = lru_cache(maxsize=256)(_stake)  # a few chips make up nearly all of them

Stake = Annotated[int, PlainValidator(parse_stake), WRITTEN_AS_AMOUNT]
Chips = Annotated[  # any whole hundredths
    int, PlainValidator(partial(parse_amount, code="invalid_stake")), WRITTEN_AS_AMOUNT
]
Token = Annotated[str, Field(pattern=TOKEN_PATTERN)]


class Command(Schema):
    type: str
    id: Token


class Sit(Command):
    seat: Annotated[int, Field(ge=-1000, le=1000)] | None = None  # the table has the real bounds


class Leave(Command):
    pass


class Ready(Command):
    round: str


class Play(Command):
    """A command that the game decides, and that is replayed with its round."""

    round: str


class Wager(Play):
    """A play that opens a stake. It seats its player, and their first may bring a seed."""

    seed: Token | None = None


class Withdrawal(Play):
    """A play that takes bets back."""

    def names(self, bet_id: str, spot: str | None) -> bool:
        raise NotImplementedError


class Withdraw(Withdrawal):
    bet: Token

    def names(self, bet_id: str, spot: str | None) -> bool:
        return bet_id == self.bet


class Seed(Play):
    """A player's word in the draw of a round that they are in without making a `Wager`."""

    seed: Token


class Act(Play):
    turn: int
    action: str


class Insert(Command):
    amount: Chips


class Collect(Command):
    pass


class SitOut(Command):
    pass


class SitIn(Command):
    pass


TABLE_COMMANDS: dict[str, type[Command]] = {"sit": Sit, "leave": Leave, "ready": Ready}
MACHINE_COMMANDS: dict[str, type[Command]] = {
    "sit": Sit, "leave": Leave, "insert": Insert, "collect": Collect,
}  # fmt: skip
CASH_COMMANDS: dict[str, type[Command]] = {
    "sit": Sit, "leave": Leave, "insert": Insert, "sit_out": SitOut, "sit_in": SitIn,
}  # fmt: skip
