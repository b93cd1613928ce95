"""Stream the two large parts of a workbook: a sheet's cells and the text that they share.

openpyxl reads the rest. On these it is several times slower, and cannot tell an empty cell from
a formula that was never worked out.
"""

from collections.abc import Iterator
from typing import IO, NamedTuple, NoReturn
from xml.parsers import expat

from openpyxl.utils import column_index_from_string
from openpyxl.utils.escape import unescape

_CHUNK = 64 * 1024
_MOST_COLUMNS = 16_384


class StoredCell(NamedTuple):
    position: int
    type: str
    style: int
    text: str
    is_formula: bool


class _Part:
    """Gathers the text of `<v>` and `<t>` elements, except a name's phonetic reading."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._is_wanted = self._is_phonetic = False

    def read(self, source: IO[bytes]) -> Iterator[None]:
        """Pauses after each chunk."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        while chunk := source.read(_CHUNK):
            parser.Parse(chunk)
            yield
        parser.Parse(b"", True)
        yield

    def opened(self, tag: str, attributes: dict[str, str]) -> None:
        pass

    def closed(self, tag: str) -> None:
        pass

    def take_text(self) -> str:
        text = "".join(self._pieces)
        self._pieces.clear()
        return unescape(text) if "_x" in text else text

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if tag in {"v", "t"}:
            self._is_wanted = not self._is_phonetic
        elif tag == "rPh":
            self._is_phonetic = True
        else:
            self.opened(tag, attributes)

    def _characters(self, text: str) -> None:
        if self._is_wanted:
            self._pieces.append(text)

    def _end(self, name: str) -> None:
        if self._is_wanted:
            self._is_wanted = False
        elif (tag := name.rpartition(":")[2]) == "rPh":
            self._is_phonetic = False
        else:
            self.closed(tag)


class _SharedText(_Part):
    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []

    def closed(self, tag: str) -> None:
        if tag == "si":
            self.texts.append(self.take_text())


class _Sheet(_Part):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[int, list[StoredCell]]] = []
        self._cells: list[StoredCell] = []
        self._attributes: dict[str, str] = {}
        self._line = self._column = 0
        self._is_formula = False

    def opened(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "c":
            self._attributes, self._is_formula = attributes, False
        elif tag == "f":
            self._is_formula = True
        elif tag == "row":
            self._line, self._column = int(attributes.get("r", self._line + 1)), 0

    def closed(self, tag: str) -> None:
        if tag == "c":
            self._close_cell()
        elif tag == "row" and self._cells:
            self.rows.append((self._line, self._cells))
            self._cells = []

    def _close_cell(self) -> None:
        given = self._attributes.get
        letters = given("r", "").rstrip("0123456789")
        column = column_index_from_string(letters) if letters else self._column + 1
        if not self._column < column <= _MOST_COLUMNS:
            raise ValueError("a cell is out of place")
        self._column = column
        if (text := self.take_text()) or self._is_formula:
            style = int(given("s", 0))
            self._cells.append(
                StoredCell(column - 1, given("t", "n"), style, text, self._is_formula)
            )


def shared_texts(source: IO[bytes]) -> list[str]:
    part = _SharedText()
    for _pause in part.read(source):
        pass
    return part.texts


def stored_rows(source: IO[bytes]) -> Iterator[tuple[int, list[StoredCell]]]:
    """The rows that hold something, with their numbers."""
    part = _Sheet()
    for _pause in part.read(source):
        yield from part.rows
        part.rows.clear()


def _refuse_doctype(*_declaration: object) -> NoReturn:
    raise ValueError("no workbook has one, and its entities could swell without limit")
