"""When two names count as the same."""

import unicodedata


def nickname_key(nickname: str) -> str:
    """Case makes no difference, so that nobody can pass for another player."""
    return " ".join(unicodedata.normalize("NFKC", nickname).casefold().split())


def name_key(first_name: str, last_name: str) -> str:
    """Case, accents, spacing and punctuation make no difference to a person's name."""
    letters = unicodedata.normalize("NFKD", first_name + last_name).casefold()
    return "".join(char for char in letters if char.isalnum())
