"""The simulation's rules for tables and machines. Every play comes from its game."""

import random

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from core.money import format_amount
from games.engine.commands import Wager
from games.models import Table
from games.tables import collect_credit, leave_cash_table
from tests.simulation import model
from tests.simulation.driver import Driver, pick, picks, workers
from tests.simulation.floor import PAST_ANY_DEADLINE
from tests.support import plays
from tests.support.house import new_id

whims = st.integers(0, 10**6)  # each seeds a game's choice of play
stakes = st.sampled_from([1_00, 2_50, 10, 7_30, 20_00, 50_00, 50_10])
some_bets = st.lists(st.tuples(picks, whims, stakes), min_size=1, max_size=3)
deliveries = st.sampled_from(["once", "twice in a batch", "to both workers", "after a crash"])


class Playing(Driver):
    @rule(where=picks, bets=some_bets, via=workers, how=deliveries, then_ready=st.booleans())
    def place_bets(self, where, bets, via, how, then_ready):
        """Mostly at the tables that have no rule of their own."""
        plain = [s for s in self.shared_tables if s not in {*self.with_turns, *self.remembering}]
        self._place_bets(
            pick([*plain, *plain, *self.shared_tables], where), bets, via, how, then_ready
        )

    @rule(
        where=picks,
        bets=some_bets,
        via=workers,
        how=deliveries,
        choices=st.lists(whims, max_size=4),
    )
    def bet_and_choose(self, where, bets, via, how, choices):
        self._bet_and_choose(pick(self.with_turns, where), bets, via, how, choices)

    @precondition(lambda self: self.remembering)
    @rule(
        where=picks, bets=some_bets, via=workers, how=deliveries, then=st.lists(whims, max_size=2)
    )
    def play_on(self, where, bets, via, how, then):
        """Into the next round of a table that remembers, where any play may meet standing bets."""
        slug = pick(self.remembering, where)
        self._place_bets(slug, bets, via, how, then_ready=False)
        self._let_the_clock_run(slug, via)
        self._let_the_clock_run(slug, via)
        for whim, (who, _whim, _stake) in zip(then, bets, strict=False):
            caller = self._someone(who)
            page = self._look(slug, caller, 1 - via)
            if play := self._random_play(slug, page, whim):
                self._play(slug, caller, page, via, how, play)

    @precondition(lambda self: self._bets_at(self.remembering))
    @rule(which=picks, via=workers, how=deliveries, kind=st.sampled_from(["seed", "spot", "leave"]))
    def see_to_a_standing_bet(self, which, via, how, kind):
        round_id, bet_id = pick(self._bets_at(self.remembering), which)
        (player, bet), slug = self.model.rounds[round_id].bets[bet_id], self._slug_of(round_id)
        caller = self._caller(player)
        page = self._look(slug, caller, 1 - via)
        if kind == "seed":
            self._play(slug, caller, page, via, how, {"type": "seed", "seed": f"s{which}"})
        elif kind == "spot":
            spot = pick(page["you"].get("bets") or bet.get("bets", [bet]), which)["spot"]
            withdrawal = {"type": "withdraw", "spot": spot}
            self.reached["withdraw by spot"] += self._play(slug, caller, page, via, how, withdrawal)
        elif self._send(slug, caller, self._against(caller), via, how, {"type": "leave"}):
            self.model.last_bet_at.pop((self.tables[slug].pk, player), None)
            self._note_results()

    @rule(whim=whims, via=workers, how=deliveries)
    def answer_the_croupiers(self, whim, via, how):
        for slug in self.shared_tables:
            self._take_a_turn(slug, whim, via, how)

    @precondition(lambda self: self._bets())
    @rule(which=picks, via=workers, how=deliveries)
    def withdraw(self, which, via, how):
        slug, round_id, caller, bet = self._standing_bet(which)
        if "withdraw" in self.tables[slug].rules.commands:
            withdrawal = {"type": "withdraw", "round": round_id, "bet": bet["id"]}
            self._play(slug, caller, self._look(slug, caller, 1 - via), via, how, withdrawal)

    @precondition(lambda self: self._bets())
    @rule(which=picks, via=workers, how=deliveries)
    def bet_the_same_again(self, which, via, how):
        slug, round_id, caller, bet = self._standing_bet(which)
        again = bet | {"round": round_id}
        self._play(slug, caller, self._look(slug, caller, 1 - via), via, how, again)

    @precondition(lambda self: self._bets())
    @rule(which=picks, who=picks, via=workers)
    def bet_too_late(self, which, who, via):
        slug, _round_id, _owner, bet = self._standing_bet(which)
        caller = self._someone(who)
        self._wait(PAST_ANY_DEADLINE)
        against = self._against(caller, round_closed=True)
        self._send(slug, caller, against, via, "once", bet | {"id": new_id()})
        self._note_results()

    @rule(
        where=picks,
        who=picks,
        amount=stakes,
        pulls=st.lists(whims, max_size=3),
        via=workers,
        how=deliveries,
    )
    def play_a_machine(self, where, who, amount, pulls, via, how):
        slug, caller = pick(self.machines, where), self._someone(who)
        player, closed = caller.player.pk, self._is_closing(slug)
        lacking = amount > self.model.chips(player)
        against = self._against(caller, round_closed=closed, insufficient_chips=lacking)
        insert = {"type": "insert", "amount": format_amount(amount)}
        if self._send(slug, caller, against, via, how, insert):
            credit = self.model.account_at(self.tables[slug].pk, player)
            self.model.move(f"chips:{player}", credit, amount)
        for whim in pulls:
            self._wait(self._longest_wait(slug))
            page = self._look(slug, caller, 1 - via)
            assert (page["phase"] != "betting") == closed or self._against(caller)
            self._play(slug, caller, page, via, how, self._any_wager(slug, page, whim))

    @rule(where=picks, who=picks, via=workers, how=deliveries, at_the_cashier=st.booleans())
    def collect(self, where, who, via, how, at_the_cashier):
        slug, caller = pick(self.machines, where), pick(self.guests, who)
        if at_the_cashier:
            collect_credit([caller.player.pk])
            self.model.collect(caller.player.pk, self.model.machines)
            for table in Table.objects.cash():
                leave_cash_table(caller.player.pk, table)
            self.model.give_up_seats(caller.player.pk)
        elif self._send(slug, caller, self._against(caller), via, how, {"type": "collect"}):
            self.model.collect(caller.player.pk, [self.tables[slug].pk])

    @precondition(lambda self: self.acknowledged)
    @rule(which=picks, via=workers)
    def resend(self, which, via):
        slug, order = pick(self.acknowledged, which)
        (answer,) = self.workers[via][slug].answers(order)
        assert answer["type"] == "ack", answer
        worker = self.workers[via][self.machines[0]]
        other = worker.ask(order.caller, "insert", id=order.command.id, amount="0.07")
        assert other.get("error") == "id_reused", other
        self.reached["resent"] += 1
        self._note_results()

    def _place_bets(self, slug, bets, via, how, then_ready):
        for who, whim, stake in bets:
            caller = self._someone(who)
            page = self._look(slug, caller, 1 - via)
            bet = plays.with_amounts(self._any_wager(slug, page, whim), stake)
            self._play(slug, caller, page, via, how, bet)
        if then_ready:
            self._all_ready(slug, via)

    def _bet_and_choose(self, slug, bets, via, how, choices):
        self._place_bets(slug, bets, via, how, then_ready=bool(choices))
        for whim in choices:
            self._take_a_turn(slug, whim, via, how)

    def _play(self, slug, caller, page, via, how, play):
        """Send a play for the page's round, unless it names another. Say whether it was taken."""
        player, table = caller.player.pk, self.tables[slug]
        command = {"round": page["round"] or "none", **play, "id": new_id()}
        round_ = self.model.rounds.get(command["round"]) or model.Round(
            command["round"], table.pk, self.oracles[slug], slug in self.machines
        )
        is_in_time = command["round"] == page["round"] and (
            page["phase"] == "betting" or "turn" in command
        )
        # A table that remembers plays on as it closes, but only for the stakes that it has.
        is_wager = issubclass(table.rules.commands[command["type"]], Wager)
        is_in_time &= not (is_wager and table.remembers and self._is_closing(slug))
        against = self._against(caller, round_closed=not is_in_time)
        if is_in_time:
            against |= self.model.objections(round_, player, command)
        if ack := self._send(slug, caller, against, via, how, command):
            self.model.play(round_, player, command)
            if table.rules.seats and command["id"] in self.model.rounds[round_.id].bets:
                round_.seats[player] = self._look(slug, caller, via)["you"]["seat"]
        self._note_results()
        return bool(ack)

    def _take_a_turn(self, slug, whim, via, how):
        if all(self._slug_of(round_id) != slug for round_id in self.model.rounds):
            return
        if not (turns := self._look(slug, self.guests[0], 1 - via)["turns"]):
            return
        turn = pick(turns, whim)
        caller = next(each for each in self.guests if each.player.nickname == turn["player"])
        page = self._look(slug, caller, 1 - via)
        act = self._random_play(slug, page, whim) | {"round": page["round"]}
        if (rare := self.oracles[slug].rare_action) in turn["legal"]:
            act["action"] = rare
        assert not self.model.objections(
            self.model.rounds[page["round"]], caller.player.pk, act | {"id": "offered"}
        )
        if self._play(slug, caller, page, via, how, act):
            self.reached[act["action"]] += 1
            double_tap = self.workers[1 - via][slug].ask(caller, act["type"], **act)
            assert double_tap["type"] == "refused", double_tap
            self._note_results()

    def _let_the_clock_run(self, slug, via):
        self._wait(self._longest_wait(slug))
        self.workers[via][slug].tick()
        self._note_results()

    def _bets_at(self, slugs):
        return [(name, bet) for name, bet in self._bets() if self._slug_of(name) in slugs]

    def _all_ready(self, slug, via):
        worker = self.workers[via][slug]
        if round_id := worker.round:
            worker.answers(*(worker.order(each, "ready", round=round_id) for each in self.guests))
            self._note_results()

    def _any_wager(self, slug, page, whim):
        """Where the game has none just now, one that it had for a rich player at an empty table."""
        play, game = self._random_play(slug, page, whim), self.tables[slug].rules
        if play and issubclass(game.commands[play["type"]], Wager):
            return play
        return self._random_play(slug, self.first_pages[slug], whim)

    def _keep_first_pages(self, caller):
        self.first_pages = {}
        for slug in (*self.shared_tables, *self.machines):
            page = self.first_pages[slug] = self._look(slug, caller, 0)
            page["you"]["credit"] = "1000.00"

    def _random_play(self, slug, page, whim):
        chance = plays.chance_from(random.Random(whim))
        return self.tables[slug].rules.random_play(page, plays.ANY_STYLE, chance)

    def _standing_bet(self, position):
        round_id, bet_id = pick(self._bets(), position)
        player, bet = self.model.rounds[round_id].bets[bet_id]
        return self._slug_of(round_id), round_id, self._caller(player), bet

    def _longest_wait(self, slug):
        table = self.tables[slug]
        return 0.5 + max(plays.waits_of(table.rules, table.settings).values(), default=0)
