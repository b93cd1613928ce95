"""Read the TOML that people write."""

import tomllib
from decimal import Decimal
from typing import Any

from core.refusals import Refusal, gettext_noop

DEEPEST = 20  # a prize's fruits are 6 deep
LONGEST_NUMBER_BITS = 1000


def read_toml(text: str) -> dict[str, Any]:
    try:
        fields = tomllib.loads(text, parse_float=Decimal)
    except ArithmeticError:  # an exponent that no `Decimal` can hold
        raise _too_many_digits() from None
    except (ValueError, RecursionError) as error:
        message = (
            gettext_noop('This is not valid TOML: %(cause)s. Use straight quotes ("), not curly.')
            if set(text) & set("“”")
            else gettext_noop("This is not valid TOML: %(cause)s.")
        )
        raise Refusal("invalid_message", message, cause=str(error)) from None
    _check_bounds(fields)
    return fields


def _check_bounds(value: object, depth: int = 0) -> None:
    """Dotted keys and hexadecimal let through what Python cannot even put in a message."""
    if isinstance(value, int) and value.bit_length() > LONGEST_NUMBER_BITS:
        raise _too_many_digits()
    if depth > DEEPEST:
        message = gettext_noop("The file may be nested at most %(most)s deep.")
        raise Refusal("invalid_message", message, most=DEEPEST)
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            _check_bounds(part, depth + 1)


def _too_many_digits() -> Refusal:
    return Refusal("invalid_message", gettext_noop("A number in the file has far too many digits."))
