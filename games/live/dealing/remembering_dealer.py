"""The dealer of a table that remembers, where stakes stand from one round to the next.

They pass to the next round as the last one ends, though it opens only after the pause. So the
bank's promises, the audit, a void and last orders find every stake in some unfinished round.
"""

from collections.abc import Iterable, Mapping

from accounts.models import Player
from cashier.models import Transfer
from core.drafts import draft
from core.money import format_amount
from core.sql import Prepared, placeholder
from games import log
from games.engine.commands import Wager
from games.engine.game import BETTING, Attempt, Guest, Standing
from games.engine.remembering import RememberingGame
from games.engine.rounds import stakes_moved
from games.live.dealing.table import LiveRound, Owner
from games.live.dealing.table_dealer import TableDealer
from games.live.protocol.events import ReleaseCause
from games.models import Move, Round, StandingStake

_KEEPING_A_REMINDER_WAITING = Prepared(
    lambda: Player.objects.filter(
        pk__in=StandingStake.objects.filter(round=placeholder("round")).values("player"),
        remind_at__lte=placeholder("since"),
    ).values_list("pk")
)


class RememberingDealer(TableDealer):
    def resume(self, *, keeps_seats: bool) -> None:
        """No clock runs for the stakes that wait, but their players must have time to come back."""
        super().resume(keeps_seats=keeps_seats or self.table.waiting is not None)

    def keep_time(self, owner: Owner) -> None:
        self._release_the_absent()
        before = self.table.running_round(None)
        super().keep_time(owner)
        opened = self.table.running_round(None)
        if opened and opened is not before and opened.state.staked:
            self._carry_on(opened)
            super().keep_time(owner)  # nothing may be left to play for at a closing table

    def _carry_on(self, opened: LiveRound) -> None:
        state = opened.state
        self.books.promise(self.funding, opened.row, state.game.worst_case(state.state))
        self.table.changed_for(*state.inherited)
        self.table.seats.gone = None
        self._release_the_absent()
        self._release_what_the_bank_cannot_cover(opened)
        if opened.state.staked:
            self._start_clock(opened)

    def _release_the_absent(self) -> None:
        """A table that is closed, or hears last orders, is loaded afresh, which also leads here."""
        seats, current = self.table.seats, self.table.running_round(None)
        if not current or seats.gone == set() or current.state.phase != BETTING:
            return
        stakes = current.state.stakes
        guests = [each for each in seats.gone or stakes.keys() if each in stakes]
        seats.gone = set()
        if super()._why_no_round(None):
            self._release(current, guests, "closing")
        else:
            self._release(
                current, (each for each in guests if each.id not in seats.taken), "absent"
            )

    def _release_what_the_bank_cannot_cover(self, current: LiveRound) -> None:
        """A bet that wins and stays up is a new promise, by a bank that has just paid."""
        room, stakes = self.books.room(self.funding, current.row.id), current.state.stakes
        if current.row.worst_case > room:
            for guest in sorted(stakes.keys(), key=lambda each: (-stakes[each], each.id)):
                if current.row.worst_case > room:
                    self._release(current, [guest], "bank")

    def _go_on(self, current: LiveRound, why: str) -> None:
        if current.state.inherited and current.state.phase == BETTING:
            # It was due when the round began, so they have had the whole of it to answer.
            rows = _KEEPING_A_REMINDER_WAITING.rows(
                round=current.row.id, since=current.row.opened_at
            )
            late = {pk for (pk,) in rows}
            self._release(current, (g for g in current.state.inherited if g.id in late), "reminder")
        if current.state.staked:
            super()._go_on(current, why)

    def _release(self, current: LiveRound, guests: Iterable[Guest], cause: ReleaseCause) -> None:
        in_order = sorted(guests)
        self.books.read_ahead((self.funding, in_order))
        for guest in in_order:
            if not (released := current.state.after_releasing(guest)):
                continue
            after, step = released
            body = {"type": log.RELEASED, "cause": cause}
            move = self.table.log(self.now, body, round_id=current.row.id, player_id=guest.id)
            self._book(current, move, stakes_moved(step, guest))
            self._advance(current, after, step)
            if step.staked:
                self.table.announce(
                    {
                        "type": "released",
                        "amount": format_amount(-step.staked),
                        "cause": cause,
                        "round": current.row.id,
                    },
                    self.now,
                    to=guest,
                )

    def _wager(self, guest: Guest, wager: Wager, receipt: str) -> Move:
        self._check_in_service()  # or a closing table would never run out of stakes
        return super()._wager(guest, wager, receipt)

    def _play(self, current: LiveRound, attempt: Attempt, receipt: str) -> Move:
        self._count_into_today(current)
        seats, takes_a_seat = self.table.seats, isinstance(attempt.play, Wager)
        if not takes_a_seat and attempt.guest.id not in seats.taken:
            seats.gone = None  # the game may take the play for their return
        return super()._play(current, attempt, receipt)

    def _book(self, current: LiveRound, move: Move, stakes: Mapping[Guest, int]) -> None:
        self._count_into_today(current)
        super()._book(current, move, stakes)

    def _count_into_today(self, current: LiveRound) -> None:
        if current.row.day != self.books.ledger.day:
            self.books.count_into_today(self.funding, current.row, dict(current.state.stakes))
            self.table.unsaved.rounds[current.row.id] = current.row

    def _why_no_round(self, owner: Owner) -> str | None:
        return None if self.table.waiting else super()._why_no_round(owner)

    def _outlasting_a_void(self, current: LiveRound) -> Mapping[Guest, Standing]:
        """Nothing does at a halted table, which may never play again."""
        state = current.state
        assert isinstance(state.game, RememberingGame)
        return {} if self.table.row.fault else state.game.outlasting_a_void(state.state)

    def _finish(
        self,
        current: LiveRound,
        returned: Mapping[Guest, int],
        kind: Transfer.Kind,
        standing: Mapping[Guest, Standing],
    ) -> None:
        counted_on, result = current.row.day, current.state.result
        worst_case = result.worst_case if result else current.row.worst_case
        super()._finish(current, returned, kind, standing)
        if not standing:
            return
        heir = self.table.waiting = self._next_round(None)
        heir.day, self.table.unsaved.rounds[heir.id] = counted_on, heir
        self.table.unsaved.standing += [
            draft(StandingStake, round_id=heir.id, player_id=guest.id, stake=stake, memory=memory)
            for guest, (stake, memory) in standing.items()
        ]
        self.books.promise(self.funding, heir, worst_case)

    def _next_round(self, owner: Owner) -> Round:
        row, self.table.waiting = self.table.waiting, None
        if row is None:
            row = super()._next_round(owner)
        row.settings = self.table.row.settings  # they may have changed while it waited
        return row
