"""The demo's club, whose nights go through the same door, desk and raffle as a real one's."""

import random
from collections.abc import Callable
from datetime import timedelta
from itertools import cycle
from uuid import uuid4

from django.utils.translation import gettext as _

from accounts import door
from accounts.audit_trail import Attribution
from accounts.models import Player, User
from casino.demo import people
from casino.demo.sitting import Sitter, play_sitting
from games.live.writer.cache import TableCache
from nights import course
from nights.desk import top_ups, volunteers
from nights.door.admission import Arrival, admit
from nights.models import Night, Ticket
from nights.planning.copying import run_again
from nights.planning.saving import NightPlan, save_night
from nights.planning.settings import NightSettings, RaffleSettings, TopUpSettings
from nights.scoring import raffle

SLUG = SEASON = "club"
MEMBERS = ("Aina", "Bruno", "Carla", "Dani", "Elsa", "Ferran", "Gala", "Hugo", "Irene", "Joel")
VOLUNTEERS = ("Xavi", "Yara")
ABSENT = 1  # on each night
SITTINGS, ROUNDS = 2, 2
BETWEEN_SITTINGS = timedelta(minutes=20)
USUAL_STAKES = (10_00, 20_00, 30_00)


def hold_a_night(cache: TableCache, wait: Callable[[timedelta], None]) -> None:
    """The first, or else the last one again."""
    host = Attribution(people.manager(), _("Hosting the night"))
    last = Night.objects.first()
    night = (
        run_again(last, _("The club's charity night"), host, same_guests=True)
        if last
        else _plan(host)
    )
    course.open_night(night, host)
    desk = [_volunteer(night, name, host) for name in VOLUNTEERS]
    tickets = random.sample([*night.tickets.all()], len(MEMBERS) - ABSENT)
    logins = [people.log_in(_arrive(ticket)) for ticket in tickets]
    tables = list(night.tables.all())
    for _sitting in range(SITTINGS):
        for ticket in random.sample(tickets, 3):
            top_ups.give_top_up(
                ticket, random.choice(night.offers), uuid4().hex, random.choice(desk)
            )
        random.shuffle(logins)
        party = [
            Sitter(login, table, random.choice(USUAL_STAKES), ROUNDS)
            for login, table in zip(logins, cycle(tables))
        ]
        play_sitting(party, cache, wait)
        wait(BETWEEN_SITTINGS)
    course.call_last_orders(night, host)
    raffle.draw(night, str(random.randrange(100)), host)
    raffle.reveal(night, len(night.raffle_prizes))
    door.check_out_past_guests()


def _plan(host: Attribution) -> Night:
    settings = {
        "slug": SLUG,
        "name": _("The club's opening night"),
        "season": SEASON,
        "minutes": 60,
        "prizes": [_("Dinner for two"), _("A case of wine"), _("A cactus")],
    }
    offers = [
        {"label": _("Small"), "chips": "250", "donation": "5"},
        {"label": _("Large"), "chips": "600", "donation": "10"},
    ]
    plan = NightPlan(
        NightSettings.read(settings),
        [TopUpSettings.read(each) for each in offers],
        RaffleSettings.read(
            {"chips_per_ticket": "100", "prizes": [_("Hamper"), _("Theatre tickets")]}
        ),
    )
    night = save_night(plan, host).night
    for name in MEMBERS:
        Ticket.objects.create(night=night, name=f"{name} {_('Invented')}")
    return night


def _volunteer(night: Night, name: str, host: Attribution) -> User:
    return volunteers.take_up(volunteers.invite(night, name + people.BOT_MARK, host), uuid4().hex)


def _arrive(ticket: Ticket) -> Player:
    nickname = ticket.name.split()[0] + people.BOT_MARK
    if refusal := admit(ticket, Arrival(nickname, people.any_birth_date())):
        raise refusal
    assert ticket.player
    return ticket.player
