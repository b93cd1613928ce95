"""The ready experiments. Each is only an address, like any that a reader makes."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

_ON_RED = {
    "game": "roulette", "rules": "european", "bet": "red", "bankroll": "1000", "stake": "1",
    "min": "0.10", "max": "500", "goal": "none", "way": "flat",
}  # fmt: skip


class Experiment(NamedTuple):
    name: str
    title: StrOrPromise
    about: StrOrPromise
    rounds: int
    players: int
    setups: list[dict[str, str]]  # how each differs from a flat bet on red

    @property
    def query(self) -> str:
        """In the order that `static/lab/fields.js` keeps."""
        fields = {
            f"{name}{suffix}": (_ON_RED | setup)[name]
            for name in _ON_RED
            for suffix, setup in zip(("", "2"), self.setups, strict=False)
        }
        return urlencode({"seed": 1, "rounds": self.rounds, "players": self.players, **fields})


EXPERIMENTS = [
    Experiment(
        "large-numbers",
        _("The law of large numbers"),
        _("Anything can happen in ten spins. What about ten thousand?"),
        rounds=10_000,
        players=1000,
        setups=[{}],
    ),
    Experiment(
        "martingale",
        _("Why martingale fails"),
        _("Double after every loss, beside a flat bet. Who pays for the many small wins?"),
        rounds=200,
        players=1000,
        setups=[{"bankroll": "255", "way": "martingale"}, {"bankroll": "255"}],
    ),
    Experiment(
        "two-zeros",
        _("One zero against two"),
        _("One more pocket on the wheel. How much can that matter?"),
        rounds=1000,
        players=1000,
        setups=[{"bankroll": "200"}, {"bankroll": "200", "rules": "american"}],
    ),
    Experiment(
        "variance",
        _("The same edge, another variance"),
        _("Red and a single number cost the same on average. Do they feel the same?"),
        rounds=1000,
        players=1000,
        setups=[{}, {"bet": "1"}],
    ),
]
