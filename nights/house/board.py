"""The standings as their page shows them. One board serves every viewer, in any language."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from cashier.templatetags.amounts import signed
from core.crowd import Shared
from games.live.protocol.parts import StandingsPart
from nights.bulletin import Stage
from nights.house.standings import LEADERS, HousePlacing, shared_standings


@dataclass(frozen=True)
class Board:
    is_final: bool
    everyone: list[HousePlacing]
    _html: dict[str, str] = field(default_factory=dict, compare=False)  # by language

    @classmethod
    def at(cls, stage: Stage) -> Self:
        """The stage is read first, so that final means final."""
        return cls(stage is Stage.OVER, shared_standings())

    @staticmethod
    def current() -> "Board":
        return house_board.afresh(Stage.current())

    def seen_by(self, player_id: int | None) -> StandingsPart:
        """In the active language. `line` counts from 0, among the leaders."""
        line = self._lines.get(player_id)
        return {
            "final": self.is_final,
            "heading": _("Final standings") if self.is_final else _("The standings so far"),
            "html": self._drawn(),
            "own": self._own_place(line) if player_id else "",
            "line": line if line is not None and line < LEADERS else None,
        }

    @cached_property
    def _lines(self) -> dict[int | None, int]:
        return {each.player_id: line for line, each in enumerate(self.everyone)}

    def _drawn(self) -> str:
        if (language := get_language() or "") not in self._html:
            context = {"leaders": self.everyone[:LEADERS]}
            self._html[language] = render_to_string("nights/_board.html", context)
        return self._html[language]

    def _own_place(self, line: int | None) -> str:
        if line is None:
            return _("You have no result in these standings.")
        own, words = self.everyone[line], _("Your place is %(place)s of %(players)s, with %(net)s.")
        return words % {"place": own.place, "players": len(self.everyone), "net": signed(own.net)}


house_board = Shared(Board.at, key=str)
