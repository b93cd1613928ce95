from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from cashier.commission import price_warning
from cashier.days import open_day
from casino.config.environment import data_dir
from casino.loss.data_folder import clear_folder_warning
from casino.management.base import CasinoCommand, Failure
from casino.report.wrong_date import date_warning
from casino.serving.scaling import check_redis, check_workers, connections_warning
from casino.serving.server import serve, serve_with_workers
from casino.setup.first_staff import setup_path
from nights.network.addresses import listening
from nights.network.lan import interfaces
from nights.network.terminal import invitation


class Command(CasinoCommand):
    help = _("Run the casino.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port", type=int, default=8000, help=_("8000 by default; 0 takes any free port")
        )
        lan = _("let phones on the same network in, and show them the way with a QR code")
        parser.add_argument("--lan", action="store_true", help=lan)
        workers = _("how many processes serve; more than one needs PostgreSQL and Redis")
        parser.add_argument("--workers", type=int, default=1, metavar="N", help=workers)
        demo = _("run a throwaway casino instead, with some history and bots at the tables")
        parser.add_argument("--demo", action="store_true", help=demo)
        parser.allow_abbrev = False  # `casino.cli` acts on --demo, and knows no other spelling

    def check_options(self, **options: Any) -> None:
        if options["port"] not in range(65536):
            raise Failure(_("A port is a number from 0 to 65535."))
        if options["demo"] and options["workers"] > 1:
            raise Failure(_("The demo runs in one process, on its own data. Leave out --workers."))
        check_workers(options["workers"])
        check_redis()

    def handle(self, *args: Any, port: int, lan: bool, workers: int, **options: Any) -> None:
        clear_folder_warning()
        self.before_opening(port)
        if warning := connections_warning(workers):
            self.say(warning)
        if workers == 1:
            serve(port, self.announce, lan=lan)
        else:
            serve_with_workers(workers, port, self.announce, lan=lan)
        self.say(_("The casino has stopped."))

    def before_opening(self, port: int) -> None:
        """For the demo, which has more to get ready."""

    def announce(self, address: str) -> None:
        lines = [_("The casino is open at %(address)s") % {"address": f"{address}/"}]
        if public := settings.PUBLIC_URL:
            lines += [_("Guests reach it through its proxy, at %(link)s") % {"link": f"{public}/"}]
        if path := setup_path():
            link = (public or address) + path
            lines += [_("Create the first staff account at %(link)s") % {"link": link}]
        self.stdout.write("\n".join(lines))
        self.invite_phones()
        if warning := date_warning():
            self.say(warning)
        if not path and (warning := price_warning(open_day())):
            self.say(warning)
        self.say(_("Its data is in %(folder)s. Stop it with Ctrl-C.") % {"folder": data_dir()})

    def invite_phones(self) -> None:
        if listening.lan_port and not settings.PUBLIC_URL:  # else only the proxy comes that way
            self.stdout.write("\n".join(invitation(interfaces(), listening.lan_port)))
        self.stdout.flush()
