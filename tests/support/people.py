"""Invented people, with documents that pass the door."""

import itertools

from stdnum.es import dni

PASSWORD = "velvet-croupier-17"
_serial = itertools.count(40_000_001)


def new_dni():
    digits = str(next(_serial))
    return digits + dni.calc_check_digit(digits)


def registration(nickname, **changes):
    """What `/register/` is sent."""
    return {
        "nickname": nickname,
        "password1": PASSWORD,
        "password2": PASSWORD,
        "document_type": "dni",
        "document_number": new_dni(),
        "first_name": nickname,
        "last_name": "Ejemplo",
        "address": "Calle Inventada 1",
        "birth_date": "1990-05-17",
        **changes,
    }
