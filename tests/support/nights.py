"""Nights inside the test's own transaction, beside `tests.support.house`."""

import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

from django.contrib.sessions.backends.db import SessionStore
from django.test import Client

from accounts.audit_trail import Attribution
from accounts.login import PASSWORD_BACKEND
from accounts.models import Player
from accounts.socket_auth import SocketLogin
from cashier.models import chips_of
from nights import course
from nights.door.admission import Arrival, admit
from nights.models import Night, Ticket
from nights.planning.tables import apply_night_table, party_floor
from tests.support.house import Caller, balance

HOST = Attribution(None, "Hosting the night")
ADULT = date(1990, 5, 17)
ROOT = Path(__file__).parents[2]


def planned(slug="spring", tables=None, **settings):
    """With the party floor: SLUG-roulette, SLUG-blackjack, SLUG-fruit and so on."""
    night = Night.objects.create(slug=slug, **{"name": f"{slug.title()} night", **settings})
    for table in tables or party_floor():
        apply_night_table(night, table)
    return night


def opened(slug="spring", **settings):
    night = planned(slug, **settings)
    course.open_night(night, HOST)
    return night


def ended(night):
    course.call_last_orders(night, HOST)
    assert night.is_over
    return night


def ticket_for(night, name="Núria Exemple", **listed):
    return Ticket.objects.create(night=night, name=name, **listed)


class NightCaller(Caller):
    """For `Worker`. `chips` are the night's."""

    ticket: Ticket

    @property
    def chips(self):
        return balance(chips_of(self.player.pk, self.ticket.night_id))

    def client(self):
        client = Client()
        client.force_login(self.player.user, PASSWORD_BACKEND)
        return client


def arrived(night, nickname="", *, ticket=None, account=None, earlier=None, **listed):
    ticket = ticket or ticket_for(night, **{"name": f"{nickname} Exemple", **listed})
    if refusal := admit(ticket, Arrival(nickname, ADULT, account, earlier)):
        raise refusal
    player, session = Player.objects.get(pk=ticket.player.pk), SessionStore()
    Player.objects.filter(pk=player.pk).update(remind_at=player.remind_at + timedelta(days=999))
    session.create()
    caller = NightCaller(player, SocketLogin.of(player, session.session_key))
    caller.ticket = ticket
    return caller


def spin(wheel, clock, pocket, *bets, shown=True):
    """Each bet is a caller, a spot and a stake. `wheel` is a `Worker`."""
    for number, (caller, spot, stake) in enumerate(bets):
        seed = {} if number else {"seed": wheel.seed_for_pocket(pocket)}
        wheel.do(caller, "bet", spot=spot, stake=stake, **seed)
    clock.move_to(wheel.row.deadline)
    wheel.tick()
    if shown:
        clock.move_to(wheel.row.deadline)
        wheel.tick()


def session_of(caller):
    return caller.client().cookies["sessionid"].value


def behind(casino, code):
    """Run code, with this module's names, on a real casino's data. Give the lines that it says."""
    prelude = "from casino.cli import set_up; set_up(); from tests.support.nights import *"
    command = [sys.executable, "-c", f"{prelude}; say = print\n{code}"]
    done = subprocess.run(command, env=casino.env, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def logged_in(casino, session):
    visitor = casino.visitor()
    visitor.http.cookies.set("sessionid", session)
    return visitor
