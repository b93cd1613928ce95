from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from accounts.audit_trail import Attribution
from casino.files.kinds import IMPORTS
from casino.files.night_choice import night_arguments
from casino.files.sheets.dates import DateOrder, UnclearDates
from casino.files.sheets.problems import causes_of
from casino.files.text_files import read_bytes
from casino.files.uploads import one_import_at_a_time
from casino.management.base import CasinoCommand, Failure
from core.refusals import Refusal
from core.translation import in_words


class Command(CasinoCommand):
    help = _("Import a file, all or nothing.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=IMPORTS)
        parser.add_argument("file", help=_("the file, or - for standard input"))
        parser.add_argument("--night", metavar="SLUG", help=_("the night that a guest list is for"))
        parser.add_argument("--dry-run", action="store_true", help=_("only say what would change"))
        parser.add_argument(
            "--dates",
            choices=[order.value for order in DateOrder],
            help=_("whether 01/02/2026 has the day or the month first"),
        )
        parser.add_argument("--reason", default="", help=_("for the audit trail"))

    def handle(self, *args: Any, kind: str, file: str, dry_run: bool, **options: Any) -> None:
        dates = DateOrder(options["dates"]) if options["dates"] else None
        try:
            about = night_arguments(IMPORTS[kind], options["night"])
            content = read_bytes(file)
            with one_import_at_a_time():  # or two runs at once would both claim the changes
                proposal = IMPORTS[kind].propose(content, dates, **about)
                if proposal.changes_anything and not dry_run:
                    proposal.carry_out(Attribution(None, options["reason"]))
        except Refusal as refusal:
            raise Failure(_explained(refusal)) from None
        for note in proposal.notes:
            self.say(in_words(note))
        self.stdout.write(proposal.summary(done=not dry_run))


def _explained(refusal: Refusal) -> str:
    lines = [in_words(cause) for cause in causes_of(refusal)]
    if isinstance(refusal, UnclearDates):
        lines.append(_("Add --dates dmy if the day is first, or --dates mdy if the month is."))
    return "\n".join([*lines, _("Nothing was imported.")])
