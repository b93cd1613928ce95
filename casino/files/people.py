"""The columns that every list of people has: names and documents."""

import re
import unicodedata
from collections.abc import Mapping

from accounts import documents
from accounts.models import Exclusion, Player
from casino.files.sheets.columns import Column
from casino.files.sheets.problems import fault
from core.refusals import Refusal, gettext_noop

_NUMBER = r"(n|no|nr|num|numero|number)"
_DOCUMENT = r"(documento?s?|docs?|dnis?|nie|nif|passport|pasaporte|passaport)"
_IDENTITY = r"(id|identity|identidad|identitat|identificacion?|identification)"

DOCUMENT_HEADINGS = (
    f"{_NUMBER}?{_IDENTITY}?{_DOCUMENT}((or?)?{_DOCUMENT})*{_IDENTITY}?{_NUMBER}?",
    f"(national|{_NUMBER}){_IDENTITY}|{_IDENTITY}(card|{_NUMBER})|identi[a-z]+",
)
NAME_HEADING = (
    r"(full|first|given)?names?|nombres?(completo|y?apellidos)?|nom(complet|i?cognoms)?"
    r"|apellidosy?nombre|cognomsi?nom"
)
SURNAMES = (
    Column("surname", [r"surnames?|(last|family)names?|(primer)?(apellidos?|cognoms?)1?"]),
    Column("second_surname", [r"(segundo|segon)(apellido|cognom)|(apellido|cognom)2"]),
)
DASHES = {"", "-", "–", "—"}

_SPOILT = re.compile(r"[0-9][.,]?[0-9]*E\+[0-9]+|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{2,4}")
_WITH_DECIMALS = re.compile(r"(?<=^[0-9]{4})([0-9]*)[.,]00?$")
_A_WORD_APART = re.compile(r"(^|\s)[^\W\d]{4,}(\s|$)")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\xa0]+")
_LONGEST_NAME = 200


def read_document(text: str) -> str:
    if not text:
        raise fault(gettext_noop("The document number is missing."))
    if _SPOILT.fullmatch(text):
        message = gettext_noop(
            "The document number reads as a date or a rounded number. "
            "Format its column as text, and type it again."
        )
        raise fault(message)
    if _A_WORD_APART.search(text) and not (text.isalpha() and text.isupper()):
        raise fault(gettext_noop("There are words where the document number should be."))
    number = _WITH_DECIMALS.sub(r"\1", text.removeprefix("'"))
    try:
        return documents.read_document(number, spanish=documents.looks_spanish(number))
    except Refusal:
        # A foreign document may have a DNI's shape. One that is known here is no slip.
        document = documents.normal_form(number)
        if any(model.objects.filter(document=document).exists() for model in (Exclusion, Player)):
            return document
        raise


def read_name(cells: Mapping[str, str]) -> str:
    parts = filter(None, map(cells.get, ("name", "surname", "second_surname")))
    name = _UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", " ".join(parts))).strip()
    if len(name) > _LONGEST_NAME:
        raise fault(gettext_noop("The name has more than %(most)s characters."), most=_LONGEST_NAME)
    if name[1:8].isdigit() and documents.looks_spanish(name):
        raise fault(gettext_noop("The name is a document number. Give each its own line."))
    return name
