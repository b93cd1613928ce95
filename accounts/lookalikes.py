"""When two names look the same, by Unicode's table of confusable characters (UTS 39)."""

import re
import unicodedata
from functools import cache

from accounts.names import plain_spelling

_HIDDEN_DOT = re.compile("(?<=[ij])\u0307")  # it is drawn over the letter's own


def look_key(name: str) -> str:
    """Equal for names that may look alike. The database finds them, and `look_alike` decides."""
    return _caseless(_skeleton(plain_spelling(name))).replace("i", "l")


def look_alike(one: str, other: str) -> bool:
    """Whether they can be mistaken, as they are written or in another case.

    >>> look_alike("Pere", "P\u0435re"), look_alike("paul", "PauI"), look_alike("toni", "\u0422ONI")
    (True, True, True)
    >>> look_alike("Jose", "José"), look_alike("Elia", "Ella"), look_alike("Ian", "Lan")
    (False, False, False)
    """
    # I passes for l, and is the capital of i, yet i does not pass for l: no one reading will do.
    one, other = plain_spelling(one), plain_spelling(other)
    return _by_shape(one) == _by_shape(other) or _by_letter(one) == _by_letter(other)


def _by_shape(name: str) -> list[str]:
    """Reads I as l, and keeps L apart from both."""
    return [_caseless(part) for part in _skeleton(name).split("L")]


def _by_letter(name: str) -> str:
    """Reads I as i. Other capitals go by their shape, which their small letters may not share."""
    letters = unicodedata.normalize("NFD", name)
    shapes = ((char, _skeleton(char)) for char in letters)
    return _caseless("".join(shape if shape.isupper() else char for char, shape in shapes))


def _caseless(text: str) -> str:
    return _skeleton(_skeleton(text.casefold()).casefold())  # twice, since 0 turns into O


def _skeleton(text: str) -> str:
    shapes = unicodedata.normalize("NFD", text).translate(_prototypes())
    return _HIDDEN_DOT.sub("", unicodedata.normalize("NFD", shapes))


@cache
def _prototypes() -> dict[int, str]:
    """Each confusable character, and the text that stands for all that look like it.

    The library lists every pair both ways, so that text is the one with the most partners.
    """
    from confusable_homoglyphs.confusables import confusables_data  # too slow for every command

    partners: dict[str, list[str]] = {}
    for text, others in confusables_data.items():
        partners.setdefault(_bare(text), []).extend(_bare(each["c"]) for each in others)

    def rank(text: str) -> tuple[bool, int, int]:
        return len(text) > 1, len(partners[text]), -ord(text[0])

    singles = (text for text in partners if len(text) == 1)
    return {ord(char): max(char, *partners[char], key=rank) for char in singles}


def _bare(text: str) -> str:
    return text.strip("\u200e")  # the table wraps right-to-left text in these marks
