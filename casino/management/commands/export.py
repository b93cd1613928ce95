import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from typing import Any

from django.utils.translation import gettext as _

from casino.floor import export_floor
from casino.management.base import CasinoCommand
from games.models import Round


def _round_records() -> Iterable[str]:
    finished = Round.objects.finished().order_by("finished_at", "table", "number")
    return map(json.dumps, finished.values_list("record", flat=True).iterator())


EXPORTS: dict[str, Callable[[], Iterable[str]]] = {
    "floor": lambda: [export_floor()],
    "rounds": _round_records,
}


class Command(CasinoCommand):
    help = _("Write the floor or the round records to standard output.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=EXPORTS)

    def handle(self, *args: Any, kind: str, **options: Any) -> None:
        for text in EXPORTS[kind]():
            self.stdout.write(text)
