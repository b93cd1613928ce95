from argparse import ArgumentParser
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.wording import in_words
from casino.floor import apply_floor, read_floor
from casino.management.base import CasinoCommand
from casino.text_files import read_text


class Command(CasinoCommand):
    help = _("Import a file, all or nothing.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=["floor"])
        parser.add_argument("file", help=_("the file, or - for standard input"))
        parser.add_argument("--dry-run", action="store_true", help=_("only say what would change"))

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        floor = read_floor(read_text(file))
        with transaction.atomic():
            changes = apply_floor(floor)
            transaction.set_rollback(dry_run)
        for refusal in changes.left_alone:
            self.say(in_words(refusal))
        changed = [_("the house settings")] * changes.house + changes.tables
        if not changed:
            self.stdout.write(_("Nothing to change."))
        else:
            done = _("Would set: %(what)s.") if dry_run else _("Set: %(what)s.")
            self.stdout.write(done % {"what": ", ".join(changed)})
