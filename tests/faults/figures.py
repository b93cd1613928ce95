"""What the trials counted."""

import statistics
from collections import Counter
from dataclasses import dataclass, field, fields

from tests.faults.account import AT_THE_NIGHT
from tests.faults.checks import DOUBLED, LOST
from tests.faults.floor import common_phases

ABOUT_STANDING_STAKES = ("carried over", "kills", "releases", "seeds", "withdrawals by spot")
ABOUT_HANDS = (
    "settled", "actions", "showdowns", "side pots", "timeouts",
    "killed with cards out", "told again after a kill",
)  # fmt: skip


@dataclass
class Figures:
    faults: Counter = field(default_factory=Counter)
    phases: Counter = field(default_factory=Counter)  # in which a kill fell
    phases_seen: Counter = field(default_factory=Counter)  # by how many bots
    commands: Counter = field(default_factory=Counter)
    standing: Counter = field(default_factory=Counter)  # what befell tables that remember
    hands: Counter = field(default_factory=Counter)  # and what befell cash tables
    rounds_settled: int = 0
    recoveries: list = field(default_factory=list)  # in seconds
    findings: list = field(default_factory=list)

    def __add__(self, other):
        names = [each.name for each in fields(self)]
        return Figures(*(getattr(self, name) + getattr(other, name) for name in names))

    def summary(self):
        found, recoveries = Counter(each.kind for each in self.findings), self.recoveries
        phases = sorted({*common_phases(), *self.phases_seen})
        return {
            "faults": self.faults.total(),
            "faults_by_kind": dict(sorted(self.faults.items())),
            "kills_by_phase": {": ".join(each): self.phases[each] for each in phases},
            "commands_acknowledged": self.commands["acknowledged"],
            "commands_refused": self.commands["refused"],
            "resent_unanswered": self.commands["resent unanswered"],
            "resent_acknowledged": self.commands["resent acknowledged"],
            "at_the_night": {name: self.commands[name] for name in AT_THE_NIGHT},
            "standing_stakes": {name: self.standing[name] for name in ABOUT_STANDING_STAKES},
            "hands": {name: self.hands[name] for name in ABOUT_HANDS},
            "sockets_opened": self.commands["sockets"],
            "gaps_in_seq": self.commands["gaps"],
            "rounds_settled": self.rounds_settled,
            "lost": found[LOST],
            "doubled": found[DOUBLED],
            "recovery_seconds": {
                "median": round(statistics.median(recoveries), 2) if recoveries else None,
                "worst": round(max(recoveries), 2) if recoveries else None,
            },
            "failures": [each.text for each in self.findings],
        }


def as_lines(summary):
    for name, value in summary.items():
        label = name.replace("_", " ").capitalize()
        if isinstance(value, dict):
            yield label
            yield from (f"  {part:44}{figure!s:>8}" for part, figure in value.items())
        elif isinstance(value, list):
            yield f"{label:46}{len(value):>8}"
            yield from (f"  {each}" for each in value)
        else:
            yield f"{label:46}{value:>8}"
