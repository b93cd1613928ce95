"""Files to import: the samples, and workbooks made to order."""

import io
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from tests.support.commands import run

SAMPLES = Path(__file__).parent.parent / "files"


def sample(name):
    return (SAMPLES / name).read_bytes()


def imported(kind, content, *options):
    with TemporaryDirectory() as folder:
        file = Path(folder) / "file"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return run("import", kind, file, *options)


def exported(kind, *options):
    return run("export", kind, *options).out


def workbook(*rows, then=lambda book: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    then(book)
    book.save(file)
    return file.getvalue()


def repacked(content, changes):
    """The workbook with each named part passed through its function, or added."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old:
        parts = dict.fromkeys(changes, b"") | {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name, part in parts.items():
            new.writestr(name, changes.get(name, bytes)(part))
    return file.getvalue()
