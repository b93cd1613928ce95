"""The simulation's rules for cash tables, and how their model is kept up with them."""

import random
from datetime import UTC, datetime, timedelta

from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from accounts.audit_trail import Attribution
from core.money import format_amount
from core.refusals import Refusal
from games import log
from games.models import Move, Round, Seat
from games.voiding import STUCK_AFTER, void_round
from tests.simulation.driver import Mismatch, holding, pick, picks, workers
from tests.simulation.floor import PAST_ANY_DEADLINE
from tests.simulation.playing import Playing, deliveries, whims
from tests.support.house import new_id

KEPT_WHILE_IDLE = timedelta(minutes=10)
MOST_TURNS_BY_THE_CLOCK = 60
BUY_INS = (7_30, 20_00, 2_51, 12_00, 1_00)  # unlike, so that all-ins make side pots
# What befalls each hand in turn. A run begins anywhere among them.
UPSETS = ("all in", "leaver", "void", "timeout", "all in", "restart", "shown out", None)
ODD_COMMANDS = [
    {"type": "sit"}, {"type": "sit_out"}, {"type": "sit_in"}, {"type": "leave"},
    {"type": "seed", "seed": "late"}, {"type": "act", "turn": 1, "action": "call"},
    *({"type": "insert", "amount": amount} for amount in ("0.07", "5.00", "50.01", "49.00")),
]  # fmt: skip


class CashPlay(Playing):
    @rule(where=picks, whim=whims, turns=st.sampled_from([30, 2, 0]), via=workers, how=deliveries)
    def play_a_hand(self, where, whim, turns, via, how):
        """Or the rest of one. After so many turns it is left to whatever happens next."""
        slug, upset = pick(self.cash_tables, where), pick(UPSETS, self.hands_begun)
        self._play_a_hand(slug, whim, upset, turns, via, how)

    @precondition(lambda self: any(table.places for table in self.model.cash_tables.values()))
    @rule(
        where=picks, who=picks, command=st.sampled_from(ODD_COMMANDS), via=workers, how=deliveries
    )
    def do_anything_at_a_cash_table(self, where, who, command, via, how):
        slug, caller = pick(self.cash_tables, where), self._someone(who)
        self._look(slug, caller, 1 - via)
        self._tell(slug, caller, via, how, command)

    @invariant()
    def every_stack_has_its_seat(self):
        """The stacks themselves are among the balances."""
        tables = self.model.cash_tables
        seats = Seat.objects.filter(table__in=tables)
        held = set(seats.values_list("table", "player", "number", "is_leaving"))
        places = ((pk, *each) for pk, table in tables.items() for each in table.places.items())
        if held != (due := {(pk, who, at.number, at.is_leaving) for pk, who, at in places}):
            raise Mismatch(f"seats, and due by the model: {held}, {due}")

    def nobody_heard_what_was_hidden(self):
        hands = {
            name: hand for t in self.model.cash_tables.values() for name, hand in t.hands.items()
        }
        wrongs = [wrong for each in self.overheard for wrong in each.wrongs(hands)]
        assert not wrongs, wrongs
        self.reached["hole cards heard"] += sum(len(each.holes) for each in self.overheard)

    # Doing things

    def _play_a_hand(self, slug, whim, upset, turns, via, how):
        dice, table = random.Random(whim), self._model_of(slug)
        self._gather_at(slug, dice, via, how)
        if not (hand := table.hand):
            return
        self.hands_begun += 1
        for player in hand.players[dice.random() < 0.2 :] if not hand.is_dealt else ():
            self._tell(slug, self._caller(player), via, how, {"type": "seed", "seed": f"s{player}"})
        if not hand.is_dealt:
            self._let_the_clock_run(slug, via)
        if hand.speaker:
            self._upset(slug, hand, upset, via, how)
        for _ in range(len(hand.players) if upset == "all in" else turns):
            if hand.speaker in self.model.door.inside:
                self._speak(slug, hand, dice, via, how, is_all_in=upset == "all in")

    def _gather_at(self, slug, dice, via, how):
        """Everyone inside buys in. Those who would miss the deal get it by a void."""
        table = self._model_of(slug)
        if not table.hand:
            self._wait(PAST_ANY_DEADLINE)
        self._catch_up(slug, 1 - via)
        buy_ins = dice.sample(BUY_INS, len(BUY_INS))
        for player, amount in zip(sorted(self.model.door.inside), buy_ins, strict=False):
            caller = self._caller(player)
            if not (table.stacks[player] or table.is_in_the_hand(player)):
                insert = {"type": "insert", "amount": format_amount(amount)}
                self._tell(slug, caller, via, how, insert)
            if (place := table.places.get(player)) and (place.sits_out or place.is_leaving):
                self._tell(slug, caller, via, how, {"type": "sit_in"})
        if table.hand and not table.hand.is_dealt and {*table.willing()} - {*table.hand.players}:
            assert self._void_the_hand(slug)
            self._catch_up(slug, via)

    def _upset(self, slug, hand, upset, via, how):
        speaker = self._caller(hand.speaker)
        match upset:
            case "leaver":
                self._tell(slug, speaker, via, how, {"type": "leave"})
            case "shown out":
                self._show_out(speaker.player)
            case "timeout":
                self._let_the_clock_run(slug, via)
            case "restart":
                self.restart_a_worker(1 - via)
            case "void":
                assert not self._void_the_hand(slug), "a hand that goes on must stand"
                self._wait(PAST_ANY_DEADLINE + STUCK_AFTER.total_seconds())
                assert self._void_the_hand(slug)

    def _speak(self, slug, hand, dice, via, how, is_all_in):
        caller, turn = self._caller(hand.speaker), hand.turn
        page = self._look(slug, caller, 1 - via)
        assert (page["turn"]["player"], page["turn"]["turn"]) == (caller.player.nickname, turn)
        act, most = self._random_play(slug, page, dice.random()), page["view"]["asked"]["most"]
        if is_all_in:
            utmost = {"action": "raise", "amount": most} if most else {"action": "call"}
            act = {"type": "act", "turn": turn, **utmost}
        elif dice.random() < 0.15:
            odd = {"action": "raise", "amount": dice.choice(["0.01", "1.50", "9.00", "500.00"])}
            if self._tell(slug, caller, via, how, act | odd):
                return
        if self._tell(slug, caller, via, how, act):
            self.reached[act["action"]] += 1
        else:
            assert is_all_in, f"{act} was offered"
        if dice.random() < 0.15:
            assert not self._tell(slug, caller, 1 - via, "once", act), "a double tap was taken"

    def _tell(self, slug, caller, via, how, command):
        """At a table that has done all that is due. Say whether it was taken."""
        player, table = caller.player.pk, self._model_of(slug)
        command = {"round": table.hand.id if table.hand else "none", **command, "id": new_id()}
        chips, is_closing = self.model.chips(player), self._is_closing(slug)
        against = self._against(caller) | table.objections(player, command, chips, is_closing)
        if ack := self._send(slug, caller, against, via, how, command):
            if command["type"] == "insert" or player not in table.places:
                self.active_at[slug, player] = datetime.now(UTC)
            table.take(player, command)
            self._note_results()
        return bool(ack)

    def _void_the_hand(self, slug):
        table = self._model_of(slug)
        try:
            void_round(Round.objects.get(pk=table.hand.id), Attribution(None, "Simulation"))
        except Refusal:
            return False
        self._note_results()
        return True

    def _catch_up(self, slug, via):
        self.workers[via][slug].tick()
        self._note_results()

    def _send_the_stacks_home(self):
        """With nobody doing anything, the clock alone must."""
        for slug in self.cash_tables:
            table = self._model_of(slug)
            for _ in range(MOST_TURNS_BY_THE_CLOCK):
                if table.places:
                    self._wait(KEPT_WHILE_IDLE.total_seconds())
                    self._catch_up(slug, 0)
            assert not table.places, "a stack is stranded"

    # Following the tables

    def _look(self, slug, caller, via):
        page = super()._look(slug, caller, via)
        if slug in self.cash_tables and page["phase"] == "settled":
            assert not page["turns"], "a hand that is over has a turn"
        elif slug in self.cash_tables:
            table, is_closing = self._model_of(slug), self._is_closing(slug)
            assert page["round"] == (table.hand and table.hand.id)
            assert table.hand or is_closing or len(table.willing()) < 2, "no hand has begun"
            for player, place in table.places.items():
                is_due = place.is_leaving or is_closing
                assert table.is_in_the_hand(player) or not is_due, "a stack has not gone home"
        return page

    def _note_results(self):
        super()._note_results()
        for slug in self.cash_tables:
            if self._model_of(slug).places:
                self._follow(slug, self._model_of(slug))

    def _follow(self, slug, table):
        moves = Move.objects.filter(table=self.tables[slug], receipt=None)
        moves = moves.filter(step__gt=self.steps_noted[slug]).order_by("step")
        self._note_the_end(slug, table)
        for step, *move in moves.values_list("step", "round", "round__secret", "player", "body"):
            self.steps_noted[slug] = step
            round_id, _secret, player, body = move
            if body["type"] == log.UNSEATED:
                self._check_the_cause(slug, table, player, body["cause"])
            elif body["type"] == log.DEALT_IN:
                assert not self._is_closing(slug), "a hand has begun at a table that is closing"
                self.active_at[slug, player], self.unchecked[slug] = datetime.now(UTC), round_id
            table.follow(*move)
            if body["type"] == log.TIME_UP and not table.hand:
                self._note_the_end(slug, table)

    def _note_the_end(self, slug, table):
        if not (round_id := self.unchecked.get(slug)):
            return
        hand = table.hands[round_id]
        record, reveal_at = Round.objects.values_list("record", "reveal_at").get(pk=round_id)
        if record and record.get("void"):
            self.reached["void with blinds in it"] += bool(+hand.put_in)
            self.reached[f"{record['game']} voided"] += 1
            table.void()
        if not hand.is_over:  # its last move may be yet to be noted
            return
        table.check_record(self.unchecked.pop(slug), record)
        self.model.shown_until |= {(self.tables[slug].pk, each): reveal_at for each in hand.players}
        nets = [*map(hand.net, hand.players)]
        self.reached.update(
            {
                f"{record['game']} paid": max(nets) > 0,
                f"{record['game']} lost": min(nets) < 0,
                "showdown": bool(hand.shown),
                "side pot": hand.pots > 1,
                "timeout in a hand": bool(hand.timeouts),
                "leaver in mid-hand": hand.is_dealt
                and any(table.places[player].is_leaving for player in hand.players),
            }
        )

    def _check_the_cause(self, slug, table, player, cause):
        is_too_soon = self.model.is_being_shown(self.tables[slug].pk, player)
        assert not is_too_soon, "a stack gave its hand away"
        assert cause in holding(
            left=table.places[player].is_leaving,
            closing=self._is_closing(slug),
            idle=datetime.now(UTC) - self.active_at[slug, player] >= KEPT_WHILE_IDLE,
        ), "a stack went home for no reason"
        self.reached[f"a stack went home: {cause}"] += 1

    def _model_of(self, slug):
        return self.model.cash_tables[self.tables[slug].pk]
