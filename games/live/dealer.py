"""Runs a locked table for one batch: takes commands, keeps time, opens and ends rounds.

It works in memory. A refusal is raised before anything is changed.
"""

import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from accounts.refusals import Refusal, gettext_noop
from cashier.models import Transfer
from games import log
from games.engine.chance import SECRET_BYTES, commitment_to
from games.engine.commands import Command, Leave, Play, Ready, Wager
from games.engine.game import BETTING, Attempt, Guest, Json, Result, Step
from games.engine.rounds import RoundState
from games.live import payloads
from games.live.books import Books
from games.live.messages import encode, milliseconds
from games.live.seats import ATTENTION
from games.live.table import LiveRound, LiveTable
from games.models import Event, Move, Round

TABLE_CLOSED = gettext_noop("The table was closed.")
SETTINGS_CHANGED = gettext_noop("The table's settings changed.")


class Dealer:
    def __init__(self, table: LiveTable, books: Books, now: datetime) -> None:
        self.table, self.books, self.now = table, books, now
        self._has_settled = False

    def take(self, guest: Guest, command: Command, receipt: str) -> Move:
        seats = self.table.seats
        if isinstance(command, Play):
            return self._play(guest, command, receipt)
        if isinstance(command, Ready):
            self._check_ready(guest, command)
            seats.mark_ready(guest, command.round, self.now)
        elif isinstance(command, Leave):
            seats.leave(guest.id)
        else:
            seats.sit(guest, self.now)
        return self._log(command.written(), guest, receipt)

    def attend(self, until: Mapping[int, datetime]) -> None:
        seats = self.table.seats
        for player_id, moment in until.items():
            if not seats.is_quiet(player_id, self.now):
                seats.attend(player_id, moment)
            elif moment > self.now:
                seats.attend(player_id, moment)
                self.table.changed_for()

    def resume(self) -> None:
        if (current := self._running_round()) and current.row.deadline:
            self.attend(dict.fromkeys(self.table.seats.taken, self.now + ATTENTION))
            self._start_clock(current)

    def keep_time(self) -> None:
        """Do what is due. It comes before every command, so that a late bet is late."""
        if current := self._running_round():
            if self._is_due(current):
                self._go_on(current, log.TIME_UP)
            elif current.state.phase == BETTING and not current.state.staked:
                self._void_if_outdated(current)
        # A result gets a batch to itself, or its players would never see their part in it.
        last = self.table.round
        if last is None or (last.is_over and self._is_due(last) and not self._has_settled):
            if self.table.row.is_open:
                self._open_round()
            else:
                self._close()

    def wrap_up(self) -> None:
        if lapsed := self.table.seats.tend(self.now):
            self.table.changed_for(*lapsed)
        self.keep_time()
        current = self._running_round()
        betting = current and current.state.phase == BETTING and current.state.staked
        if current and betting and self.table.seats.all_ready(current.row.id, self.now):
            self._go_on(current, log.ALL_READY)

    def _running_round(self) -> LiveRound | None:
        current = self.table.round
        return None if current is None or current.is_over else current

    def _is_due(self, current: LiveRound) -> bool:
        return current.row.deadline is not None and current.row.deadline <= self.now

    def _round_named(self, round_id: str) -> LiveRound:
        if (current := self._running_round()) and current.row.id == round_id:
            return current
        if self.table.round is None:
            raise Refusal("round_closed", gettext_noop("This table is closed."))
        raise Refusal("round_closed", gettext_noop("No more bets."))

    def _check_ready(self, guest: Guest, ready: Ready) -> None:
        if self._round_named(ready.round).state.phase != BETTING:
            raise Refusal("round_closed", gettext_noop("No more bets."))
        if guest.id not in self.table.seats.taken:
            raise Refusal("not_seated", gettext_noop("Take a seat or place a bet first."))

    def _play(self, guest: Guest, play: Play, receipt: str) -> Move:
        current = self._round_named(play.round)
        state = current.state
        state.game.check(state.state, Attempt(guest, play), self.books.funds(guest, state.id))
        after, step = state.after(Attempt(guest, play))
        if isinstance(play, Wager):
            self.table.seats.sit(guest, self.now)
        move = self._log(play.written(), guest, receipt)
        self.books.stake(current.row, guest, step.staked, move.step)
        self._advance(current, after, step)
        return move

    def _go_on(self, current: LiveRound, why: str) -> None:
        self._log({"type": why})
        self._advance(current, *current.state.after_time_up())

    def _advance(self, current: LiveRound, after: RoundState, step: Step[Any]) -> None:
        game, before, current.state = after.game, current.state, after
        self.table.unsaved.rounds[after.id] = current.row
        for event in step.events:
            self._announce(event)
        if step.result:
            self._settle(current, step.result)
            return
        self.books.promise(current.row, game.worst_case(after.state))
        if game.clock(after.state) != game.clock(before.state):
            self._start_clock(current)

    def _start_clock(self, current: LiveRound) -> None:
        clock = current.state.game.clock(current.state.state)
        current.row.deadline = self.now + timedelta(seconds=clock.seconds) if clock else None
        self.table.unsaved.rounds[current.row.id] = current.row
        self._announce({"type": "clock", "clock": payloads.clock(current)})

    def _settle(self, current: LiveRound, result: Result) -> None:
        current.row.headline = result.headline
        self._finish(current, result.returned, Transfer.Kind.PAYOUT)
        current.row.reveal_at = self.now + timedelta(seconds=result.reveal_seconds)
        current.row.deadline = self.now + timedelta(seconds=result.pause_seconds)
        self.table.recent.appendleft({"round": current.row.id, **result.headline})
        self._announce({"type": "settled", **payloads.result(current)})
        self._has_settled = True

    def _void_if_outdated(self, current: LiveRound) -> None:
        if not self.table.row.is_open:
            self._void(current, TABLE_CLOSED)
        elif current.row.settings != self.table.row.settings:
            self._void(current, SETTINGS_CHANGED)

    def _void(self, current: LiveRound, reason: str) -> None:
        current.row.void_reason = reason
        self._finish(current, dict(current.state.stakes), Transfer.Kind.REFUND)
        self._announce({"type": "voided", "secret": current.row.secret, "reason": reason})

    def _finish(
        self, current: LiveRound, returned: Mapping[Guest, int], kind: Transfer.Kind
    ) -> None:
        row = self.table.unsaved.rounds[current.row.id] = current.row
        self.table.row.rounds_finished += 1
        row.number, row.day = self.table.row.rounds_finished, self.books.day
        row.finished_at = row.reveal_at = row.deadline = self.now
        row.staked, row.returned = current.state.staked, sum(returned.values())
        row.record = current.state.record()
        self.books.settle(row, returned, kind)
        self.table.changed_for(*current.state.stakes.keys())

    def _open_round(self) -> None:
        table, secret = self.table.row, secrets.token_bytes(SECRET_BYTES)
        table.rounds_opened += 1
        row = table.round = Round(
            id=f"{table.slug}-{table.rounds_opened}",
            table=table,
            settings=table.settings,
            secret=secret.hex(),
            commitment=commitment_to(secret),
            opened_at=self.now,
        )
        self.table.round = LiveRound(row, log.as_opened(table, row))
        self.table.unsaved.rounds[row.id] = row
        self._announce({"type": "opened", "commitment": row.commitment, "settings": row.settings})

    def _close(self) -> None:
        if self.table.round:
            self.table.round = self.table.row.round = None
            self._announce({"type": "closed"})

    def _log(self, body: Json, guest: Guest | None = None, receipt: str | None = None) -> Move:
        table, current = self.table.row, self._running_round()
        table.step += 1
        move = Move(
            table_id=table.pk,
            step=table.step,
            round_id=current.row.id if current else None,
            player_id=guest.id if guest else None,
            receipt=receipt,
            body=body,
            at=self.now,
        )
        self.table.unsaved.moves.append(move)
        if guest:
            self.table.changed_for(guest)
        return move

    def _announce(self, event: Json) -> None:
        table = self.table.row
        table.seq += 1
        stamp = {"seq": table.seq, "round": table.round_id, "now": milliseconds(self.now)}
        text = encode(event | stamp)
        self.table.unsaved.events.append(Event(table=table, seq=table.seq, text=text, at=self.now))
        self.table.untold.events.append(text)
        self.table.changed_for()
