"""Every run's figures, by server, row and figure."""

from dataclasses import dataclass, field
from statistics import median


@dataclass
class Results:
    rows: dict[str, dict[str, dict[str, list[float]]]] = field(default_factory=dict)
    audits: dict[str, dict[str, object]] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)

    def add(self, server: str, row: str, runs: list[dict[str, float]]) -> None:
        figures = {name: [run[name] for run in runs] for name in runs[0]}
        self.rows.setdefault(server, {})[row] = figures

    def median(self, server: str, row: str, figure: str) -> float | None:
        values = self.rows.get(server, {}).get(row, {}).get(figure)
        return median(values) if values else None

    def ratio(self, figure: str, of: tuple[str, str], to: tuple[str, str]) -> float | None:
        """Between the medians of two rows, each given as its server and its name."""
        above, below = self.median(*of, figure), self.median(*to, figure)
        return above / below if above is not None and below else None

    @property
    def are_sound(self) -> bool:
        return not self.failures and all(audit["passed"] for audit in self.audits.values())
