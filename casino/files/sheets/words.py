"""Compare words whatever their case, accents and punctuation."""

import re
import unicodedata
from functools import lru_cache

_LINKING_WORDS = frozenset({"d", "de", "del", "el", "l", "la", "of", "the"})


@lru_cache(maxsize=4096)  # a column repeats the same few words
def words_of(text: str) -> tuple[str, ...]:
    """
    >>> words_of("Data d'inici"), words_of("PROBLEM_GAMBLER"), words_of("25-Març")
    (('data', 'inici'), ('problem', 'gambler'), ('25', 'marc'))
    """
    letters = unicodedata.normalize("NFKD", text).casefold()
    plain = "".join(char for char in letters if not unicodedata.combining(char))
    return tuple(
        word for word in re.findall(r"[0-9]+|[^\W\d_]+", plain) if word not in _LINKING_WORDS
    )


def folded(text: str) -> str:
    """
    >>> folded("Nº de D.N.I."), folded("Ludópata")
    ('nodni', 'ludopata')
    """
    return "".join(words_of(text.replace(".", "")))
