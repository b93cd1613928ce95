"""The line on which a TOML file sets a key, which `tomllib` does not keep."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from core.refusals import KeyPath

# Brackets and line ends, and the strings and comments inside which they do not count.
_TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"|' r"'''.*?'{3,5}|'[^']*'|#[^\n]*|[][{}\n]",
    re.DOTALL,
)


class KeyLines:
    r"""Of a text that is valid TOML.

    >>> lines = KeyLines('[[tables]]\nslug = "a"\n\n[[tables]]\nslug = "b"')
    >>> lines.of(("tables", 1, "slug")), lines.of(("tables", 1, "missing"))
    (5, 4)
    """

    def __init__(self, text: str) -> None:
        self._lines: dict[KeyPath, int] = {}
        self._last_items: dict[KeyPath, int] = {}
        table: KeyPath = ()
        for line, statement in _statements(text):
            if statement.startswith("["):
                path = table = self._table_headed(statement)
            else:
                path = (*table, *_keys(tomllib.loads(statement)))
            for length in range(1, len(path) + 1):
                self._lines.setdefault(path[:length], line)

    def of(self, path: KeyPath) -> int:
        """The key's line, or else that of the nearest table or list that holds it."""
        holders = (path[:length] for length in range(len(path), 0, -1))
        return next((self._lines[each] for each in holders if each in self._lines), 1)

    def _table_headed(self, header: str) -> KeyPath:
        *outer, own = _keys(tomllib.loads(header))
        path: KeyPath = ()
        for key in outer:
            path = (*path, key)
            if path in self._last_items:
                path = (*path, self._last_items[path])
        path = (*path, own)
        if not header.startswith("[["):
            return path
        self._last_items[path] = self._last_items.get(path, -1) + 1
        return (*path, self._last_items[path])


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each header and each assignment, with the line on which it starts."""
    line, start, depth = 1, 0, 0
    for token in _TOKEN.finditer(f"{text}\n"):
        depth += (token[0] in {"[", "{"}) - (token[0] in {"]", "}"})
        if token[0] == "\n" and not depth:
            lines = text[start : token.end()]
            if (statement := lines.strip()) and not statement.startswith("#"):
                yield line, statement
            line, start = line + lines.count("\n"), token.end()


def _keys(value: Any) -> Iterator[str]:
    """The parts of a statement's dotted key."""
    while isinstance(value, dict) and len(value) == 1:
        ((key, value),) = value.items()
        yield key
