"""What a line of a guest list says, in English, Spanish or Catalan."""

import re
from datetime import date

from django.utils import timezone

from accounts import names
from accounts.age import is_implausibly_old
from casino.files.people import (
    DASHES,
    DOCUMENT_HEADINGS,
    NAME_HEADING,
    SURNAMES,
    read_document,
    read_name,
)
from casino.files.sheets.amounts import Amounts
from casino.files.sheets.columns import Column, Layout
from casino.files.sheets.dates import DateOrder
from casino.files.sheets.problems import cited, fault
from casino.files.sheets.sheet import Line, Sheet
from casino.files.sheets.words import words_of
from core.refusals import gettext_noop
from nights.planning.guest_list import MOST_ROWS, GuestList, GuestRow

_GUEST = r"(guests?|attendees?|invitees?|invitad[oa]s?|convida(ts?|da|des)|as?sistente?s?)"
_CHIPS = r"(chips|fichas|fitxes)"
_BIRTH = r"(birth|nacimiento|naixement|nac|naix)"

COLUMNS = (
    Column(
        "name",
        [
            r"(first|given|fore)names?|nombrepila",
            NAME_HEADING,
            f"{_GUEST}(full|first)?name|(name|nombre|nom){_GUEST}|name(and)?surnames?",
            f"{_GUEST}|participante?s?|players?|persona?|jugador(a|es|s)?",
        ],
        required=True,
    ),
    *SURNAMES,
    Column("chips", [f"(starting|initial)?{_CHIPS}(inicial(es|s)?)?", r"(starting)?stack"]),
    Column(
        "birth_date",
        [f"(date|fecha|data|f)?{_BIRTH}(date|day)?|dob|born(on)?|nacid[oa]|nascu(t|da)"],
    ),
    Column("document", DOCUMENT_HEADINGS),
)

_UNIT = re.compile(rf"[€$£]|eur(os?)?|{_CHIPS}", re.IGNORECASE)
_UNKNOWN = DASHES | {"?", "n/a", "#n/a", "null"}
_IN_A_TITLE = frozenset({
    "list", "lista", "listado", "llista", "llistat", "guests", "invitados", "convidats",
    "attendees", "asistentes", "assistents", "total", "totals", "totales", "subtotal",
    "date", "fecha", "data",
})  # fmt: skip
_REMARK = re.compile(r"#|sep=|.*:", re.DOTALL)
_BULLET = re.compile(r"^(?:[-*•·–]|[0-9]{1,4}[.)]-?)\s+")
# Cells that a list of names was not expected to have, and so were not split.
_FIGURES_APART = re.compile(r",\s*[0-9]|^[0-9]+,")
_ANY_CELLS = re.compile(rf"{_FIGURES_APART.pattern}|[;|\t]|[0-9][-./][0-9]{{2}}")


def _is_name(text: str) -> bool:
    """As opposed to a title, a total or a heading. Among the names, any text is one."""
    return (
        any(map(str.isalpha, text))
        and not _REMARK.match(text)
        and _IN_A_TITLE.isdisjoint(words_of(text[:200]))
        and COLUMNS[0].rank(text) is None
    )


LAYOUT = Layout(
    COLUMNS,
    is_key=_is_name,
    without_header=["name", "chips", "birth_date", "document"],
    key_is_words=True,
    most_lines=MOST_ROWS,
)


class GuestReader:
    def __init__(self, sheet: Sheet, order: DateOrder | None) -> None:
        self._sheet, start = sheet, sheet.start
        self._has_names_only = len(start.row.cells) == 1 or not (
            start.is_header or start.row.has_figures
        )
        self._unsplit = _FIGURES_APART if start.is_header else _ANY_CELLS
        self._amounts = Amounts((text for _line, text in sheet.column("chips")), _UNIT)
        self._dates = sheet.dates("birth_date", order)

    def read(self) -> GuestList:
        has_chips = "chips" in self._sheet.start.positions and not self._has_names_only
        return GuestList(self._sheet.read_each(self._row), has_chips)

    def _row(self, line: Line) -> GuestRow:
        chips, born, document = (
            "" if (text := line.cells.get(column, "")).lower() in _UNKNOWN else text
            for column in ("chips", "birth_date", "document")
        )
        cells = line.cells | {"name": _BULLET.sub("", line.cells["name"])}
        has_more = chips or born or document or self._unsplit.search(cells["name"])
        if self._has_names_only and has_more:
            message = gettext_noop(
                "There is more here than a name. "
                "Above the list, add a line that names its columns, such as “name” and “chips”."
            )
            raise fault(message)
        return GuestRow(
            line.number,
            _name(cells),
            self._chips(chips) if chips else None,
            self._birth_date(born) if born else None,
            read_document(document) if document else "",
        )

    def _chips(self, text: str) -> int:
        if (chips := self._amounts.hundredths(text)) < 0:
            raise fault(gettext_noop("The amount cannot be negative."))
        return chips

    def _birth_date(self, text: str) -> date:
        born, today = self._dates.read(text), timezone.localdate()
        if born > today or is_implausibly_old(today, born):
            raise fault(gettext_noop("%(text)s cannot be a date of birth."), text=cited(text))
        return born


def _name(cells: dict[str, str]) -> str:
    name = " ".join(read_name(cells).split()).strip(", ")
    if not names.search_key(name):
        raise fault(gettext_noop("The name is missing."))
    return name
