"""Identity documents: the one normal form that the door and the exclusion list share."""

import re
import unicodedata

from stdnum.es import dni, nie

from core.refusals import Refusal, gettext_noop

_DNI = re.compile(r"(?:ES)?0*([0-9]{1,8})([A-Z])")
_NIE = re.compile(r"(?:ES)?([XYZ])0*([0-9]{1,7})([A-Z])")
_BARE_DNI = re.compile(r"(?:ES(?=[0-9]{8}))?0*([0-9]{1,8})")
# With the words that a card prints before the number, and any letters after it.
_ANY_LETTER = re.compile(r"(?:ESP?|DNI|NIF|NIE)*([XYZ]?)0*([0-9]{1,8})[A-Z]*")
_ANY_DOCUMENT = re.compile(r"[A-Z0-9]{4,20}")


def normal_form(number: str) -> str:
    """One spelling for a document, whatever type its holder says it is.

    >>> normal_form("es 1.234.567-l"), normal_form("X01234567L"), normal_form("ab-123 456")
    ('01234567L', 'X1234567L', 'AB123456')
    """
    compact = _compact(number)
    spanish = _as_spanish(compact)
    if spanish and kind_of(spanish) != "other":
        return spanish
    if len(compact) >= 7 and (bare := _BARE_DNI.fullmatch(compact)):
        return bare[1].zfill(8)
    return compact


def kind_of(document: str) -> str:
    if re.fullmatch("[0-9]{8}[A-Z]", document):
        return "dni" if dni.calc_check_digit(document[:8]) == document[8] else "other"
    is_nie = re.fullmatch("[XYZ][0-9]{7}[A-Z]", document) and nie.is_valid(document)
    return "nie" if is_nie else "other"


def read_document(number: str, *, spanish: bool) -> str:
    """The normal form of a number that passes its checks. `spanish` means a DNI or NIE."""
    document = normal_form(number)
    if spanish and kind_of(document) == "other":
        raise Refusal(
            "invalid_document",
            gettext_noop("The check letter does not match the number.")
            if _as_spanish(document)
            else gettext_noop("A DNI is written like 12345678Z, and an NIE like X1234567L."),
        )
    if not _ANY_DOCUMENT.fullmatch(document):
        message = gettext_noop("A document number is 4 to 20 letters and digits.")
        raise Refusal("invalid_document", message)
    return document


def looks_spanish(number: str) -> bool:
    """Whether a number of no stated type has the shape of a DNI or NIE."""
    return len(compact := _compact(number)) >= 8 and _as_spanish(compact) is not None


def exclusion_key(document: str) -> str:
    """What documents are matched on. A DNI or NIE is the same with any check letter, or none.

    >>> exclusion_key("01234567L") == exclusion_key(normal_form("1234567"))
    True
    >>> exclusion_key("X1234567L"), exclusion_key("X01234567A"), exclusion_key("AB123456")
    ('X1234567', 'X1234567', 'AB123456')
    >>> exclusion_key("DNI12345678Z"), exclusion_key("12345678ZZ")
    ('12345678', '12345678')
    """
    return _without_letter(document) or document


def apart_key(document: str) -> str:
    """The key of a passport that staff have told apart from the DNI or NIE that it resembles."""
    return f"={document[-19:]}"  # as long as a key may be: the digits come late enough


def keys_to_search(number: str) -> list[str]:
    """Every key under which a typed number may be stored."""
    document = normal_form(number)
    return [exclusion_key(document), apart_key(document)] if document else []


def passes_for_spanish(document: str) -> bool:
    """Whether it could be a DNI or NIE whose check letter was dropped or changed."""
    return kind_of(document) == "other" and _without_letter(document) is not None


def masked(document: str) -> str:
    """
    >>> masked("12345678Z")
    '••••••78Z'
    """
    return document[-(len(document) // 3) :].rjust(len(document), "•")


def _compact(number: str) -> str:
    if number.isascii() and number.isalnum():  # most lines of a long list
        return number.upper()
    # Dashes of every width and invisible marks come along when a number is pasted.
    return "".join(
        char
        for char in unicodedata.normalize("NFKC", number).upper()
        if not (char.isspace() or char == "." or unicodedata.category(char) in {"Pd", "Cf"})
    )


def _without_letter(document: str) -> str | None:
    if not (parts := _ANY_LETTER.fullmatch(document)):
        return None
    stem = parts[1] + parts[2].zfill(8 - len(parts[1]))
    return stem if len(stem) == 8 else None


def _as_spanish(compact: str) -> str | None:
    if parts := _DNI.fullmatch(compact):
        return parts[1].zfill(8) + parts[2]
    if parts := _NIE.fullmatch(compact):
        return parts[1] + parts[2].zfill(7) + parts[3]
    return None
