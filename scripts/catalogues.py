"""Keep the catalogues in step with the code. Only extraction needs gettext's programs."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import polib

ROOT = Path(__file__).resolve().parents[1]
LOCALE = ROOT / "casino" / "locale"
SOURCES = ("accounts", "cashier", "casino", "core", "games", "nights", "static", "templates")
LAB = "lab"  # its scripts' texts are kept apart, or every table's page would load them
DOMAINS = ("django", "djangojs", LAB)
LANGUAGES = sorted(folder.parent.name for folder in LOCALE.glob("*/LC_MESSAGES"))

HEADER = """\
Casino's texts, under the project's licence.
The translations were written by a language model, and no native speaker has reviewed them.
After an edit, run scripts/translations."""
METADATA = {
    "Project-Id-Version": "casino",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n != 1);",
}
_MAKEMESSAGES = """
import sys
from django.core.management.commands.makemessages import Command
Command.xgettext_options += ["--keyword=pgettext_noop:1c,2"]
Command().run_from_argv(["django-admin", "makemessages", *sys.argv[1:]])
"""
_PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[sd]")
_MARKUP = re.compile(r"</?[a-z][^>]*>")

Key = tuple[str | None, str, str]


def path_of(language: str, domain: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / f"{domain}.po"


def key_of(entry: polib.POEntry) -> Key:
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def extract(domain: str) -> polib.POFile:
    """Every marked text. It works on a copy, as `makemessages` litters the source with files."""
    apart = [LAB] if domain == "djangojs" else []
    skipped = shutil.ignore_patterns("locale", "migrations", "__pycache__", *apart)
    sources, domain = ([f"static/{LAB}"], "djangojs") if domain == LAB else (list(SOURCES), domain)
    options = ["--domain", domain, "--locale", "en", "--add-location", "file"]
    bare = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    with TemporaryDirectory() as name:
        copy = Path(name)
        for source in sources:
            shutil.copytree(ROOT / source, copy / source, ignore=skipped)
        (copy / "locale").mkdir()
        command = [sys.executable, "-c", _MAKEMESSAGES, *options, "--verbosity", "0"]
        subprocess.run(command, cwd=copy, env=bare, check=True)
        return polib.pofile(copy / "locale" / "en" / "LC_MESSAGES" / f"{domain}.po")


def merged(marked: polib.POFile, old: polib.POFile, language: str) -> polib.POFile:
    """The marked texts and no others. A changed text starts blank: nothing is guessed."""
    known = {key_of(entry): entry for entry in old.translated_entries()}
    new = polib.POFile(wrapwidth=0)
    new.header = HEADER
    new.metadata = METADATA | old.metadata | {"Language": language}
    for entry in marked:
        written = known.get(key_of(entry), entry)
        new.append(
            polib.POEntry(
                msgctxt=entry.msgctxt,
                msgid=entry.msgid,
                msgid_plural=entry.msgid_plural,
                msgstr=written.msgstr,
                msgstr_plural=written.msgstr_plural,
                comment=entry.comment,
                tcomment=written.tcomment,
                occurrences=entry.occurrences[:1],
                flags=entry.flags,
            )
        )
    return new


def faults(catalogue: polib.POFile) -> Iterator[str]:
    for entry in catalogue:
        if fault := _fault_in(entry):
            yield f"{entry.linenum}: {fault}: {entry.msgid}"


def _fault_in(entry: polib.POEntry) -> str | None:
    if not entry.translated():
        return "untranslated"
    for form, text in (entry.msgstr_plural or {0: entry.msgstr}).items():
        english = entry.msgid_plural if form else entry.msgid
        if _placeholders(text) != _placeholders(english):
            return "other placeholders"
        if sorted(_MARKUP.findall(text)) != sorted(_MARKUP.findall(english)):
            return "other markup"
    return None


def _placeholders(text: str) -> tuple[set[str], int]:
    """And how many lone percent signs there are, since one would break the filling."""
    return set(_PLACEHOLDER.findall(text)), _PLACEHOLDER.sub("", text).count("%")


def update(path: Path, marked: polib.POFile, language: str) -> list[str]:
    old = polib.pofile(path) if path.exists() else polib.POFile()
    path.write_text(str(merged(marked, old, language)), encoding="utf-8", newline="\n")
    saved = polib.pofile(path)
    path.with_suffix(".mo").write_bytes(saved.to_binary())
    return [f"{path.relative_to(ROOT)}:{fault}" for fault in faults(saved)]


def main() -> None:
    if not shutil.which("xgettext"):
        sys.exit("Extraction needs GNU gettext. On Debian: apt install gettext")
    left = []
    for domain in DOMAINS:
        marked = extract(domain)
        for language in LANGUAGES:
            left += update(path_of(language, domain), marked, language)
    if left:
        sys.exit("\n".join([*left, f"{len(left)} to mend. Then run this again, to compile."]))
    sys.stdout.write("Everything is translated and compiled.\n")


if __name__ == "__main__":
    main()
