import gc
from typing import Any

from django.utils.translation import gettext as _

from casino.actions.audit import audit
from casino.management.base import CasinoCommand


class Command(CasinoCommand):
    help = _("Recompute every balance and every round.")

    def handle(self, *args: Any, **options: Any) -> None:
        gc.freeze()  # or every full collection would look through Django itself
        gc.set_threshold(50_000)
        found = audit()
        if found.first_difference:
            self.stdout.write(f"FAILED {found.first_difference}")
            raise SystemExit(1)
        checked = _("The books balance. Transfers: %(transfers)s. Rounds: %(rounds)s.")
        self.stdout.write(f"ok {checked % found._asdict()}")
