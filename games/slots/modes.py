"""Acceptance modes: whether a machine grants a prize, given those that it granted before."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

from core.refusals import Refusal, gettext_noop
from games.slots.prizes import History, Prize


@dataclass(frozen=True)
class Mode(ABC):
    """Stored rounds name their mode, so a released one never changes: add a new one."""

    name: ClassVar[str]
    title: ClassVar[str]  # this and the next two are marked for translation
    rule: ClassVar[str]
    objection: ClassVar[str] = ""  # why it has withheld a prize
    remembers: ClassVar[int] = 0  # how many of the latest prizes `accepts` looks at

    @abstractmethod
    def accepts(self, prize: Prize, history: History) -> bool: ...

    @classmethod
    def configured(cls, limit: int | None) -> Self:
        """The mode on a machine with this `limit`, which only some modes use."""
        return cls()

    def is_stuck(self, prizes: Iterable[Prize], history: History) -> bool:
        """Only a granted prize changes the history, so if none is accepted now, none ever is."""
        return not any(self.accepts(prize, history) for prize in prizes)


@dataclass(frozen=True)
class Fair(Mode):
    name = gettext_noop("fair")
    title = gettext_noop("Fair")
    rule = gettext_noop("Accepts every prize, whatever came before.")

    def accepts(self, prize: Prize, history: History) -> bool:
        return True


@dataclass(frozen=True)
class Conservative(Mode):
    name = gettext_noop("conservative")
    title = gettext_noop("Conservative")
    rule = gettext_noop("Withholds a prize if the last one that it paid was the same combination.")
    objection = gettext_noop("The last prize that this machine paid was the same combination.")
    remembers = 1

    def accepts(self, prize: Prize, history: History) -> bool:
        return not history or history[-1].combination != prize.combination


@dataclass(frozen=True)
class Gain(Mode):
    limit: int

    name = gettext_noop("gain")
    title = gettext_noop("Gain")
    rule = gettext_noop(
        "Withholds a prize if it and the nine paid before it add up to more than the limit."
    )
    objection = gettext_noop("With the nine prizes before it, it would pass the machine’s limit.")
    remembers = 9

    def accepts(self, prize: Prize, history: History) -> bool:
        before = sum(granted.amount for granted in history[-self.remembers :])
        return before + prize.amount <= self.limit

    @classmethod
    def configured(cls, limit: int | None) -> Self:
        if limit is None:
            raise Refusal("invalid_message", gettext_noop("The gain mode needs a “limit”."))
        return cls(limit)


_ALL: tuple[type[Mode], ...] = (Fair, Conservative, Gain)
MODES: Mapping[str, type[Mode]] = {mode.name: mode for mode in _ALL}

# Enough for any mode, so that staff can change a machine's mode without losing its past.
LONGEST_MEMORY = max(mode.remembers for mode in _ALL)
