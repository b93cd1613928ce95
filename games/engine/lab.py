"""What a game offers to the lab: bets that can be repeated as independent rounds."""

from collections.abc import Sequence
from typing import NamedTuple

from core.refusals import Phrase
from games.engine.commands import STAKE_STEP
from games.engine.distribution import Distribution
from games.engine.settings import TableSettings

_USUAL = TableSettings()


class LabBet(NamedTuple):
    name: str  # in the lab's address, so a released one never changes
    title: Phrase
    distribution: Distribution
    alike: Sequence[str] = ()  # other names, of bets that have the same distribution


class LabRules(NamedTuple):
    """A rule set. One without bets is left out, and its note says why."""

    name: str
    title: str  # this and the note are marked for translation
    bets: Sequence[LabBet] = ()
    note: str = ""  # what the lab takes for granted
    step: int = STAKE_STEP  # stakes are multiples of it
    limits: tuple[int, int] = (_USUAL.min_stake, _USUAL.max_stake)  # until the reader changes them
