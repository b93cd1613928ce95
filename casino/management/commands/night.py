import json
from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from accounts.audit_trail import Attribution
from casino.files.night_choice import night_named
from casino.management.base import CasinoCommand, Failure
from core.refusals import quoted
from core.translation import moment_in_words
from nights import course
from nights.models import Night, Raffle
from nights.scoring import raffle


class Command(CasinoCommand):
    help = _("Open a night, call its last orders, or draw its raffle.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("step", choices=["open", "end", "raffle"])
        parser.add_argument("slug", help=_("the night's slug"))
        parser.add_argument("--seed", metavar="TEXT", help=_("words to mix into the raffle's draw"))
        parser.add_argument("--reason", default="", help=_("for the audit trail"))

    def check_options(self, **options: Any) -> None:
        if options["seed"] is not None and options["step"] != "raffle":
            raise Failure(_("Only the raffle takes a --seed."))

    def handle(self, *args: Any, step: str, slug: str, seed: str | None, **options: Any) -> None:
        course.keep_time()  # with no server, nobody else notices that a night's end has come
        night, attribution = night_named(slug), Attribution(None, options["reason"])
        if step == "open":
            self.open(night, attribution)
        elif step == "end":
            self.end(night, attribution)
        else:
            self.draw(night, seed, attribution)

    def open(self, night: Night, attribution: Attribution) -> None:
        if course.open_night(night, attribution):
            self.tell(_("%(night)s is open."), night)
        else:
            self.tell(_("%(night)s is already open."), night)
        if night.ends_at:
            self.tell(_("Last orders: %(moment)s"), night, moment=moment_in_words(night.ends_at))

    def end(self, night: Night, attribution: Attribution) -> None:
        if course.call_last_orders(night, attribution):
            self.tell(_("Last orders have been called."), night)
        else:
            self.tell(_("Last orders had already been called."), night)
        if night.is_over:
            self.tell(_("%(night)s is over."), night)
        elif tables := course.tables_in_play(night):
            waiting = _(
                "%(night)s will be over once play has finished at: %(tables)s. "
                "Rounds finish only while the casino is being served."
            )
            self.tell(waiting, night, tables=", ".join(each.slug for each in tables))
            if halted := ", ".join(each.slug for each in tables if each.fault):
                self.tell(_("Halted, and waiting for staff: %(tables)s."), night, tables=halted)
        else:
            self.tell(_("%(night)s will be over once its last result has been shown."), night)

    def draw(self, night: Night, seed: str | None, attribution: Attribution) -> None:
        is_new = raffle.draw(night, seed or "", attribution)
        raffle.reveal(night, len(night.raffle_prizes))
        drawn = Raffle.objects.get(night=night)
        if seed is not None and seed != drawn.seed:
            words = _("The raffle had already been drawn, so the seed %(seed)s was not used.")
            self.say(words % {"seed": quoted(seed)})
        elif not is_new:
            self.say(_("The raffle had already been drawn."))
        self.stdout.write(json.dumps(raffle.record_of(drawn)))

    def tell(self, words: str, night: Night, **details: str) -> None:
        self.stdout.write(words % {"night": night.name, **details})
