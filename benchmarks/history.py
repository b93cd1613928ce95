"""A year of a casino's past, put on file quickly.

The money goes through the real ledger, tallies and close. The rounds' results are made up and
they have no moves, so `casino audit` would not pass them.
"""

import random
from datetime import date, datetime, timedelta
from fractions import Fraction
from itertools import count

import time_machine
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import DoorEntry, Player, User
from cashier.commission import quote, rate_on
from cashier.days import due_to_start, open_day
from cashier.ledger import Ledger, open_ledger
from cashier.models import BANK, OWNER, Transfer, chips_of, credit_of, purse_of, takings_of
from casino.actions.closing import close_ended_days
from casino.setup.opening import prepare
from core.money import format_amount
from games.engine.game import Guest
from games.live.dealing.books import Books
from games.models import Round, Table

Kind = Transfer.Kind

DAYS = 366
PLAYERS = 500
BUSY_DAY_SHARE = Fraction(1, 4)  # of all transfers: on the open day, and again on the day before
REGULARS_SHARE = 0.3  # of all rounds, in which one player takes part
PLENTY = 1_000_000_00


def fill(transfers: int) -> Player:
    """Open a casino a year ago and play up to now. Gives its busiest player."""
    now = timezone.now()
    with time_machine.travel(now - timedelta(days=DAYS - 1), tick=False) as clock:
        prepare()
        connection.cursor().execute("PRAGMA synchronous=OFF")  # for this connection alone
        past, first = Past(), open_day()
        busy = int(transfers * BUSY_DAY_SHARE)
        quiet = (transfers - 2 * busy) / (DAYS - 2)
        for offset, wanted in enumerate([quiet] * (DAYS - 2) + [busy] * 2):
            hours = _hours(first + timedelta(days=offset), now)
            for hour in hours:
                clock.move_to(hour)
                close_ended_days()
                past.play_an_hour(wanted / len(hours))
    Table.objects.bulk_update(past.tables, ["rounds_opened", "rounds_finished"])
    return past.players[0]


def _hours(day: date, now: datetime) -> list[datetime]:
    start = due_to_start(day)
    hours = (start + timedelta(hours=hour) for hour in range(24))
    return [hour for hour in hours if hour <= now]


class Past:
    def __init__(self) -> None:
        self.chance, self.keys, self.owed = random.Random(1), map(str, count()), 0.0
        self.tables = list(Table.objects.all())
        self.players = [self._register(number) for number in range(PLAYERS)]
        machines = [table.pk for table in self.tables if table.machine]
        with open_ledger() as ledger:
            for account in map(takings_of, machines):
                self._post(ledger, Kind.ADJUSTMENT, OWNER, account, PLENTY)
            for pk in (player.pk for player in self.players):
                for account in (purse_of(pk), chips_of(pk), *(credit_of(pk, m) for m in machines)):
                    self._post(ledger, Kind.STARTING_PURSE, OWNER, account, PLENTY)

    @transaction.atomic
    def play_an_hour(self, transfers: float) -> None:
        books, rounds = Books(timezone.now()), []
        visitors = self.chance.sample(self.players, min(PLAYERS, 5 + int(transfers / 20)))
        DoorEntry.objects.bulk_create(
            DoorEntry(event=DoorEntry.Event.ENTERED, player=player) for player in visitors
        )
        self._buy_chips(books.ledger, visitors)
        self.owed += transfers - 2 * len(visitors)
        while self.owed > 0:
            rounds.append(self._play_a_round(books, visitors))
        Round.objects.bulk_create(rounds)
        books.save()

    def _buy_chips(self, ledger: Ledger, visitors: list[Player]) -> None:
        rate = rate_on(ledger.day).rate
        chips, commission = quote(50_00, rate)
        for player in visitors:
            purse = purse_of(player.pk)
            self._post(ledger, Kind.PURCHASE, purse, chips_of(player.pk), chips)
            ledger.post(Kind.COMMISSION, purse, BANK, commission, key=next(self.keys), rate=rate)
        if self.chance.random() < 0.1:
            self._post(ledger, Kind.CORRECTION, BANK, chips_of(visitors[0].pk), 5_00)

    def _play_a_round(self, books: Books, visitors: list[Player]) -> Round:
        table = self.chance.choice(self.tables)
        players = self.chance.sample(visitors, 1 if table.machine else self.chance.randint(1, 3))
        if self.chance.random() < REGULARS_SHARE and self.players[0] not in players:
            players[0] = self.players[0]
        row = _finished_round(table, players[0] if table.machine else None, books.day)
        returned = {}
        for step, player in enumerate(players):
            guest, stake = Guest(player.pk, player.nickname), self.chance.randint(1, 10) * 50
            books.stake(table.funding, row, guest, stake, f"{row.id}:{step}")
            returned[guest] = 2 * stake if self.chance.random() < 18 / 37 else 0
            row.staked += stake
        row.returned = sum(returned.values())
        row.record = {"net": [format_amount(row.returned - row.staked)]}
        books.settle(table.funding, row, returned, Kind.PAYOUT, row.staked * Fraction(36, 37))
        self.owed -= len(players) + sum(map(bool, returned.values())) + (row.staked != row.returned)
        return row

    def _post(self, ledger: Ledger, kind: Kind, source: str, target: str, amount: int) -> None:
        ledger.post(kind, source, target, amount, key=next(self.keys))

    @staticmethod
    def _register(number: int) -> Player:
        name = f"guest{number}"
        user = User.objects.create(username=name)
        return Player.objects.create(
            user=user, nickname=name, document=f"P{number:07}", birth_date=date(1990, 1, 1)
        )


def _finished_round(table: Table, player: Player | None, day: date) -> Round:
    table.rounds_opened = table.rounds_finished = number = table.rounds_finished + 1
    moments = dict.fromkeys(["opened_at", "finished_at", "reveal_at", "deadline"], timezone.now())
    return Round(
        id=f"{table.slug}-{number}",
        table=table,
        player=player,
        settings=table.settings,
        number=number,
        day=day,
        **moments,
    )
