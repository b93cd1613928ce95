import signal
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from casino.backups.restoring import restore
from casino.management.base import CasinoCommand, Failure
from casino.storage import series
from casino.storage.archive import Manifest
from games.models import Round

VOIDED = _("Open rounds voided: %(rounds)d. Their stakes have gone back.")
STANDING_ON = _("Bets that stood from earlier rounds stand on, in a round with a new secret.")
GOING_ON = _("Open rounds that will go on: %(rounds)d.")
STILL_OPEN = _(
    "Open rounds that will go on: %(rounds)d. If play went on after the backup, their secrets "
    "are known, so restore again with --replace --void-open-rounds."
)


class Command(CasinoCommand):
    help = _("Bring a backup back into an empty casino, on either database.")
    needs_database = False  # a refusal must leave it as it was, or not there at all

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        replace = _("replace a casino that has data, keeping a copy of it in the data folder")
        parser.add_argument("--replace", action="store_true", help=replace)
        void = _("void the rounds that were open, whose secrets later play has shown")
        parser.add_argument("--void-open-rounds", dest="void", action="store_true", help=void)

    def handle(self, *args: Any, file: Path, replace: bool, void: bool, **options: Any) -> None:
        if file == Path("-"):
            raise Failure(_("A backup cannot go through a pipe. Name a file."))
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up
        manifest, kept, open_rounds = restore(file, replace=replace, void=void)
        self.say(_("The casino has been restored from %(name)s.") % {"name": file})
        if manifest:
            moment = f"{timezone.localtime(manifest.taken_at):%Y-%m-%d %H:%M:%S}"
            self.say(_("It is as it was at %(moment)s.") % {"moment": moment})
        if kept:
            self.say(_("What was here before is in %(name)s.") % {"name": kept})
        if open_rounds:
            left_open = GOING_ON if _play_stopped_at(manifest) else STILL_OPEN
            self.say((VOIDED if void else left_open) % {"rounds": open_rounds})
        if void and Round.objects.unfinished().exists():
            self.say(STANDING_ON)
        if manifest and manifest.time_zone != settings.TIME_ZONE:
            advice = _("Its days went by %(then)s, not %(now)s. Set CASINO_TIME_ZONE to keep them.")
            self.say(advice % {"then": manifest.time_zone, "now": settings.TIME_ZONE})


def _play_stopped_at(manifest: Manifest | None) -> bool:
    """A later backup shows that a rescued one has been restored before, and played on from."""
    if not (manifest and manifest.rescued):
        return False
    return not any(other.manifest.taken_at > manifest.taken_at for other in series.readable())
