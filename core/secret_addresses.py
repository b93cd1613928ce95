"""Addresses that open something to whoever knows them: a ticket's, a volunteer's, a projector's."""

import re

_PAGE = re.compile(r"/(join|desk/join|show)/[^/]", re.IGNORECASE)
# A typed code may have spaces in it. `nights/show/` is only a folder, such as in a traceback.
_SECRET = re.compile(
    r"""((?<!nights)(?:/|%2F)(?:join|show)(?:/|%2F))(?![\s'"])[^/\n'"]+""", re.IGNORECASE
)


def is_secret(path: str) -> bool:
    return _PAGE.match(path) is not None


def without_secrets(text: str) -> str:
    """
    >>> without_secrets("Forbidden: /join/acde fhjk mnpq/, from /join/")
    'Forbidden: /join/***/, from /join/'
    """
    return _SECRET.sub(r"\1***", text)
