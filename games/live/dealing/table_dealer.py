"""The dealer of a table at which everyone shares one round."""

from collections.abc import Iterable
from typing import Any

from core.refusals import Refusal, gettext_noop
from games import log
from games.engine.commands import Collect, Command, Insert, Leave, Play, Ready, Sit, Wager
from games.engine.game import BETTING, Attempt, Guest, Step
from games.engine.rounds import RoundState
from games.live.dealing.dealer import HALTED, Dealer
from games.live.dealing.seating import choose_seat
from games.live.dealing.table import LiveRound, Owner
from games.models import Move


class TableDealer(Dealer):
    def owners(self) -> Iterable[Owner]:
        return [None]

    def take(self, guest: Guest, command: Command, receipt: str) -> Move:
        self.keep_time(None)
        match command:
            case Wager():
                return self._wager(guest, command, receipt)
            case Play():
                current = self._round_named(command.round, None)
                return self._play(current, Attempt(guest, command), receipt)
            case Ready():
                self._mark_ready(guest, command)
            case Sit() if self.table.row.fault:  # the bets that hold seats are set aside
                raise Refusal("round_closed", HALTED)
            case Sit():
                self._seat(guest, choose_seat(self.table, guest, command.seat, self.now))
            case Leave():
                self.table.seats.leave(guest.id)
            case Insert():
                self._insert(guest, command.amount, receipt)
            case Collect():
                self.books.collect(self.funding, guest, receipt)
            case _:
                raise NotImplementedError(f"No table decides “{command.type}”.")
        return self._log(guest, command, receipt)

    def wrap_up(self) -> None:
        super().wrap_up()
        current = self.table.running_round(None)
        betting = current and current.state.phase == BETTING and current.state.staked
        if current and betting and self.table.seats.all_ready(current.row.id, self.now):
            self._go_on(current, log.ALL_READY)

    def _wager(self, guest: Guest, wager: Wager, receipt: str) -> Move:
        current = self._taking_bets(wager.round)
        seat = choose_seat(self.table, guest, None, self.now)
        move = self._play(current, Attempt(guest, wager, seat), receipt)
        self._seat(guest, seat)
        return move

    def _mark_ready(self, guest: Guest, ready: Ready) -> None:
        self._taking_bets(ready.round)
        if guest.id not in self.table.seats.taken:
            raise Refusal("not_seated", gettext_noop("Take a seat or place a bet first."))
        self.table.seats.mark_ready(guest, ready.round, self.now)

    def _taking_bets(self, round_id: str) -> LiveRound:
        current = self._round_named(round_id, None)
        if current.state.phase != BETTING:
            raise Refusal("round_closed", gettext_noop("No more bets."))
        return current

    def _seat(self, guest: Guest, number: int | None) -> None:
        self.table.seats.sit(guest, self.now)
        if number:
            self.table.changed_for(*self.table.seats.assign(guest, number, self.now))

    def _advance(self, current: LiveRound, after: RoundState, step: Step[Any]) -> None:
        if after.game.seats:  # only a numbered seat is missed by others
            self._count_absences(current.state, after)
        super()._advance(current, after, step)

    def _count_absences(self, before: RoundState, after: RoundState) -> None:
        seats = self.table.seats
        for guest in [seat.guest for seat in seats.taken.values()]:
            if after.stakes.get(guest) and after.result:
                seats.count_round(guest.id, missed=guest in after.result.timed_out)
            elif not after.stakes.get(guest) and before.phase == BETTING != after.phase:
                seats.count_round(guest.id, missed=True)
            if guest.id not in seats.taken:
                self.table.changed_for(guest)
