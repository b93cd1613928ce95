"""When two names count as the same."""

import unicodedata

import regex

# Accents go, but not the marks that are a script's vowels. Modifier letters pass for apostrophes.
_UNSEARCHED = regex.compile(r"[^\p{L}\p{M}\p{N}\s]|[\P{ccc=0}\p{DI}\u02b9-\u02bf]")
# Letters whose stroke or ligature Unicode does not take apart.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


def search_key(*texts: str) -> str:
    """What staff search by: the words, without case, accents or punctuation.

    >>> search_key("MUÑOZ"), search_key("Gal·la", "D’Arcy"), search_key("Søren  Weiß")
    ('munoz', 'galla darcy', 'soren weiss')
    """
    text = " ".join(texts).replace("´", "")  # or it would fall apart into a space and an accent
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return " ".join(_UNSEARCHED.sub("", letters).translate(_PLAIN_LETTERS).split())


def nickname_key(nickname: str) -> str:
    """Case makes no difference, so that nobody can pass for another player."""
    return " ".join(unicodedata.normalize("NFKC", nickname).casefold().split())


def name_key(first_name: str, last_name: str) -> str:
    """Case, accents, spacing and punctuation make no difference to a person's name."""
    letters = unicodedata.normalize("NFKD", first_name + last_name).casefold()
    return "".join(char for char in letters if char.isalnum())
