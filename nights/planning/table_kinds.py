"""The kinds of table that a host picks from: each game, under each of its rule sets."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, get_args

from django.utils.translation import gettext, pgettext

from games.catalog import GAMES
from games.engine.game import AnyGame, Json
from nights.planning.tables import party_floor


class TableKind(NamedTuple):
    game: AnyGame
    rules: str
    usual: Json  # the party floor's table of that game, whose pace and stakes a new one takes

    @property
    def key(self) -> str:
        return f"{self.game.name}:{self.rules}"

    @property
    def is_one_of_several(self) -> bool:
        return bool(self.rules) and len(_rule_sets(self.game)) > 1

    @property
    def name(self) -> str:
        """As it is stored. Those of the starting lobby are translated where they are shown."""
        if self.is_one_of_several:
            return f"{self.rules.capitalize()} {self.game.title.lower()}"
        return str(self.usual.get("name", self.game.title))

    @property
    def label(self) -> str:
        if self.is_one_of_several:
            return pgettext("table name", self.name)
        return gettext(self.game.title)

    @property
    def written(self) -> Json:
        own = {"game": self.game.name, "name": self.name}
        return self.usual | own | ({"rules": self.rules} if self.rules else {})


@cache
def table_kinds() -> dict[str, TableKind]:
    return {kind.key: kind for game in GAMES.values() for kind in _kinds_of(game)}


def kind_of(written: Json) -> TableKind:
    game = GAMES[written["game"]]
    own = TableKind(game, written.get("rules", ""), {})
    return table_kinds().get(own.key, own)


def _kinds_of(game: AnyGame) -> Iterator[TableKind]:
    usual = next((each for each in party_floor() if each["game"] == game.name), {})
    for rules in sorted(_rule_sets(game), key=lambda each: each != usual.get("rules")) or [""]:
        yield TableKind(game, rules, usual)


def _rule_sets(game: AnyGame) -> tuple[str, ...]:
    field = game.settings.model_fields.get("rules")
    return get_args(field.annotation) if field else ()
