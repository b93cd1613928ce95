"""Three weeks of the demo's past, lived through with the clock set back. No row is made up."""

import random
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from functools import partial
from operator import itemgetter
from uuid import uuid4

import time_machine
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import door
from accounts.audit_trail import Attribution
from accounts.socket_auth import SocketLogin
from cashier.counter import cash_out
from cashier.days import ONE_DAY, clock_day, due_to_start
from cashier.ledger import wallet_of
from casino.actions.adjusting import Adjustment, post_correction
from casino.actions.closing import close_ended_days
from casino.demo import club, diary, people
from casino.demo.sitting import CashSitter, Sitter, play_sitting
from casino.demo.tables import tables_for_bots
from casino.files.brent import BrentProposal
from casino.setup.opening import prepare
from core.money import format_amount
from games.live.writer.cache import TableCache

PARTIES = 2  # on most days
PARTIES_LATELY = 6  # today and yesterday, whose hours are the likeliest to be looked at
LAST_PARTY = timedelta(minutes=10)  # before now, so that the open day has play at any hour
CLUB_NIGHTS, CLUB_OPENS = (9, 2), time(20)  # days ago, and when
POKER_DAYS = (15, 8, 4, 1, 0)  # days ago, just before the first party
POKER_PLAYERS, POKER_HANDS, POKER_TAKES = 3, 3, timedelta(minutes=5)
REGULARS = (
    "Jana", "Kai", "Lola", "Marc", "Nuria", "Omar", "Pia", "Quim", "Rosa", "Saul", "Tess", "Unai",
    "Vera", "Wim",
)  # fmt: skip
# How often each table is chosen.
FAVOURITES = {
    "wheel": 6, "european": 3, "french": 1, "american": 2, "twenty-one": 3, "classic": 2,
    "punto-banco": 3, "dice": 2, "orchard": 1, "harvest": 2, "greenhouse": 1,
}  # fmt: skip
ANY_OTHER_TABLE = 2
ROUNDS = 3
ROUNDS_IN_TURNS = 1  # at numbered seats, where one takes about as many batches
USUAL_STAKES = (2_00, 3_00, 5_00)
BUY_INS = (150_00, 200_00, 250_00, 300_00)


def play_history(progress: Callable[[int, int], None]) -> None:
    """Open in the past, and play until now. `progress` gets days done and days in all."""
    now = timezone.now()
    with time_machine.travel(now - (diary.DAYS - 1) * ONE_DAY, tick=False) as clock:
        prepare()
        days = diary.days_from(clock_day(), clock_day(now))
        _import_prices(days[0], days[-1])
        past = Past(clock, now)
        for done, day in enumerate(days, 1):
            past.live_through(day)
            progress(done, len(days))


class Past:
    def __init__(self, clock: time_machine.Traveller, now: datetime) -> None:
        self.clock, self.now, self.today = clock, now, clock_day(now)
        self.cache, self.tables = TableCache(), tables_for_bots()
        self.regulars = {bot: people.log_in(bot) for bot in map(people.new_bot, REGULARS)}
        for regular in self.regulars:
            door.leave(regular)

    @transaction.atomic
    def live_through(self, day: date) -> None:
        self._wait_until(due_to_start(day))
        close_ended_days()
        parties = self._parties_on(day)
        plans: list[tuple[datetime, Callable[[], None]]] = [
            (party.arrives, partial(self._entertain, party.size, self._anywhere))
            for party in parties
        ]
        if parties and (self.today - day).days in POKER_DAYS:
            poker = partial(self._entertain, POKER_PLAYERS, self._at_poker)
            plans.append((parties[0].arrives - POKER_TAKES, poker))
        if (self.today - day).days in CLUB_NIGHTS:
            opens = datetime.combine(day, CLUB_OPENS, timezone.get_current_timezone())
            plans.append((opens, partial(club.hold_a_night, self.cache, self.clock.shift)))
        for moment, play in sorted(plans, key=itemgetter(0)):
            self._wait_until(moment)
            play()
        if correction := _corrections().get((self.today - day).days):
            change, reason = correction
            regular = max(self.regulars, key=lambda each: wallet_of(each.pk).chips)
            attribution = Attribution(people.manager(), reason)
            post_correction(regular, Adjustment(change, uuid4().hex, attribution))

    def _parties_on(self, day: date) -> list[diary.Party]:
        lately = day >= self.today - ONE_DAY
        parties = diary.parties_on(day, PARTIES_LATELY if lately else PARTIES)
        last = diary.Party(self.now - LAST_PARTY, size=3)
        parties = [party for party in parties if party.arrives < last.arrives - LAST_PARTY]
        return [*parties, last] if day == clock_day(last.arrives) else parties

    def _wait_until(self, moment: datetime) -> None:
        self.clock.move_to(max(moment, timezone.now()))  # the clock never goes back

    def _entertain(self, size: int, seat: Callable[[SocketLogin], Sitter]) -> None:
        party = random.sample([*self.regulars], size)
        for regular in party:
            door.enter(regular)
            people.buy(regular, random.choice(BUY_INS))
        play_sitting([seat(self.regulars[each]) for each in party], self.cache, self.clock.shift)
        for regular in party:
            door.leave(regular)
            if (chips := wallet_of(regular.pk).chips) > max(BUY_INS):
                cash_out(regular, chips, uuid4().hex)

    def _anywhere(self, login: SocketLogin) -> Sitter:
        """Where one can play alone."""
        tables = [table for table in self.tables if not table.is_cash]
        how_often = [FAVOURITES.get(table.slug, ANY_OTHER_TABLE) for table in tables]
        (table,) = random.choices(tables, how_often)
        rounds = ROUNDS_IN_TURNS if table.rules.seats else ROUNDS
        return Sitter(login, table, random.choice(USUAL_STAKES), rounds)

    def _at_poker(self, login: SocketLogin) -> Sitter:
        table = next(table for table in self.tables if table.is_cash)
        return CashSitter(login, table, random.choice(USUAL_STAKES), POKER_HANDS)


def _import_prices(first: date, last: date) -> None:
    lines = [f"{day},{format_amount(price)}" for day, price in diary.brent_prices(first, last)]
    attribution = Attribution(
        people.manager(), _("Invented for the demo: these are not real prices.")
    )
    BrentProposal("\n".join(["date,price", *lines]).encode()).carry_out(attribution)


def _corrections() -> dict[int, tuple[int, str]]:
    """By how many days ago."""
    return {
        9: (25_00, _("A page froze before a bet could be taken back.")),
        0: (10_00, _("Goodwill, after a long wait at the door.")),
    }
