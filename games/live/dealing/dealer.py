"""Runs a locked table for one batch: takes plays, keeps time, opens and ends rounds.

It works in memory, and raises any refusal before it has changed anything.
"""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any

from cashier.models import Transfer
from core.drafts import draft
from core.refusals import Refusal, gettext_noop
from games import log
from games.engine.chance import SECRET_BYTES
from games.engine.commands import Command, Wager
from games.engine.game import BETTING, Attempt, Guest, Json, Result, Standing, Step
from games.engine.rounds import RoundState, commitment_for, stakes_moved
from games.funding import Funding
from games.live import metrics
from games.live.dealing.books import Books, Carried, stake_key
from games.live.dealing.table import TIME_TO_SETTLE_IN, LiveRound, LiveTable, Owner
from games.live.protocol import payloads
from games.live.protocol.events import GameEvent, TableEvent, game_event
from games.models import Move, Round, Share

TABLE_CLOSED = gettext_noop("The table was closed.")
SETTINGS_CHANGED = gettext_noop("The table's settings changed.")
LAST_ORDERS = gettext_noop("Last orders have been called.")
HALTED = gettext_noop("This table has a fault, and staff have been told. Your stakes are safe.")
PLAYER_LEFT = gettext_noop("Its player left.")


class Dealer(ABC):
    def __init__(self, table: LiveTable, books: Books, now: datetime) -> None:
        self.table, self.books, self.now = table, books, now
        self.funding = table.row.funding
        self.due_a_reminder: Collection[int] = ()
        self._just_settled: set[Owner] = set()

    @abstractmethod
    def take(self, guest: Guest, command: Command, receipt: str) -> Move:
        """Accept a command, or refuse it."""

    @abstractmethod
    def owners(self) -> Iterable[Owner]:
        """Whose rounds are to be kept going."""

    def accounts_for(self, guests: list[Guest]) -> list[tuple[Funding, list[Guest]]]:
        """Those that their commands will need, for the batch to read at once."""
        return [(self.funding, guests)]

    def attend(self, until: Mapping[Guest, datetime]) -> None:
        seats = self.table.seats
        for guest, moment in until.items():
            if not seats.is_quiet(guest.id, self.now):
                seats.attend(guest.id, moment)
            elif moment > self.now:
                seats.attend(guest.id, moment)
                self.table.changed_for()

    def resume(self, *, keeps_seats: bool) -> None:
        timed, seats = self._timed_rounds(), self.table.seats
        if timed or keeps_seats or seats.are_from_another_time(self.now):
            seats.start_afresh(self.now)
        for current in timed:
            self._start_clock(current)

    def retime(self) -> None:
        self.table.seats.start_afresh(self.now)
        for current in self._timed_rounds():
            self._tell_deadline(current)

    def wrap_up(self) -> None:
        for current in self._timed_rounds():
            if self._has_too_long_left(current):
                self._start_clock(current)
        if lapsed := self.table.seats.tend(self.now):
            self.table.changed_for(*lapsed)
        for owner in self.owners():
            self.keep_time(owner)

    def keep_time(self, owner: Owner) -> None:
        """Do what is due. It comes before every command, so that a late bet is late."""
        if current := self.table.running_round(owner):
            if current.is_due(self.now):
                metrics.deadline_passed(current.row.deadline, self.now)
                self._go_on(current, log.TIME_UP)
            elif not current.state.staked and (reason := self._why_outdated(current)):
                self.void(current, reason)
            else:
                return
        last = self.table.rounds.get(owner)
        # A result gets a batch to itself, or its players would never see their part in it.
        if last and (not last.is_over or not last.is_due(self.now) or owner in self._just_settled):
            return
        self._begin_again(owner)

    def _begin_again(self, owner: Owner) -> None:
        if not self._why_no_round(owner):
            self._open_round(owner)
        elif owner in self.table.rounds:
            self.table.set_round(owner, None)
            self.table.announce({"type": "closed", "round": None}, self.now, to=owner)

    def void(self, current: LiveRound, reason: str) -> None:
        row, standing = current.row, self._outlasting_a_void(current)
        row.void_reason, refunds = reason, dict(current.state.stakes)
        for guest, stays in standing.items():
            refunds[guest] -= stays.stake
        self._finish(current, refunds, Transfer.Kind.REFUND, standing)
        # One that had yet to open, and gives nothing back, is nothing to anybody at the table.
        if current.owner or row.id == self.table.row.round_id or row.staked:
            secret = payloads.secret(row, current.state)
            self._tell_its_players(
                current, {"type": "voided", **secret, "reason": reason, "round": row.id}
            )

    def _outlasting_a_void(self, current: LiveRound) -> Mapping[Guest, Standing]:
        return {}

    def _why_no_round(self, owner: Owner) -> str | None:
        if self.table.row.fault:
            return HALTED
        if not self.table.row.is_open:
            return TABLE_CLOSED
        if self.table.last_orders:
            return LAST_ORDERS
        return PLAYER_LEFT if owner and owner.id not in self.table.seats.taken else None

    def _why_outdated(self, current: LiveRound) -> str | None:
        changed = current.row.settings != self.table.row.settings
        return self._why_no_round(current.owner) or (SETTINGS_CHANGED if changed else None)

    def _round_named(self, round_id: str, owner: Owner) -> LiveRound:
        if (current := self.table.running_round(owner)) and current.row.id == round_id:
            return current
        self._check_in_service()
        raise Refusal("round_closed", gettext_noop("No more bets."))

    def _check_in_service(self) -> None:
        if self.table.row.fault:
            raise Refusal("round_closed", HALTED)
        if not self.table.row.is_open:
            raise self._closed()
        if self.table.last_orders:
            raise Refusal("round_closed", LAST_ORDERS)

    def _closed(self) -> Refusal:
        return Refusal("round_closed", gettext_noop("This table is closed."))

    def _play(self, current: LiveRound, attempt: Attempt, receipt: str) -> Move:
        state, guest = current.state, attempt.guest
        state.check(attempt, self.books.funds(self.funding, guest, state.id))
        if guest.id in self.due_a_reminder and not _has_begun(state, attempt):
            self._check_reminder(guest)
        after, step = state.after(attempt)
        stakes = stakes_moved(step, guest)
        self.books.allowances.check(self.funding, Transfer.Kind.STAKE, guest.id, stakes[guest])
        move = self._log(guest, attempt.play, receipt, log.facts_of(attempt))
        self._book(current, move, stakes)
        self._advance(current, after, step)
        return move

    def _check_reminder(self, guest: Guest) -> None:
        if guest.id in self.due_a_reminder:
            message = gettext_noop("Before you play on, see how long you have been playing.")
            raise Refusal("reminder_due", message)

    def _insert(self, guest: Guest, amount: int, receipt: str) -> None:
        self._check_in_service()
        self.books.check_insert(self.funding, guest, amount)
        self.books.insert(self.funding, guest, amount, receipt)

    def _go_on(self, current: LiveRound, why: str) -> None:
        after, step = current.state.after_time_up()
        move = self.table.log(self.now, {"type": why}, round_id=current.row.id)
        self._book(current, move, stakes_moved(step, None))
        self._advance(current, after, step)

    def _book(self, current: LiveRound, move: Move, stakes: Mapping[Guest, int]) -> None:
        """Nobody could be told no any more, so a stake that is not covered halts the table."""
        for guest, amount in stakes.items():
            key = stake_key(current.row.id, move, guest.id)
            self.books.stake(self.funding, current.row, guest, amount, key)
        self.table.changed_for(*stakes)

    def _advance(self, current: LiveRound, after: RoundState, step: Step[Any]) -> None:
        game, before, current.state = after.game, current.state, after
        self.table.unsaved.rounds[after.id] = current.row
        for event in step.events:
            self._tell_its_players(current, game_event(event, after.id))
        for guest, event in step.private:
            self.table.announce(game_event(event, after.id), self.now, to=guest)
        if step.result:
            self._settle(current, step.result)
            return
        self.books.promise(self.funding, current.row, game.worst_case(after.state))
        if game.clock(after.state) != game.clock(before.state):
            self._start_clock(current)
        for turn in game.turns(after.state):
            if turn not in game.turns(before.state):
                funds = self.books.funds_within_limit(self.funding, turn.guest, after.id)
                owed = payloads.turn(after, turn, funds)
                self._tell_its_players(current, {"type": "turn", **owed, "round": after.id})
        if after.phase != BETTING or step.events:  # what any player sees as theirs may change
            self.table.changed_for(*after.stakes.keys())

    def _timed_rounds(self) -> list[LiveRound]:
        return [
            each for each in self.table.rounds.values() if each.row.deadline and not each.is_over
        ]

    def _has_too_long_left(self, current: LiveRound) -> bool:
        """The clock was put back while no process held the round: it was halted, say."""
        clock, deadline = current.state.game.clock(current.state.state), current.row.deadline
        longest = timedelta(seconds=clock.seconds if clock else 0) + TIME_TO_SETTLE_IN
        return deadline is not None and deadline > self.now + longest

    def _start_clock(self, current: LiveRound) -> None:
        clock = current.state.game.clock(current.state.state)
        current.row.deadline = self.now + timedelta(seconds=clock.seconds) if clock else None
        self._tell_deadline(current)

    def _tell_deadline(self, current: LiveRound) -> None:
        self.table.unsaved.rounds[current.row.id] = current.row
        clock = payloads.clock(current.row, current.state)
        self._tell_its_players(current, {"type": "clock", "clock": clock, "round": current.row.id})

    def _settle(self, current: LiveRound, result: Result) -> None:
        row = current.row
        if result.memory is not None:
            self.table.row.memory = result.memory
        self._finish(current, result.returned, Transfer.Kind.PAYOUT, result.standing)
        row.headline, row.is_listed = result.headline, not current.owner or row.returned > 0
        row.reveal_at = self.now + timedelta(seconds=result.reveal_seconds)
        row.deadline = self.now + timedelta(seconds=result.pause_seconds)
        nets = current.state.nets()
        for guest, staked in sorted(current.state.decided().items()):
            share = draft(
                Share,
                round_id=row.id,
                player_id=guest.id,
                night_id=self.table.row.night_id,
                reveal_at=row.reveal_at,
                staked=staked,
                net=nets[guest],
                timed_out=guest in result.timed_out,
            )
            self.table.unsaved.shares.append(share)
        if row.is_listed:
            self.table.recent.appendleft(payloads.listing(row, current.owner))
        shown = payloads.result(row, current.state)
        self._tell_its_players(current, {"type": "settled", **shown, "round": row.id})
        self._just_settled.add(current.owner)

    def _finish(
        self,
        current: LiveRound,
        returned: Mapping[Guest, int],
        kind: Transfer.Kind,
        standing: Mapping[Guest, Standing],
    ) -> None:
        row, state = current.row, current.state
        self.table.unsaved.rounds[row.id] = row
        self.table.row.rounds_finished += 1
        row.number, row.day = self.table.row.rounds_finished, self.books.day
        row.finished_at = row.reveal_at = row.deadline = self.now
        stays = {guest: each.stake for guest, each in standing.items()}
        paid, left = sum(returned.values()), sum(stays.values())
        row.staked = sum(state.decided().values()) if state.result else state.staked - left
        row.returned = row.staked + paid + left - state.staked
        row.record = state.record()
        carried = Carried(state.inherited, stays)
        self.books.settle(self.funding, row, returned, kind, state.expected_return(), carried)
        if state.result:
            self.books.tallies.foresee(row, state.game.forecast(row.record))
        self.table.changed_for(*state.stakes.keys())

    def _open_round(self, owner: Owner) -> None:
        row = self._next_round(owner)
        opened = LiveRound(row, log.as_opened(self.table.row, row), owner)
        self.table.set_round(owner, opened)
        self._tell_its_players(
            opened,
            {
                "type": "opened",
                "commitment": row.commitment,
                "settings": row.settings,
                "round": row.id,
            },
        )

    def _next_round(self, owner: Owner) -> Round:
        table, secret = self.table.row, secrets.token_bytes(SECRET_BYTES)
        table.rounds_opened += 1
        round_id = f"{table.slug}-{table.rounds_opened}"
        return Round(
            id=round_id,
            table=table,
            player_id=owner.id if owner else None,
            settings=table.settings,
            memory=table.memory if table.inherits else None,
            secret=secret.hex(),
            commitment=commitment_for(table.rules, round_id, secret),
            opened_at=self.now,
        )

    def _log(self, guest: Guest, command: Command, receipt: str, facts: Json | None = None) -> Move:
        current = self.table.running_round(self.table.owner_for(guest))
        self.table.changed_for(guest)
        return self.table.log(
            self.now,
            command.written(),
            round_id=current.row.id if current else None,
            player_id=guest.id,
            receipt=receipt,
            facts=facts,
        )

    def _tell_its_players(self, current: LiveRound, event: TableEvent | GameEvent) -> None:
        self.table.announce(event, self.now, to=current.owner)


def _has_begun(state: RoundState, attempt: Attempt) -> bool:
    """A round that a player has begun may be played out. Stakes that merely stand begin none."""
    guest = attempt.guest
    stood = state.inherited.get(guest, 0) if isinstance(attempt.play, Wager) else 0
    return state.stakes.get(guest, 0) > stood or guest in state.dealt_in
