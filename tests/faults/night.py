"""A night beside the house: its door and desk, worked over HTTP while bots play, and its end."""

import csv
import itertools
import json
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import psycopg
import tomli_w

from tests.faults.account import Account, balances_due, movements_due
from tests.faults.amounts import STARTING_CHIPS, TOP_UP, hundredths, written
from tests.faults.bots import RETRY_SECONDS, Actor
from tests.faults.cash import Followed
from tests.faults.floor import tables

SLUG = "night"
TICKETS = 400


class Desk(Actor):
    """Sends everything twice at once, as two volunteers or a double tap would."""

    def __init__(self, random, casino, shell):
        super().__init__("The desk", random)
        self.casino, self.staff, self.accounts = casino, casino.staff(), []
        self._shell = shell
        self._done, self._undoable, self._latecomers = [], [], []
        self._tickets, self._ticket_of = [], {}
        self._numbers, self._pair = itertools.count(1), ThreadPoolExecutor(2)

    def open_the_night(self):
        night = {
            "night": {"slug": SLUG, "name": "Night", "starting_chips": written(STARTING_CHIPS)},
            "top_ups": [{"label": "Some", "chips": written(TOP_UP), "donation": "1.00"}],
            "raffle": {"chips_per_ticket": "1000.00", "prizes": ["Hamper", "Plant"]},
            "tables": tables(),
        }
        guests = "".join(f"Guest {number}\n" for number in range(TICKETS))
        self._run("import", "night", "-", stdin=tomli_w.dumps(night))
        self._run("import", "guests", "-", "--night", SLUG, stdin=f"name\n{guests}")
        self.as_the_host("open")
        self._tickets = self.casino.sql("SELECT id, code FROM nights_ticket")

    def as_the_host(self, step):
        path = f"/nights/{SLUG}/host/do/{step}/"
        assert self._twice(self.staff, path, {}) == {302}

    def admit(self, account):
        """Give the visitor who has taken a ticket for this account."""
        visitor = self._plan_arrival(account)
        while self._unanswered:
            self._send(*next(iter(self._unanswered.values())))
        return visitor

    def carry_on(self):
        with self._deciding:
            if not self._unanswered:
                self._decide()
        if self._unanswered:
            self._send(*next(iter(self._unanswered.values())))
        if not self._unanswered:
            self._leaving.wait(self.random.uniform(0.3, 0.9) if self.is_playing else 0.03)

    def disagreements_at_the_end(self, everyone, held):
        """Of the exported standings and the raffle with the guests' own accounts."""
        exported = csv.DictReader(self._run("export", "standings", "--night", SLUG).splitlines())
        chips = {line["nickname"]: hundredths(line["chips"]) for line in exported}
        cash = Followed(everyone, held)
        due = {
            each.player: balances_due(
                each, movements_due(each, self.accounts, held.records, held.logs, cash)
            )["chips"]
            for each in self.accounts
        }
        if chips != due:
            yield f"the standings have {chips}, and not {due}"
        draw = partial(self._run, "night", "raffle", SLUG, "--seed")
        first, second = map(json.loads, self._pair.map(draw, ["one", "another"]))
        if first != second:
            yield f"the raffle was drawn twice: {first}, {second}"
        entries = [{"player": name, "tickets": 1 + held // 1000_00} for name, held in due.items()]
        if first["entries"] != entries:
            yield f"the raffle's entries are {first['entries']}, and not {entries}"

    def _decide(self):
        roll = self.random.random()
        if self._wants_probe:
            self.probe, self._wants_probe = self._plan_top_up(self.accounts[0]), False
        elif not self.is_playing:
            return
        elif roll < 0.15:
            again = self.random.choice(self._done[-10:])
            self._unanswered[id(again[0])] = again
            self.tally["resent acknowledged"] += 1
        elif roll < 0.4 and self._tickets:
            self._latecomers.append(Account(f"Late{next(self._numbers)}", None, is_at_night=True))
            self._plan_arrival(self._latecomers[-1])
        elif roll < 0.65 and self._undoable:
            self._plan_undoing(*self._undoable.pop())
        elif roll < 0.85 and self._latecomers:  # who never play, and so keep their chips
            account = self.random.choice(self._latecomers)
            self._undoable.append((account, self._plan_top_up(account).command["id"]))
        else:
            self._plan_top_up(self.random.choice(self.accounts))

    def _plan_arrival(self, account):
        self._ticket_of[account.player], code = self._tickets.pop()
        self.accounts.append(account)
        visitor, entry = self.casino.visitor(), account.enter({"type": "ticket", "id": "ticket"})
        visitor.http.cookies.set("csrftoken", "x" * 32, domain="127.0.0.1")
        form = {"nickname": account.player, "birth_date": "1990-05-17"}
        self._plan(entry, visitor, lambda: f"/join/{code}/", form)
        return visitor

    def _plan_top_up(self, account):
        key, path = uuid.uuid4().hex, f"/desk/guests/{self._ticket_of[account.player]}/top-up/"
        form = {"key": key, "offer": f"{TOP_UP}:100:Some"}
        entry = account.enter({"type": "top-up", "id": key})
        return self._plan(entry, self.staff, lambda: path, form)

    def _plan_undoing(self, account, key):
        def path():
            ((number,),) = self.casino.sql("SELECT id FROM nights_topup WHERE key = %s", key)
            return f"/desk/top-ups/{number}/undo/"

        self._plan(account.enter({"type": "undo", "id": f"undo-{key}"}), self.staff, path, {})

    def _plan(self, entry, visitor, path, form):
        self._unanswered[id(entry)] = entry, visitor, path, form
        return entry

    def _send(self, entry, visitor, path, form):
        try:
            statuses = self._twice(visitor, path(), form)
        except psycopg.OperationalError:  # in looking up a top-up, as the desk's page would
            statuses = {503}
        if odd := statuses - {302, 503, None}:
            self.complaints.append(f"The desk got {odd} for {entry}")
        if 503 in statuses:
            self.told_away = time.monotonic()
        if 302 in statuses:
            entry.acknowledged = entry.acknowledged or time.monotonic()
            self._done.append(self._unanswered.pop(id(entry)))
        else:
            self.tally["resent unanswered"] += 1
            self._leaving.wait(RETRY_SECONDS)

    def _twice(self, visitor, path, form):
        cookies = dict(visitor.http.cookies)
        cookies.pop("messages", None)  # which nobody reads, and so would only grow
        headers = {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}
        data = form | {"csrfmiddlewaretoken": cookies["csrftoken"]}

        def post(_):
            try:
                return visitor.http.post(path, data=data, headers=headers).status_code
            except httpx.TransportError:
                return None

        return set(self._pair.map(post, range(2)))

    def _run(self, *arguments, stdin=None):
        done = self._shell.run(*arguments, stdin=stdin)
        assert done.returncode == 0, done.stderr
        return done.stdout
