"""A table's row in the plan's form: what most hosts change. Its own form has the rest."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext

from accounts.backoffice.labels import in_labels
from cashier.fields import AmountInput
from core.money import format_amount
from core.refusals import Refusal
from core.translation import in_words
from games.admin.table_form import BLINDS, WORDING
from games.engine.game import Json
from games.models import Table
from nights.admin.plan_fields import LineField
from nights.planning.blinds import suited_to
from nights.planning.table_kinds import TableKind, kind_of, table_kinds

STAKES = ("min_stake", "max_stake")
BLINDS_AND_BUY_INS = (*BLINDS, "min_buy_in", "max_buy_in")


@dataclass
class TableRow:
    form: forms.BaseForm
    prefix: str
    stored: Json  # empty for one that is being added
    table: Table | None = None  # once it has been saved

    def __getitem__(self, part: str) -> forms.BoundField:
        return self.form[self.name_of(part)]

    def name_of(self, part: str) -> str:
        return f"{self.prefix}-{part}"

    @property
    def title(self) -> str:
        if not self.stored:
            return gettext("New table")
        return (self.table or Table(name=self.stored["name"])).title

    @property
    def kinds(self) -> list[TableKind]:
        """A table's game never changes."""
        if not self.stored:
            return list(table_kinds().values())
        return [kind for kind in table_kinds().values() if kind.game.name == self.stored["game"]]

    def add_to_the_form(self) -> None:
        shown = {"open": True} | (self.stored or self.kinds[0].written | {"overflow": True})
        has_own_name = shown["name"] != kind_of(shown).name
        initial = shown | {"kind": kind_of(shown).key, "name": self.title if has_own_name else ""}
        for part, field in self._fields():
            field.initial = initial.get(part)
            field.widget.attrs["aria-label"] = field.label = f"{self.title}: {field.label}"
            self.form.fields[self.name_of(part)] = field

    def written(
        self, slugs: Collection[str], names: Collection[str], room: int, starting_chips: int
    ) -> Json:
        """As a night file has it. A new one gets a slug and a name that no other has."""
        given = {
            part: self.form.cleaned_data[self.name_of(part)] for part, _field in self._fields()
        }
        kind = table_kinds()[given["kind"]]
        table = self.stored or kind.written | {"slug": _free(kind.game.name, "-", slugs, room)}
        name = given["name"] or (kind.name if self.stored else _free(kind.name, " ", names, 60))
        if self.stored and name == self.title:
            name = self.stored["name"]  # it was only shown in the host's language
        table = table | {"name": name, "open": given.get("open", True)}
        table |= {"rules": kind.rules} if kind.rules else {}
        table |= {"overflow": given["overflow"]} if kind.game.seats else {}
        amounts = {part: given[part] for part in _amounts_of(kind) if given[part] is not None}
        if _has_blinds(kind):
            amounts = suited_to(starting_chips, amounts)
        return table | {part: format_amount(amount) for part, amount in amounts.items()}

    def refuse(self, refusal: Refusal) -> None:
        labels = {name: label for name, (label, _help) in WORDING.items()}
        amounts = _amounts_of(table_kinds()[self.form.cleaned_data[self.name_of("kind")]])
        named = (part for part in amounts if part in in_words(refusal))
        part = next(named, "kind")
        self.form.add_error(self.name_of(part), in_labels(refusal, labels))

    def _fields(self) -> Iterable[tuple[str, forms.Field]]:
        choices = [(kind.key, kind.label) for kind in self.kinds]
        yield "kind", forms.ChoiceField(label=gettext("Game"), choices=choices)
        first, *others = self.kinds
        otherwise = gettext("Optional") if others else pgettext("table name", first.name)
        optional = forms.TextInput({"placeholder": otherwise})
        yield (
            "name",
            LineField(label=gettext("Name"), max_length=60, required=False, widget=optional),
        )
        if any(map(_has_stakes, self.kinds)):
            for part in STAKES:
                yield part, AmountInput(label=WORDING[part][0], required=bool(self.stored))
        if any(map(_has_blinds, self.kinds)):
            for part in BLINDS_AND_BUY_INS:
                field = AmountInput(label=WORDING[part][0], required=False)
                field.widget.attrs["placeholder"] = gettext("Automatic")
                yield part, field
        if any(kind.game.seats for kind in self.kinds):
            yield "overflow", forms.BooleanField(label=gettext("More when full"), required=False)
        if self.stored:
            yield "open", forms.BooleanField(label=gettext("In the lobby"), required=False)


def what_games_have() -> dict[str, Any]:
    """For the page's script, which hides what a new table's game has no use for."""
    return {
        key: {
            "stakes": _has_stakes(kind),
            "blinds": _has_blinds(kind),
            "overflow": bool(kind.game.seats),
        }
        for key, kind in table_kinds().items()
    }


def _has_stakes(kind: TableKind) -> bool:
    """A machine has a price instead, which its prizes depend on."""
    return all(part in kind.game.settings.model_fields for part in STAKES)


def _has_blinds(kind: TableKind) -> bool:
    return all(part in kind.game.settings.model_fields for part in BLINDS_AND_BUY_INS)


def _amounts_of(kind: TableKind) -> tuple[str, ...]:
    return STAKES if _has_stakes(kind) else BLINDS_AND_BUY_INS if _has_blinds(kind) else ()


def _free(stem: str, between: str, taken: Collection[str], longest: int) -> str:
    ends = (f"{between}{number}" if number > 1 else "" for number in count(1))
    tries = (stem[: max(1, longest - len(end))] + end for end in ends)
    return next(each for each in tries if each not in taken)
