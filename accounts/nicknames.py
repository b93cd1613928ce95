"""Which names may be chosen: RFC 8266's, of letters and simple punctuation, and nobody else's."""

from collections.abc import Collection

import regex
from precis_i18n import get_profile

from accounts.lookalikes import look_alike
from accounts.names import INVISIBLE, nickname_key, tidy, visible
from core.refusals import Refusal, gettext_noop

LONGEST = 30

_PROFILE = get_profile("NicknameCaseMapped")
# Persian and Bengali keyboards write joiners in more places than the RFC allows for.
_USUAL_JOINER = regex.compile(r"(?<=[\p{scx=Arabic}\p{scx=Bengali}])[\u200c\u200d]")
# No brackets and no #: they mark the demo's bots and erased players. The last four signs
# belong to Japanese, Tibetan and Hebrew names.
_SHAPE = regex.compile(
    r"(?=[\p{L}\p{N}_])(?:[\p{L}\p{N}][\p{Mn}\p{Mc}\u200c\u200d]*|[-_ .'‘’·@+・་׳״])+"
)
# The same mark twice is drawn once, and a tall pile covers the line above.
_PILED_MARKS = regex.compile(r"(\p{Mn})\1|\p{Mn}{5}")


def read_nickname(typed: str, *, any_shape: bool = False) -> str:
    """The name as it will be shown, whether or not somebody has it.

    `any_shape` lifts the limits on length and punctuation.

    >>> read_nickname("  Ｇal·la   D´Arcy")
    "Gal·la D'Arcy"
    """
    name = tidy(typed)
    if not visible(name).strip():
        raise Refusal("blank_name", gettext_noop("That name would show as blank."))
    if not (any_shape or (len(name) <= LONGEST and _SHAPE.fullmatch(visible(name)))):
        message = gettext_noop("Use up to 30 letters, digits, spaces, dots and hyphens.")
        raise Refusal("invalid_name", message)
    try:
        # The RFC has the middle dot only in Catalan's l·l, but Chinese names use it too.
        _PROFILE.enforce(_USUAL_JOINER.sub("", name).replace("·", "."))
    except UnicodeEncodeError as error:
        raise _unwanted(error.object[error.start]) from None
    if stray := INVISIBLE.search(name.replace("\u200c", "").replace("\u200d", "")):
        raise _unwanted(stray[0])  # to the RFC, the blank of Braille is a symbol like any other
    if _PILED_MARKS.search(name):
        raise Refusal("invalid_name", gettext_noop("That name has too many marks on one letter."))
    return name


def clash(name: str, taken: Collection[str]) -> Refusal | None:
    """Why the name cannot stand beside those."""
    same = [each for each in taken if nickname_key(each) == nickname_key(name)]
    if any(INVISIBLE.findall(each) == INVISIBLE.findall(name) for each in same):
        return Refusal("nickname_taken", gettext_noop("That name is taken."))
    if same:
        message = gettext_noop("That name is taken: it differs only by an invisible character.")
        return Refusal("nickname_taken", message)
    if any(look_alike(each, name) for each in taken):
        message = gettext_noop("That name looks too much like one that is taken.")
        return Refusal("nickname_alike", message)
    return None


def _unwanted(char: str) -> Refusal:
    if INVISIBLE.match(char):
        message = gettext_noop("That name has an invisible character. Clear it and type it again.")
        return Refusal("invalid_name", message)
    message = gettext_noop("A name cannot have “%(character)s” there.")
    return Refusal("invalid_name", message, character=char)
