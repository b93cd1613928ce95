"""Door, cashier, tables, staff, the clock and restarts, in any order, beside the model.

Each rule asks the model what may be refused, does the thing in the casino, and tells the model
what was done. After each, every balance must be the model's. Those for play are in `playing`
and `cash_play`.
"""

import sys
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from django.contrib.sessions.models import Session
from django.db.models import Sum
from django.utils import timezone
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from accounts import door, excluding, protection
from accounts.audit_trail import Attribution
from accounts.models import Exclusion, Player, Presence
from cashier.counter import buy_chips, cash_out
from cashier.earnings import earnings_on
from cashier.models import Account, ClosedDay, Transfer
from casino.actions import adjusting
from casino.actions.audit import audit
from casino.actions.closing import Asked, close_early, close_ended_days
from core.refusals import Refusal
from games.last_orders import set_last_orders
from games.live.writer.jobs import Resume, Tick
from games.live.writer.saving import forget_old_events
from games.models import Round
from games.voiding import void_round
from tests.simulation import model
from tests.simulation.cash_play import CashPlay
from tests.simulation.driver import Mismatch, holding, pick, picks, workers
from tests.simulation.floor import PAST_ANY_DEADLINE
from tests.support.house import guest, new_id, presence, set_floor
from tests.support.plays import MOST_ROUNDS_TO_WIND_DOWN

MOST_GUESTS = 5
ATTRIBUTION = Attribution(None, "Simulation")

amounts = st.sampled_from([25_00, 1, 33, 9_99, 120_00, 500_00])


class Simulation(CashPlay):
    @initialize(secrets=st.integers(0, 10**6), hour=st.sampled_from([19, 3]))
    def open_the_casino(self, secrets, hour):
        self._open(secrets, hour)
        self.last_whim = secrets
        for _ in range(model.CAPACITY):
            self.register()
            self._buy(self.guests[-1], 150_00)
        self._keep_first_pages(self.guests[0])

    def teardown(self):
        with self.undo:
            if self.model and not sys.exception():
                self._place_last_bets()
                self._play_out()
                self._send_the_stacks_home()
                self.every_stack_has_its_seat()
                self.nobody_heard_what_was_hidden()
                self.the_books_are_the_models()
                self.every_stake_has_ended_once()
                self.the_audit_passes()

    # The door

    @precondition(lambda self: len(self.guests) < MOST_GUESTS)
    @rule()
    def register(self):
        newcomer = guest(f"Guest{len(self.guests)}", buys=None)
        Session.objects.update(expire_date=datetime(2030, 1, 1, tzinfo=UTC))
        self.guests.append(newcomer)
        self.model.move("owner", f"purse:{newcomer.player.pk}", model.PURSE)
        self.model.door.enter(newcomer.player.pk)

    @rule(who=picks, how=st.sampled_from([door.leave, door.log_out, door.check_out]))
    def leave(self, who, how):
        self._show_out(pick(self.guests, who).player, how)

    @rule()
    def everyone_comes_to_the_door(self):
        for each in self.guests:
            door.enter(each.player)
            protection.carry_on(each.player)
            self.model.door.enter(each.player.pk)
        self.reached["line at the door"] += bool(self.model.door.line)

    # The cashier

    @rule(who=picks, money=amounts)
    def buy(self, who, money):
        self._buy(pick(self.guests, who), money)

    @rule(who=picks, amount=amounts)
    def cash_out(self, who, amount):
        player = pick(self.guests, who).player
        against = holding(insufficient_chips=amount > self.model.chips(player.pk))
        if self._submit(against, cash_out, player, amount, new_id()):
            self.model.move(f"chips:{player.pk}", f"purse:{player.pk}", amount)

    @rule(which=picks)
    def submit_a_form_again(self, which):
        action, arguments = pick(self.forms, which)
        with suppress(Refusal):
            action(*arguments)

    # The staff

    @rule(
        who=picks,
        where=st.sampled_from(["purse", "chips", "bank", "takings"]),
        amount=amounts,
        sign=st.sampled_from([1, -1]),
    )
    def move_money(self, who, where, amount, sign):
        player, machine = pick(self.guests, who).player, self.tables[pick(self.machines, who)]
        source, target, action, *subject = {
            "purse": ("owner", f"purse:{player.pk}", adjusting.adjust_purses, [player]),
            "chips": ("bank", f"chips:{player.pk}", adjusting.post_correction, player),
            "bank": ("owner", "bank", adjusting.adjust_capital),
            "takings": (
                "owner",
                self.model.house_of(machine.pk),
                adjusting.adjust_takings,
                machine,
            ),
        }[where]
        adjustment = adjusting.Adjustment(sign * amount, new_id(), ATTRIBUTION)
        against = holding(insufficient_funds=self.model.balances[target] + sign * amount < 0)
        if self._submit(against, action, *subject, adjustment):
            self.model.move(source, target, sign * amount)

    @rule(rate=st.sampled_from([3_33, 0, 50]))
    def override_the_rate(self, rate):
        adjusting.override_rate(rate, ATTRIBUTION)
        self.model.rates[self.model.day] = rate

    @rule(who=picks)
    def exclude_or_lift(self, who):
        if excluded := self.model.door.excluded:
            excluding.lift(Exclusion.objects.get(), ATTRIBUTION)
            excluded.clear()
            return
        player = pick(self.guests, who).player
        excluding.exclude(player, "cheat", None, ATTRIBUTION)
        excluded.add(player.pk)
        self.model.leave(player.pk)

    @precondition(lambda self: self._bets())
    @rule(which=picks)
    def void(self, which):
        round_id, _bet = pick(self._bets(), which)
        with suppress(Refusal):  # once it is dealt
            void_round(Round.objects.get(pk=round_id), ATTRIBUTION)
        self._note_results()

    @rule(where=picks)
    def close_or_reopen(self, where):
        """One table, or all of them by last orders. If something is closed, reopen it."""
        slug = pick([*self.tables, None], where)
        if self.shut:
            set_floor({"slug": self.shut.pop(), "open": True})
        elif self.last_orders or slug is None:
            self.last_orders = not self.last_orders
            set_last_orders(called=self.last_orders)
        else:
            self.shut.add(slug)
            set_floor({"slug": slug, "open": False})

    @rule()
    def close_the_day_early(self):
        close_early(self.model.clock_day, ATTRIBUTION)
        self.model.closed_early = self.model.clock_day
        self._check_closed_days()

    # The clock, and the processes

    @rule(seconds=st.sampled_from([PAST_ANY_DEADLINE, 1, 8]), via=workers)
    def time_passes(self, seconds, via):
        self._wait(seconds)
        self._at_every_table(Tick, via)

    @rule(via=workers)
    def restart_a_worker(self, via):
        self.workers[via] = self._start_worker()
        self._at_every_table(Tick, via)
        self._at_every_table(Resume, via)
        self.reached["restart in mid-round"] += bool(self._bets())
        hands = [table.hand for table in self.model.cash_tables.values() if table.hand]
        self.reached["restart in mid-hand"] += any(hand.is_dealt for hand in hands)
        self.reached["restart with bets standing"] += bool(self._bets_that_stood())

    @rule(hours=st.sampled_from([13, 2, 50]))
    def switch_off_for_hours(self, hours):
        self.clock.shift(timedelta(hours=hours))
        close_ended_days(Asked.BY_STAFF)
        self._check_closed_days()
        forget_old_events()
        door.make_rounds(timezone.now())
        for each in self.guests:
            self.model.leave(each.player.pk)
        self.workers[1] = self._start_worker()
        self.restart_a_worker(0)
        self.everyone_comes_to_the_door()

    # What must hold

    @invariant()
    def the_books_are_the_models(self):
        held = Counter(dict(Account.objects.values_list("name", "balance")))
        due = self.model.balances
        if wrong := {
            name: (held[name], due[name]) for name in {*held, *due} if held[name] != due[name]
        }:
            raise Mismatch(f"held, and due by the model: {wrong}")
        self.reached["steps"] += 1
        today = earnings_on(day := self.model.day)
        assert not today.closed
        assert (today.commissions, today.bets) == (self.model.commissions[day], self.model.won[day])

    @invariant()
    def the_door_is_the_models(self):
        present = list(
            Player.objects.present().order_by("last_entry").values_list("pk", "presence")
        )
        assert {pk for pk, where in present if where == Presence.INSIDE} == self.model.door.inside
        assert [pk for pk, where in present if where == Presence.WAITING] == self.model.door.line

    def every_stake_has_ended_once(self):
        """Paid, lost or returned. The ledger has moved just what those ends come to."""
        assert not Account.objects.filter(name__startswith="stakes:").exclude(balance=0).exists()
        for slug, table in self.tables.items():
            if not (layout := self.oracles[slug].layout):
                continue
            assert layout.not_ended_once() == []
            escrow, due = f"stakes:{table.pk}", Counter()
            for bet in layout.acknowledged:
                due[f"chips:{bet.player}", escrow] += bet.stake
            due.update({(escrow, f"chips:{who}"): back for who, back in layout.given.items()})
            moved = Transfer.objects.filter(round__startswith=f"{slug}-").order_by()
            sums = moved.values_list("source", "target").annotate(Sum("amount"))
            assert {(a, b): amount for a, b, amount in sums if "bank" not in {a, b}} == +due
            self.reached.update(f"a {table.game} bet ended {end}" for _name, end in layout.ends)

    def the_audit_passes(self):
        assert audit().first_difference is None

    def _check_closed_days(self):
        first, count = self.model.first_day, (self.model.day - self.model.first_day).days
        days = [first + timedelta(days=number) for number in range(count)]
        closed = ClosedDay.objects.order_by("date").values_list("date", "commissions", "bets")
        due = [(day, self.model.commissions[day], self.model.won[day]) for day in days]
        assert list(closed) == due
        self.reached["day closed in mid-round"] += bool(days and self._bets())

    def _place_last_bets(self):
        """So that every run has some to follow to their ends, wherever chance has led it."""
        for slug in (slug for slug in self.shared_tables if slug not in self.with_turns):
            whim = self.last_whim + len(self.acknowledged)
            self._place_bets(slug, [(0, whim, 1_30)], 0, "once", then_ready=False)

    def _play_out(self):
        """With nobody doing anything, the clock alone must finish every round."""
        for _ in range(MOST_GUESTS + 3):
            if self._bets() != self._bets_at(self.remembering):
                self.time_passes(PAST_ANY_DEADLINE, 0)
        assert self._bets() == self._bets_at(self.remembering), "a stake is stranded"
        for slug in self.remembering:
            for _ in range(2 * MOST_ROUNDS_TO_WIND_DOWN):  # each has its clock, and its pause
                if self._bets_at([slug]):
                    self._let_the_clock_run(slug, 0)
        assert not self._bets(), "a stake is stranded"

    # Doing things

    def _show_out(self, player, how=door.leave):
        was = presence(player)
        how(player)
        if presence(player) != was:  # also from away to outside, which the model's door ignores
            self.model.give_up_seats(player.pk)
        self.model.leave(player.pk)

    def _buy(self, caller, money):
        player = caller.player
        against = self._against(
            caller,
            insufficient_funds=money > self.model.balances[f"purse:{player.pk}"],
            invalid_amount=not self.model.chips_for(money),
        )
        if self._submit(against, buy_chips, player, money, new_id()):
            self.model.buy(player.pk, money)
