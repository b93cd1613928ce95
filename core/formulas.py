"""Keep a spreadsheet from running text as a formula, in a way that can be undone."""

import re

# A spreadsheet that expects another separator starts a cell inside our text, quoted or not.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
# Apostrophes are looked past, so that text that has its own gets one more and loses only that.
_FORMULA = r"""(?=['"\s]*[-=+@\t\r－＝＋＠])"""

_UNESCAPED = re.compile(_CELL_START + _FORMULA)
_ESCAPED = re.compile(f"{_CELL_START}'{_FORMULA}")


def escape_formulas(text: str) -> str:
    """
    >>> escape_formulas("=1+1"), escape_formulas("O'Hara")
    ("'=1+1", "O'Hara")
    """
    return _UNESCAPED.sub("'", text)


def unescape_formulas(text: str) -> str:
    return _ESCAPED.sub("", text) if "'" in text else text
