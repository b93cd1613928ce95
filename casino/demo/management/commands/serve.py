"""`serve`, as the demo's settings have it."""

import asyncio

from daphne.server import twisted_loop
from django.utils.translation import gettext as _

from casino.config.environment import data_dir
from casino.demo.bots import hire_bots
from casino.demo.history import play_history
from casino.management.commands import serve
from casino.serving.server import check_port

DAYS_BETWEEN_REPORTS = 7


class Command(serve.Command):
    needs_database = False  # the history makes it, with the clock set back

    bots: list[asyncio.Task[None]]  # the server cancels them when it stops

    def before_opening(self, port: int) -> None:
        check_port(port)
        self.say(_("Making a demo casino, and playing its last three weeks…"))
        play_history(self.report_progress)
        self.bots = [twisted_loop.create_task(bot.play_forever()) for bot in hire_bots()]

    def report_progress(self, done: int, days: int) -> None:
        if done % DAYS_BETWEEN_REPORTS == 0 or done == days:
            self.say(_("Played %(done)s of %(days)s days.") % {"done": done, "days": days})

    def announce(self, address: str) -> None:
        self.stdout.write(_("The demo casino is open at %(address)s") % {"address": f"{address}/"})
        self.invite_phones()
        self.say(_("Its players, past and Brent prices are invented. Anyone can enter as staff."))
        stop = _("Its data is in %(folder)s, and is deleted when you stop it with Ctrl-C.")
        self.say(stop % {"folder": data_dir()})
