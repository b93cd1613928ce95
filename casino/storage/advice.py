"""What a host is told to do about a loss, in the active language."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from casino.storage import markers, series
from casino.storage.databases import sqlite_path
from core.db_faults import Fault, Loss
from core.refusals import Refusal
from core.translation import in_words

_FOLDER_VARIABLES = ("CASINO_DATA_DIR", "CASINO_BACKUP_DIR")


class Remedy(NamedTuple):
    words: str
    command: str = ""


def refusal_for(loss: Loss) -> Refusal:
    steps = [Remedy(f"{in_words(loss.phrase)} {_('Nothing has been changed.')}"), *recovery_steps()]
    if loss.fault is Fault.LOST_EARLIER:
        words = _("If you have put the right files back yourself, delete %(name)s.")
        steps.append(Remedy(words % {"name": markers.loss_marker()}))
    return Refusal("database_lost", "%(advice)s", advice=as_text(steps))


def recovery_steps() -> list[Remedy]:
    afresh = _("Or, to start a new casino and set aside what is left of this one:")
    steps = [_from_the_latest_backup(), Remedy(afresh, _command("start-afresh"))]
    if not sqlite_path():  # it may hold a password, so it is not shown
        steps.append(Remedy(_("Keep CASINO_DATABASE_URL as it is for either command.")))
    return steps


def restoring(backup: Path | str, *, has_everything: bool = False) -> str:
    """If play went on after a backup, it has given away the secrets of the rounds open in it."""
    voiding = [] if has_everything else ["--void-open-rounds"]
    return _command("restore", str(backup), "--replace", *voiding)


def as_text(steps: list[Remedy]) -> str:
    return "\n".join(f"{words}\n    {command}" if command else words for words, command in steps)


def _from_the_latest_backup() -> Remedy:
    if not (latest := series.latest()):
        words = _("There is no automatic backup in %(folder)s. If you have one of your own:")
        return Remedy(words % {"folder": series.folder()}, restoring("FILE"))
    moment = f"{timezone.localtime(latest.manifest.taken_at):%Y-%m-%d %H:%M}"
    if latest.kind is series.BackupKind.RESCUED:
        words = _("The latest backup was rescued at %(moment)s, as play stopped. To restore it:")
        return Remedy(words % {"moment": moment}, restoring(latest.path, has_everything=True))
    words = _("The latest backup is from %(moment)s. To restore it, without what came after:")
    return Remedy(words % {"moment": moment}, restoring(latest.path))


def _command(*arguments: str) -> str:
    """To paste into any terminal, where `casino` may not be on the path, or mean another casino."""
    program = shutil.which("casino", path=Path(sys.executable).parent)
    words = [*([program] if program else [sys.executable, "-m", "casino"]), *arguments]
    if sys.platform == "win32":  # whose two shells set a variable differently
        return subprocess.list2cmdline(words)
    folders = [
        f"{name}={shlex.quote(str(Path(given).expanduser().resolve()))}"
        for name in _FOLDER_VARIABLES
        if (given := os.environ.get(name))
    ]
    return " ".join([*folders, shlex.join(words)])
