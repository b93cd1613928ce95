"""What a line of an exclusion list says, in English, Spanish or Catalan."""

import re
from collections.abc import Mapping
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from accounts.models import Exclusion
from casino.files.people import (
    DASHES,
    DOCUMENT_HEADINGS,
    NAME_HEADING,
    SURNAMES,
    read_document,
    read_name,
)
from casino.files.sheets.columns import Column, Layout
from casino.files.sheets.dates import Dates, looks_like_date
from casino.files.sheets.problems import cited, fault
from casino.files.sheets.words import folded
from core.refusals import gettext_noop

Reason = Exclusion.Reason

# Each is a value of the reason column, or the heading of a column of yes and no.
_REASONS = {
    Reason.CHEAT.value: r"cheat(er|ing|s|ers)?|trampos([oa]a?s?)?|tramp[ae]s?|fraude?|frau",
    Reason.PROBLEM_GAMBLER.value: (
        r"(problem|compulsive)gambl(ers?|ing)|gambling(problem|addict(ion)?)|ludopat(as?|es|ia)"
        r"|(jugadora?|juego|joc)(problematic|compulsi[uv]|patologic)[oa]?"
    ),
    Reason.SELF_EXCLUDED.value: r"selfexclu(ded|sion)|auto(excl[ou]|prohibi)[a-z]{1,5}",
    Reason.OTHER.value: r"others?|otr[oa]s?|(un)?altres?|altra|excluded|exclos|excluido|banned",
}
_YES = {"1", "yes", "y", "true", "si", "s", "x", "verdadero", "cert", "vertader"}
_TICKS = {"✓", "✔", "☑", "✅"}
_NO = {"0", "no", "n", "false", "falso", "fals"}
_NO_END = re.compile(
    r"na|none|null|never|forever|noend|indefini[a-z]+|permanente?(ly)?|nunca|mai|si?empre"
    r"|(sin|sense)(fin?|fecha|data|limite?)"
)

_STARTS_AS_A_DOCUMENT = re.compile(r"\W*[A-Za-z]{0,3}[\W_]*[A-Za-z]?\W*\d[^,;|\t]*")
_TIME_OR_YEAR = re.compile(r"[0-9]{1,2}:[0-9]{2}.*|(19|20)[0-9]{2}(\s+[^\W\d]{2}.*)?")


class Listed(NamedTuple):
    document: str
    name: str
    reason: str
    until: date | None

    @property
    def last_day(self) -> date:
        return self.until or date.max


def _is_document(text: str) -> bool:
    return bool(_STARTS_AS_A_DOCUMENT.fullmatch(text)) and not (
        _TIME_OR_YEAR.fullmatch(text) or (not text.isalnum() and looks_like_date(text))
    )


LAYOUT = Layout(
    [
        Column("document", [*DOCUMENT_HEADINGS, "id"], required=True),
        Column("name", [NAME_HEADING, r"player|persona?|jugador|cliente?"]),
        *SURNAMES,
        Column(
            "reason",
            [r"(exclusion)?reasons?|(motivo|motiu|razon|rao|causa)(exclusion?)?", "categor(y|ia)"],
        ),
        Column(
            "until",
            [
                r"(excluded|valid|banned|fecha|data|valido|excluido|exclos)?(until|hasta|finsa?l?)"
                r"|(fecha|data)?(fin?|final|limite?|caducidad|caducitat|vencimiento|venciment)"
                r"|(ends?|expires|expiry|expiration|until)(date|on)?|lastday"
            ],
        ),
        *(Column(reason, [f"(is|es)?({words})"]) for reason, words in _REASONS.items()),
    ],
    is_key=_is_document,
    without_header=["document", "name", "reason", "until"],
)


def read_listed(cells: Mapping[str, str], dates: Dates) -> Listed | None:
    """None for someone whom the file lists, but marks as not excluded."""
    if not (reason := _reason(cells)):
        return None
    until = cells.get("until", "")
    is_endless = until in DASHES or (until[0].isalpha() and _NO_END.fullmatch(folded(until)))
    return Listed(
        read_document(cells["document"]),
        read_name(cells),
        reason,
        None if is_endless else dates.read(until),
    )


def _reason(cells: Mapping[str, str]) -> str | None:
    flags = {reason: _is_marked(cells[reason]) for reason in _REASONS if reason in cells}
    if (given := cells.get("reason", "")) not in DASHES:
        return _reason_named(given)
    if flags:
        return next((reason for reason, is_marked in flags.items() if is_marked), None)
    return Reason.OTHER.value


@lru_cache
def _reason_named(text: str) -> str:
    plain = folded(text)
    for reason, words in _REASONS.items():
        if re.fullmatch(words, plain):
            return reason
    message = gettext_noop("%(text)s is not a known reason. The reasons are: %(reasons)s.")
    raise fault(message, text=cited(text), reasons=", ".join(_REASONS))


def _is_marked(text: str) -> bool:
    plain = folded(re.sub(r"[.,]0+$", "", text))
    if text in _TICKS or plain in _YES:
        return True
    if text in DASHES or plain in _NO:
        return False
    raise fault(gettext_noop("%(text)s is neither yes nor no."), text=cited(text))
