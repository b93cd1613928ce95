"""A casino with two workers beside its model, and the ways to do a thing in both."""

import json
import random
from collections import Counter
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from unittest import mock

import time_machine
from django.db import transaction
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine

from accounts import door
from core.refusals import Refusal
from games import log
from games.live.writer.cache import TableCache
from games.models import Move, Round
from tests.simulation import floor, model
from tests.simulation.cash_table import Mismatch
from tests.simulation.layouts import hundredths
from tests.simulation.overheard import Overheard
from tests.support import plays
from tests.support.house import Worker

# Positions in lists that exist only once the run is under way. They wrap around.
picks = st.integers(0, 59)
workers = st.sampled_from([0, 1])


class Crash(Exception):
    """A process dies just before its transaction commits."""


class Listener(Worker):
    """It passes on what its process's sockets would hear at a sealed table."""

    def __init__(self, table, cache, overheard):
        """Nothing is loaded until it is needed, since loading is most of what a run costs."""
        self.table, self.cache, self.heard = table, cache, []
        self.overheard = overheard  # by table

    def commit(self, *jobs):
        news = super().commit(*jobs)
        told = [(each.table_id, each.player_id, each.text) for each in news.messages]
        told += [(job.table_id, job.caller.player.pk, page) for job, page in news.snapshots]
        for table_id, listener, message in told:
            if overheard := self.overheard.get(table_id):
                overheard.hear(
                    json.loads(message) if isinstance(message, str) else message, listener
                )
        return news


def pick(choices, position):
    return list(choices)[position % len(choices)]


def holding(**reasons):
    return {code for code, holds in reasons.items() if holds}


class Driver(RuleBasedStateMachine):
    def __init__(self, reached: Counter):
        super().__init__()
        self.reached, self.undo, self.model = reached, ExitStack(), None
        self.guests, self.acknowledged, self.forms = [], [], []
        self.shut, self.last_orders = set(), False
        self.releases_noted, self.overheard = set(), []
        self.steps_noted, self.unchecked = Counter(), {}  # by cash table; the second has a round
        self.active_at = {}  # by cash table and player

    def _open(self, secrets, hour):
        evening = datetime(2026, 10, 24, hour, 58, tzinfo=UTC)  # the clocks go back that night
        self.clock = self.undo.enter_context(time_machine.travel(evening, tick=False))
        self.undo.enter_context(mock.patch("secrets.token_bytes", random.Random(secrets).randbytes))
        self.undo.enter_context(transaction.atomic())
        self.undo.callback(transaction.set_rollback, True)
        self.tables = floor.open_house()
        self.machines = [slug for slug, table in self.tables.items() if table.machine]
        self.cash_tables = [slug for slug, table in self.tables.items() if table.is_cash]
        self.shared_tables = [s for s in self.tables if s not in self.machines + self.cash_tables]
        self.remembering = [slug for slug, table in self.tables.items() if table.remembers]
        self.with_turns = [s for s in self.shared_tables if "act" in self.tables[s].rules.commands]
        self.oracles = {slug: floor.oracle_for(table) for slug, table in self.tables.items()}
        machines = [self.tables[slug] for slug in self.machines]
        self.model = model.Model(
            {each.pk: each.machine.starting_takings(each.read_settings()) for each in machines}
        )
        for table in map(self.tables.get, self.cash_tables):
            self.model.add_cash_table(table.pk, table.game, table.settings)
        self.hands_begun = secrets
        self.workers = [self._start_worker(), self._start_worker()]

    def _start_worker(self):
        cache = TableCache()
        sealed = {t.pk: Overheard() for t in self.tables.values() if plays.is_sealed(t.rules)}
        self.overheard += sealed.values()
        return {slug: Listener(table, cache, sealed) for slug, table in self.tables.items()}

    def _wait(self, seconds):
        self.clock.shift(seconds)
        door.mark_seen([each.player.pk for each in self.guests])

    def _at_every_table(self, job, via):
        """That the worker has loaded, or where anything is in play. The rest wait for a guest."""
        worker = pick(self.workers[via].values(), 0)
        in_play = {each.table for each in self.model.rounds.values()}
        in_play |= {pk for pk, table in self.model.cash_tables.items() if table.places}
        if tables := sorted({*in_play, *worker.cache.tables}):
            worker.commit(*map(job, tables))
        self._note_results()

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

    def _look(self, slug, caller, via):
        page = self.workers[via][slug].snapshot(caller)
        self._note_results()
        if self.oracles[slug].layout and page["phase"] == "betting":
            self._check_the_layout(slug, caller.player.pk, page)
        return page

    def _check_the_layout(self, slug, player, page):
        layout, table = self.oracles[slug].layout, self.tables[slug]
        shown = [(bet["id"], bet["spot"], hundredths(bet["stake"])) for bet in page["you"]["bets"]]
        if shown != (due := [(bet.id, bet.spot, bet.stake) for bet in layout.of(player)]):
            raise Mismatch(f"shown, and due by the model: {shown}, {due}")
        for each in layout.stakes() if table.remembers else ():
            if self._is_closing(slug) or self.model.has_left(table.pk, each):
                assert not layout.free(each), "what can be taken back was not released"

    def _is_closing(self, slug):
        return slug in self.shut or self.last_orders

    def _send(self, slug, caller, against, via, how, command):
        """Give the command's ack. It must be refused if there is a reason, and only then."""
        kind = command["type"]
        order = self.workers[via][slug].order(caller, kind, **command)
        if how == "after a crash":
            doomed = self.workers[via][slug]
            with suppress(Crash), transaction.atomic(), mock.patch.object(doomed, "overheard", {}):
                doomed.answers(order)
                raise Crash
            # The other tables are spared a loading, which every restart gives them.
            cache, held = TableCache(), doomed.cache.tables
            cache.tables = {pk: table for pk, table in held.items() if pk != order.table_id}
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
        unseen = set(self.model.rounds)
        while unseen:  # one that ends may leave stakes to another
            known = set(self.model.rounds)
            self._note_releases(
                [name for name in unseen if self._slug_of(name) in self.remembering]
            )
            ended = Round.objects.finished().filter(pk__in=unseen).order_by("pk")
            for round_id, record in ended.values_list("pk", "record"):
                self._count(record, *self.model.finish(round_id, record))
            unseen = self.model.rounds.keys() - known
        for round_ in self.model.rounds.values():  # the clock may move chips too
            self.model.take_stakes(round_)

    def _note_releases(self, round_ids):
        """The model is told whom the table went on without, and works out what they get back."""
        if not round_ids:
            return
        moves = Move.objects.filter(round__in=round_ids, receipt=None).order_by("step")
        for pk, round_id, player, body in moves.values_list("pk", "round", "player", "body"):
            if body["type"] == log.RELEASED and pk not in self.releases_noted:
                self.releases_noted.add(pk)
                round_ = self.model.rounds[round_id]
                assert body["cause"] in holding(
                    absent=self.model.may_be_absent(round_.table, player),
                    closing=self._is_closing(self._slug_of(round_id)),
                ), "a player was released for no reason"
                before = round_.in_escrow[player]
                self.model.release(round_, player)
                self.reached["released"] += round_.in_escrow[player] < before

    def _count(self, record, down, returned):
        outcome = "paid" if returned else "lost" if down else "stood"
        outcome = "voided" if record.get("void") else outcome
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

    def _bets_that_stood(self):
        rounds = self.model.rounds.items()
        return [
            bet for name, each in rounds for _, bet in each.bets.values() if bet["round"] != name
        ]

    def _slug_of(self, round_id):
        return round_id.rpartition("-")[0]
