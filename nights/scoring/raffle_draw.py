"""The raffle's draw and its record, with no database: `casino verify` runs this too."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated

from pydantic import Field

from core.refusals import Refusal, gettext_noop
from core.schema import Schema
from games.engine.chance import Chance
from games.engine.game import Json
from games.engine.records import DrawnRecord, compare

GAME = "raffle"
MOST_TICKETS = 2**32  # all that one of the method's words can choose among


class RaffleEntry(Schema):
    player: str
    tickets: Annotated[int, Field(ge=1)]


class RaffleRecord(DrawnRecord):
    entries: list[RaffleEntry]
    prizes: Annotated[list[str], Field(max_length=1000)]
    winners: list[str]


def draw(tickets: Sequence[int], prizes: int, chance: Chance) -> list[int]:
    """Which entry wins each prize, counting from 0. It ends early if nobody is left."""
    if sum(tickets) > MOST_TICKETS:
        message = gettext_noop("A raffle can have at most %(most)s tickets.")
        raise Refusal("outside_limits", message, most=MOST_TICKETS)
    left, winners = list(tickets), list[int]()
    while len(winners) < prizes and any(left):
        winner = bisect_right(list(accumulate(left)), chance.below(sum(left)))
        winners.append(winner)
        left[winner] = 0
    return winners


def verify(fields: Json) -> None:
    """Raise a `Refusal` that names the first thing in the record that does not hold."""
    record = RaffleRecord.read(fields)
    won = draw([each.tickets for each in record.entries], len(record.prizes), record.chance())
    compare("winners", record.winners, [record.entries[at].player for at in won])
