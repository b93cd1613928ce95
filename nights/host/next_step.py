"""The one thing that a night's host should do next."""

from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from nights import course
from nights.host.links import NightLinks
from nights.host.matters import flaw_in_the_plan, held_tickets, night_in_the_way
from nights.models import Night
from nights.printing.addresses import outdated_addresses
from nights.scoring.raffle import raffle_of


class NextStep(NamedTuple):
    name: str
    words: str
    action: str
    url: str


def next_step(request: HttpRequest, night: Night) -> NextStep:
    links = NightLinks(night)
    if night.is_planned:
        return _before_opening(request, night, links)
    if night.is_open:
        return _while_open(night, links)
    return _afterwards(night, links) if night.is_over else _at_last_orders(night, links)


def _before_opening(request: HttpRequest, night: Night, links: NightLinks) -> NextStep:
    if flaw := flaw_in_the_plan(night):
        return NextStep("change", *flaw)
    if not night.is_rehearsal and (inviting := _inviting(request, night, links)):
        return inviting
    if in_the_way := night_in_the_way():
        return NextStep("other", *in_the_way)
    opening = links.to("night-host-step", "open")
    if night.is_rehearsal:
        words = _("Open it, and try its tickets as a guest would.")
        return NextStep("open", words, _("Open the rehearsal"), opening)
    words = _("Open it when the guests are at the door.")
    return NextStep("open", words, _("Open the night"), opening)


def _inviting(request: HttpRequest, night: Night, links: NightLinks) -> NextStep | None:
    has_tickets = night.tickets.exists()
    if not has_tickets and night.door == Night.Door.TICKETS:
        words = _("Say who is coming. A spreadsheet with a column of names is enough.")
        return NextStep("upload", words, _("Upload the guest list"), links.upload)
    if set(night.printed_for).difference(outdated_addresses(request, night)):
        return None
    if has_tickets:
        words = _("Each guest comes in by scanning their own ticket.")
        return NextStep("print", words, _("Print the tickets"), links.to("night-tickets"))
    words = _("Guests come in by scanning the poster.")
    return NextStep("print", words, _("Print the poster"), links.to("night-poster"))


def _while_open(night: Night, links: NightLinks) -> NextStep:
    if held := held_tickets(night):
        return NextStep("held", *held)
    last_orders = links.to("night-host-step", "last_orders")
    if night.is_rehearsal and night.guests.exists():
        words = _("When you have seen the tables and the desk, try the ending too.")
        return NextStep("last_orders", words, _("Call last orders"), last_orders)
    if night.is_rehearsal:
        words = _("Scan one with a phone, and come in as a guest would.")
        return NextStep("try", words, _("Try a ticket"), f"{links.to('night-host')}#try")
    if night.ends_at or not night.guests.exists():
        words = _("See who has come, and look after them.")
        return NextStep("desk", words, _("Go to the desk"), reverse("desk"))
    words = _("The night goes on until you call last orders.")
    return NextStep("last_orders", words, _("Call last orders"), last_orders)


def _at_last_orders(night: Night, links: NightLinks) -> NextStep:
    if halted := next((each for each in course.tables_in_play(night) if each.fault), None):
        words = _("The night cannot end while %(table)s is halted with chips at stake.")
        url = reverse("admin:games_table_task", args=["resume"], query={"ids": halted.pk})
        return NextStep("resume", words % {"table": halted.title}, _("Resume it"), url)
    words = _("The last rounds are being played. Then the night ends by itself.")
    return NextStep("wait", words, _("Watch the standings"), links.to("night"))


def _afterwards(night: Night, links: NightLinks) -> NextStep:
    raffle = raffle_of(night)
    if raffle and not raffle.is_all_revealed and night.guests.exists():
        if raffle.is_drawn:
            words = _("Each tap shows one winner, to the room and to you at once.")
            return NextStep("reveal", words, _("Reveal the next winner"), links.to("night-host"))
        words = _("The raffle’s entries are final. It is drawn once.")
        return NextStep("draw", words, _("Draw the raffle"), links.to("night-host"))
    if night.is_rehearsal:
        words = _("That was the whole of a night. The real one is as you left it.")
        return NextStep("leave", words, _("Back to your nights"), reverse("admin:index"))
    words = _("The standings, the raffle and the donations, on paper.")
    return NextStep("report", words, _("Print the results"), links.to("night-report"))
