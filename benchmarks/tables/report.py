"""The results in words, as they come, and at the end as a whole."""

import re
from statistics import median
from typing import TextIO

from benchmarks.tables.floor import COMMANDS_PER_SECOND
from benchmarks.tables.results import Results
from benchmarks.tables.scenarios import FEW_GUESTS, Plan
from benchmarks.tables.targets import RIVAL, TARGETS

LEAST_RUNS = 5
SOAK_MINUTES = 20
SHARES = {"client_cpu", "server_cpu"}
# By their key in the JSON.
PEERS = {"to_socketio": "socketio", "to_socketio_grouped": RIVAL}


class Report:
    def __init__(self, plan: Plan, machine: dict[str, object], out: TextIO) -> None:
        self.plan, self.machine, self.out, self.results = plan, machine, out, Results()

    def say(self, line: str = "") -> None:
        self.out.write(f"{line.rstrip()}\n")
        self.out.flush()

    def begin(self) -> None:
        self.say(", ".join(f"{name} {value}" for name, value in self.machine.items()))
        self.say(f"A player's limit is raised to {COMMANDS_PER_SECOND} commands a second.")
        if self.plan.scale != 1:
            self.say(f"Every crowd is {self.plan.scale:g} times the size that its row names.")
        self.say(f"Medians of {self.plan.runs} runs, then the lowest and the highest.")

    def add(self, server: str, row: str, runs: list[dict[str, float]]) -> None:
        self.results.add(server, row, runs)
        self.say(f"\n{server}: {row}")
        for name, values in self.results.rows[server][row].items():
            shown = "{:.0%}".format if name in SHARES else _number
            spread = f"({shown(min(values))} to {shown(max(values))})" if values[1:] else ""
            ratios = {peer: self._beside(peer, server, row, name) for peer in PEERS.values()}
            ratios[f"{FEW_GUESTS} guests"] = self._beside_few_guests(server, row, name)
            beside = ", ".join(f"{ratio:.2f} × {peer}" for peer, ratio in ratios.items() if ratio)
            self.say(f"  {name:24}{shown(median(values)):>8}  {spread:22}{beside}")

    def fail(self, failure: str) -> None:
        self.results.failures.append(failure)
        self.say(f"\nFAILED {failure}")

    def end(self) -> None:
        if verdicts := self.verdicts():
            self.say("\nTargets, on one core with SQLite")
        for each in verdicts:
            measured = f"{_number(each['value']):>8} {each['unit']}"
            self.say(f"  {each['title']:50}{measured:22}{each['target']:16}{each['verdict']}")
        self.say()
        for failure in self.results.failures:
            self.say(f"FAILED {failure.splitlines()[0]}")
        for name, audit in self.results.audits.items():
            self.say(f"casino audit, {name}: {audit['says']}")

    def verdicts(self) -> list[dict]:
        return [
            {
                "title": target.title,
                "value": value,
                "unit": target.unit,
                "target": f"{target.comparison} {target.limit:,g}",
                "verdict": self._verdict(target.row, is_met=target.is_met_by(value)),
            }
            for target in TARGETS
            if (value := target.value(self.results)) is not None
        ]

    def as_json(self) -> dict[str, object]:
        rows = {
            server: {
                row: {name: self._summary(server, row, name) for name in figures}
                for row, figures in rows.items()
            }
            for server, rows in self.results.rows.items()
        }
        return {
            "machine": self.machine,
            "plan": vars(self.plan) | {"commands_per_second": COMMANDS_PER_SECOND},
            "servers": rows,
            "targets": self.verdicts(),
            "failures": self.results.failures,
            "audits": self.results.audits,
        }

    def _summary(self, server: str, row: str, name: str) -> dict[str, object]:
        values = self.results.rows[server][row][name]
        spread = {"median": median(values), "lowest": min(values), "highest": max(values)}
        ratios = {key: self._beside(peer, server, row, name) for key, peer in PEERS.items()}
        if to_few := self._beside_few_guests(server, row, name):
            ratios["to_few_guests"] = to_few
        return spread | {"runs": values} | ratios

    def _beside_few_guests(self, server: str, row: str, name: str) -> float | None:
        smaller = re.sub(r" of [\d,]+, ", f" of {FEW_GUESTS}, ", row)  # as in `evening_row`
        if smaller == row or not name.endswith("_ms"):
            return None
        return self.results.ratio(name, (server, row), (server, smaller))

    def _beside(self, peer: str, server: str, row: str, name: str) -> float | None:
        if server == peer or name in SHARES:
            return None
        return self.results.ratio(name, (server, row), (peer, row))

    def _verdict(self, row: str, *, is_met: bool) -> str:
        plan = self.plan
        is_long = plan.soak_minutes >= SOAK_MINUTES if row == "soak" else plan.runs >= LEAST_RUNS
        verdict = "met" if is_met else "missed"
        return verdict if is_long and plan.scale == 1 else f"{verdict} in a trial"


def _number(value: float) -> str:
    return f"{value:,.{0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2}f}"
