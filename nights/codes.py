"""The codes on tickets and posters, which people copy by hand in a dim room."""

import secrets
import textwrap
import unicodedata

# No two can be taken for each other, nor for a character that is left out. Twelve hold 53 bits.
ALPHABET = "34679ACDEFHJKMNPQRTWXY"
LENGTH = 12


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def code_from(digest: bytes) -> str:
    """As hard to guess as a new one, if the digest is."""
    number, base = int.from_bytes(digest), len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(LENGTH))


def read_code(typed: str) -> str:
    """As it is stored, whatever its case and spacing.

    >>> read_code(" acde-fhjk mnpq")
    'ACDEFHJKMNPQ'
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))


def in_groups(code: str) -> str:
    """
    >>> in_groups("ACDEFHJKMNPQ")
    'ACDE-FHJK-MNPQ'
    """
    return "-".join(textwrap.wrap(code, 4))
