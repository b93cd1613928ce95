"""Door, cashier, tables, staff, the clock and restarts, in any order, beside the model.

Each rule asks the model what may be refused, does the thing in the casino, and tells the model
what was done. After each, every balance must be the model's.
"""

import random
import sys
from collections import Counter
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from unittest import mock

import time_machine
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from accounts import door, excluding, protection
from accounts.audit_trail import Attribution
from accounts.models import DoorPolicy, Exclusion, Player, Presence
from cashier.counter import buy_chips, cash_out
from cashier.earnings import earnings_on
from cashier.models import Account, CashierPolicy, ClosedDay
from casino.actions import adjusting
from casino.actions.audit import audit
from casino.actions.closing import Asked, close_early, close_ended_days
from core.money import format_amount
from core.refusals import Refusal
from games.last_orders import set_last_orders
from games.live.writer.cache import TableCache
from games.live.writer.jobs import Resume, Tick
from games.live.writer.saving import forget_old_events
from games.models import Round, Table
from games.tables import collect_credit
from games.voiding import void_round
from tests.simulation import model, payouts
from tests.support.house import Worker, guest, new_id, set_floor

WHEELS = {"wheel": "house", "french": "french"}
CARD_TABLES = {"twenty-one": "house", "classic": "classic"}
RULES, MACHINE = WHEELS | CARD_TABLES, "machine"
SLUGS = [*RULES, MACHINE]
MOST_GUESTS = 5
PAST_ANY_DEADLINE = 30  # seconds
ATTRIBUTION = Attribution(None, "Simulation")

# Positions in lists that exist only once the run is under way. They wrap around.
picks = st.integers(0, 59)
workers = st.sampled_from([0, 1])
stakes = st.sampled_from([1_00, 2_50, 10, 7_30, 20_00, 50_00])
amounts = st.sampled_from([25_00, 1, 33, 9_99, 120_00, 500_00])
deliveries = st.sampled_from(["once", "twice in a batch", "to both workers", "after a crash"])


class Mismatch(AssertionError):
    """The casino's books are not the model's."""


class Crash(Exception):
    """A process dies just before its transaction commits."""


def pick(choices, position):
    return list(choices)[position % len(choices)]


def holding(**reasons):
    return {code for code, holds in reasons.items() if holds}


def open_house():
    CashierPolicy.locked()
    CashierPolicy.objects.update(starting_purse=model.PURSE)
    DoorPolicy.locked()
    DoorPolicy.objects.update(capacity=model.CAPACITY, reminder_minutes=24 * 60)
    limits = {"min_stake": "0.10", "max_stake": format_amount(model.MAX_STAKE)}
    tables = [
        {"slug": slug, "game": "roulette" if slug in WHEELS else "blackjack", "rules": rules}
        | limits
        for slug, rules in RULES.items()
    ]
    machine = {
        "slug": MACHINE,
        "game": "slots",
        "cells": 1,
        "mode": "conservative",
        "price": format_amount(model.PRICE),
        "takings": format_amount(model.TAKINGS),
        "prizes": [
            {"combination": [fruit], "amount": format_amount(amount)}
            for fruit, amount in payouts.PRIZES.items()
        ],
    }
    named = (table | {"name": table["slug"]} for table in (*tables, machine))
    set_floor(*named, bank_capital=format_amount(model.CAPITAL))


class Simulation(RuleBasedStateMachine):
    def __init__(self, reached: Counter):
        super().__init__()
        self.reached, self.undo, self.model = reached, ExitStack(), None
        self.guests, self.acknowledged, self.forms = [], [], []
        self.shut, self.last_orders = set(), False

    @initialize(secrets=st.integers(0, 10**6), hour=st.sampled_from([19, 3]))
    def open_the_casino(self, secrets, hour):
        evening = datetime(2026, 10, 24, hour, 58, tzinfo=UTC)  # the clocks go back that night
        self.clock = self.undo.enter_context(time_machine.travel(evening, tick=False))
        self.undo.enter_context(mock.patch("secrets.token_bytes", random.Random(secrets).randbytes))
        self.undo.enter_context(transaction.atomic())
        self.undo.callback(transaction.set_rollback, True)
        open_house()
        self.ids = dict(Table.objects.values_list("slug", "pk"))
        self.model = model.Model(self.ids[MACHINE])
        self.workers = [self._start_worker(), self._start_worker()]
        for _ in range(model.CAPACITY):
            self.register()
            self._buy(self.guests[-1], 150_00)

    def teardown(self):
        with self.undo:
            if self.model and not sys.exception():
                self._play_out()
                self.the_books_are_the_models()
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
        player = pick(self.guests, who).player
        player.refresh_from_db()
        how(player)
        self.model.leave(player.pk)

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

    # The tables

    @rule(
        slug=st.sampled_from(list(WHEELS)),
        bets=st.lists(
            st.tuples(picks, st.sampled_from(list(payouts.SPOTS)), stakes), min_size=1, max_size=3
        ),
        via=workers,
        how=deliveries,
        then_ready=st.booleans(),
    )
    def bet_at_roulette(self, slug, bets, via, how, then_ready):
        for who, spot, stake in bets:
            self._bet(slug, self._someone(who), spot, stake, via, how)
        if then_ready:
            self._all_ready(slug, via)

    @rule(
        slug=st.sampled_from(list(CARD_TABLES)),
        bets=st.lists(st.tuples(picks, stakes), min_size=1, max_size=3),
        via=workers,
        how=deliveries,
        choices=st.lists(picks, max_size=4),
    )
    def bet_at_blackjack(self, slug, bets, via, how, choices):
        for who, stake in bets:
            self._bet(slug, self._someone(who), None, stake, via, how)
        if choices:
            self._all_ready(slug, via)
        for choice in choices:
            self._act(slug, choice, via, how)

    @rule(choice=picks, via=workers, how=deliveries)
    def answer_the_croupiers(self, choice, via, how):
        for slug in CARD_TABLES:
            self._act(slug, choice, via, how)

    @precondition(lambda self: self._bets())
    @rule(which=picks, via=workers, how=deliveries)
    def withdraw(self, which, via, how):
        round_id, bet_id = pick(self._bets(), which)
        slug, round_ = self._slug_of(round_id), self.model.rounds[round_id]
        caller = self._caller(round_.bets[bet_id].player)
        page = self._look(slug, caller, 1 - via)
        against = self._against(
            caller, round_closed=(page["round"], page["phase"]) != (round_id, "betting")
        )
        if self._send(slug, caller, against, via, how, "withdraw", round=round_id, bet=bet_id):
            self.model.withdraw(round_, bet_id)
        self._note_results()

    @precondition(lambda self: self._bets())
    @rule(which=picks, who=picks, via=workers)
    def bet_too_late(self, which, who, via):
        round_id, _bet = pick(self._bets(), which)
        slug, caller = self._slug_of(round_id), self._someone(who)
        self._wait(PAST_ANY_DEADLINE)
        against = self._against(caller, round_closed=True)
        self._send(slug, caller, against, via, "once", "bet", round=round_id, spot="red", stake="1")
        self._note_results()

    @rule(who=picks, amount=stakes, plays=st.integers(0, 3), via=workers, how=deliveries)
    def play_the_machine(self, who, amount, plays, via, how):
        caller = self._someone(who)
        player, closed = caller.player.pk, MACHINE in self.shut or self.last_orders
        lacking = amount > self.model.chips(player)
        against = self._against(caller, round_closed=closed, insufficient_chips=lacking)
        if self._send(MACHINE, caller, against, via, how, "insert", amount=format_amount(amount)):
            self.model.move(f"chips:{player}", self.model.credit_of(player), amount)
        for _ in range(plays):
            self._wait(3)
            round_id = self._look(MACHINE, caller, 1 - via)["round"] or "none"
            lacking = self.model.balances[self.model.credit_of(player)] < model.PRICE
            against = self._against(caller, round_closed=closed, insufficient_credit=lacking)
            if self._send(MACHINE, caller, against, via, how, "play", round=round_id):
                record = Round.objects.get(pk=round_id).record
                self._count(record, self.model.play(player, record["plays"][0][0]))

    @rule(who=picks, via=workers, how=deliveries, at_the_cashier=st.booleans())
    def collect(self, who, via, how, at_the_cashier):
        caller = pick(self.guests, who)
        if at_the_cashier:
            collect_credit([caller.player.pk])
        if at_the_cashier or self._send(
            MACHINE, caller, self._against(caller), via, how, "collect"
        ):
            self.model.collect(caller.player.pk)

    @precondition(lambda self: self.acknowledged)
    @rule(which=picks, via=workers)
    def resend(self, which, via):
        slug, order = pick(self.acknowledged, which)
        (answer,) = self.workers[via][slug].answers(order)
        assert answer["type"] == "ack", answer
        worker = self.workers[via][MACHINE]
        other = worker.ask(order.caller, "insert", id=order.command.id, amount="0.07")
        assert other.get("error") == "id_reused", other
        self.reached["resent"] += 1
        self._note_results()

    # The staff

    @rule(
        who=picks,
        where=st.sampled_from(["purse", "chips", "bank", "takings"]),
        amount=amounts,
        sign=st.sampled_from([1, -1]),
    )
    def move_money(self, who, where, amount, sign):
        player, machine = pick(self.guests, who).player, Table.objects.get(slug=MACHINE)
        source, target, action, *subject = {
            "purse": ("owner", f"purse:{player.pk}", adjusting.adjust_purses, [player]),
            "chips": ("bank", f"chips:{player.pk}", adjusting.post_correction, player),
            "bank": ("owner", "bank", adjusting.adjust_capital),
            "takings": ("owner", self.model.takings, adjusting.adjust_takings, machine),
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

    @rule(slug=st.sampled_from([*SLUGS, None]))
    def close_or_reopen(self, slug):
        """One table, or all of them by last orders. If something is closed, reopen it."""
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
        self._at_every_table(Resume, via)
        self.reached["restart in mid-round"] += bool(self._bets())

    @rule(hours=st.sampled_from([13, 2, 50]))
    def switch_off_for_hours(self, hours):
        self.clock.shift(timedelta(hours=hours))
        close_ended_days(Asked.BY_STAFF)
        self._check_closed_days()
        forget_old_events()
        door.make_rounds(timezone.now())
        for each in self.guests:
            self.model.leave(each.player.pk)
        self.restart_a_worker(0)
        self.restart_a_worker(1)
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
        present = list(Player.objects.present().order_by("ticket").values_list("pk", "presence"))
        assert {pk for pk, where in present if where == Presence.INSIDE} == self.model.door.inside
        assert [pk for pk, where in present if where == Presence.WAITING] == self.model.door.line

    def the_audit_passes(self):
        assert audit().first_difference is None

    def _check_closed_days(self):
        first, count = self.model.first_day, (self.model.day - self.model.first_day).days
        days = [first + timedelta(days=number) for number in range(count)]
        closed = ClosedDay.objects.order_by("date").values_list("date", "commissions", "bets")
        due = [(day, self.model.commissions[day], self.model.won[day]) for day in days]
        assert list(closed) == due
        self.reached["day closed in mid-round"] += bool(days and self._bets())

    def _play_out(self):
        """With nobody doing anything, the clock alone must finish every round."""
        for _ in range(MOST_GUESTS + 3):
            if self._bets():
                self.time_passes(PAST_ANY_DEADLINE, 0)
        assert not self._bets(), "a stake is stranded"

    # Doing things

    def _start_worker(self):
        cache = TableCache()
        return {slug: Worker(slug, cache) for slug in SLUGS}

    def _wait(self, seconds):
        self.clock.shift(seconds)
        door.mark_seen([each.player.pk for each in self.guests])

    def _at_every_table(self, job, via):
        self.workers[via][MACHINE].commit(*map(job, self.ids.values()))
        self._note_results()

    def _buy(self, caller, money):
        player = caller.player
        against = self._against(
            caller,
            insufficient_funds=money > self.model.balances[f"purse:{player.pk}"],
            invalid_amount=not self.model.chips_for(money),
        )
        if self._submit(against, buy_chips, player, money, new_id()):
            self.model.buy(player.pk, money)

    def _submit(self, against, action, *arguments):
        """It must be refused if there is a reason against it, and only then."""
        try:
            action(*arguments)
        except Refusal as refusal:
            assert refusal.code in against, str(refusal)  # noqa: PT017
            return False
        assert not against
        self.forms.append((action, arguments))
        return True

    def _bet(self, slug, caller, spot, stake, via, how):
        player, page = caller.player.pk, self._look(slug, caller, 1 - via)
        round_id = page["round"] or "none"
        round_ = self.model.rounds.get(round_id) or model.Round(self.ids[slug], RULES[slug])
        against = self._against(
            caller,
            round_closed=page["phase"] != "betting",
            outside_limits=round_.on_spot(player, spot) + stake > model.MAX_STAKE,
            insufficient_chips=stake > self.model.chips(player),
        )
        fields = {"round": round_id, "spot": spot, "stake": format_amount(stake)}
        if ack := self._send(slug, caller, against, via, how, "bet", **fields):
            self.model.rounds[round_id] = round_
            self.model.bet(round_, ack["id"], model.Bet(player, spot, stake))
            if slug in CARD_TABLES:
                round_.seats[player] = self._look(slug, caller, via)["you"]["seat"]
        self._note_results()

    def _all_ready(self, slug, via):
        worker = self.workers[via][slug]
        if round_id := worker.round:
            worker.answers(*(worker.order(each, "ready", round=round_id) for each in self.guests))
            self._note_results()

    def _act(self, slug, choice, via, how):
        page = self._look(slug, self.guests[0], 1 - via)
        if not page["turns"]:
            return
        turn, round_ = pick(page["turns"], choice), self.model.rounds[page["round"]]
        caller = next(each for each in self.guests if each.player.nickname == turn["player"])
        action = "split" if "split" in turn["legal"] else pick(turn["legal"], choice)
        fields = {"round": page["round"], "turn": turn["turn"], "action": action}
        if self._send(slug, caller, self._against(caller), via, how, "act", **fields):
            self.model.act(round_, caller.player.pk, action)
            self.reached[action] += 1
            double_tap = self.workers[1 - via][slug].ask(caller, "act", **fields)
            assert double_tap["type"] == "refused", double_tap
        self._note_results()

    def _look(self, slug, caller, via):
        page = self.workers[via][slug].snapshot(caller)
        self._note_results()
        return page

    def _send(self, slug, caller, against, via, how, kind, **fields):
        """Give the command's ack. It must be refused if there is a reason, and only then."""
        order = self.workers[via][slug].order(caller, kind, **fields)
        if how == "after a crash":
            with suppress(Crash), transaction.atomic():
                self.workers[via][slug].answers(order)
                raise Crash
            cache = TableCache()
            for worker in self.workers[via].values():
                worker.cache = cache
        answers = self.workers[via][slug].answers(*[order] * (1 + (how == "twice in a batch")))
        if how == "to both workers":
            answers += self.workers[1 - via][slug].answers(order)
        for answer in answers:
            assert answer.get("error") in (against or {None}), (answer, against)
        self.reached[answers[0].get("error", kind)] += 1
        if against:
            return None
        self.acknowledged.append((slug, order))
        return answers[0]

    def _note_results(self):
        """Tell the model what chance gave in the rounds that have ended."""
        ended = Round.objects.finished().filter(pk__in=list(self.model.rounds))
        for round_id, record in ended.values_list("pk", "record"):
            self._count(record, self.model.finish(round_id, record))

    def _count(self, record, returned):
        outcome = "voided" if record.get("void") else "paid" if returned else "lost"
        self.reached[f"{record['game']} {outcome}"] += 1

    def _against(self, caller, **reasons):
        return holding(not_admitted=caller.player.pk not in self.model.door.inside, **reasons)

    def _someone(self, position):
        """Mostly someone inside, or little would be played."""
        inside = [each for each in self.guests if each.player.pk in self.model.door.inside]
        return pick([*inside, *inside, *self.guests], position)

    def _caller(self, player_id):
        return next(each for each in self.guests if each.player.pk == player_id)

    def _bets(self):
        return [(name, bet) for name, round_ in self.model.rounds.items() for bet in round_.bets]

    def _slug_of(self, round_id):
        return round_id.rpartition("-")[0]
