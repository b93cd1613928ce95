"""Keep a spreadsheet from running text as a formula, in a way that can be undone."""

import re

# A spreadsheet that expects another separator starts a cell inside our text, quoted or not.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
# Apostrophes are looked past, so that text that has its own gets one more and loses only that.
_FORMULA = r"""(?=['"\s]*[-=+@\t\r－＝＋＠])"""

_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARDED = re.compile(f"{_CELL_START}'{_FORMULA}")


def guarded(text: str) -> str:
    """
    >>> guarded("=1+1"), guarded("O'Hara")
    ("'=1+1", "O'Hara")
    """
    return _UNGUARDED.sub("'", text)


def unguarded(text: str) -> str:
    return _GUARDED.sub("", text) if "'" in text else text
