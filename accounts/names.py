"""When two names count as the same."""

import unicodedata

import regex

# What Unicode says to draw as nothing, and the symbols and letters whose drawing is empty.
INVISIBLE = regex.compile(r"[\p{DI}\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159]")
_APOSTROPHE = regex.compile("[‘’‛ʻʼ′]")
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


def tidy(name: str) -> str:
    """In one Unicode form, with single spaces. An accent typed alone is meant as an apostrophe."""
    name = unicodedata.normalize("NFKC", name)
    return " ".join(name.replace(" \u0301", "'").replace("`", "'").split())  # the first was ´


def visible(name: str) -> str:
    return INVISIBLE.sub("", name)


def plain_spelling(name: str) -> str:
    """Without invisible characters, and with one kind of apostrophe."""
    return _APOSTROPHE.sub("'", tidy(visible(name)))


def nickname_key(nickname: str) -> str:
    """Equal for all the ways to type one nickname. Any text has one, since anyone may try it.

    >>> nickname_key("D’ARCY") == nickname_key("d'Arcy\u200b") != nickname_key("Darcy")
    True
    """
    return plain_spelling(literal_key(tidy(nickname))) or literal_key(nickname)


def literal_key(nickname: str) -> str:
    """Only case and spacing make no difference.

    Where two stored accounts would share a `nickname_key`, one has this in its place.
    """
    return " ".join(unicodedata.normalize("NFKC", nickname).casefold().split())


def key_to_store(nickname: str, stored: str) -> str:
    return stored if stored == literal_key(nickname) else nickname_key(nickname)


def name_key(first_name: str, last_name: str) -> str:
    """Case, accents, spacing and punctuation make no difference to a person's name."""
    letters = unicodedata.normalize("NFKD", first_name + last_name).casefold()
    return "".join(char for char in letters if char.isalnum())
