from typing import Any

from django.utils.translation import gettext as _

from casino.loss.afresh import start_afresh
from casino.management.base import CasinoCommand


class Command(CasinoCommand):
    help = _("Start a new casino in place of one whose database is lost or damaged.")
    needs_database = False  # which would be refused

    def handle(self, *args: Any, **options: Any) -> None:
        for folder in start_afresh():
            self.say(_("What was here before is in %(name)s.") % {"name": folder})
        self.say(_("A new casino is ready to be served."))
