"""The dealer of a machine, where each player has their own credit and their own round."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from core.refusals import Refusal, gettext_noop
from games.engine.commands import Collect, Command, Insert, Leave, Play, Sit
from games.engine.game import Attempt, Cabinet, Guest, Result
from games.live.dealing.dealer import Dealer
from games.live.dealing.seats import RELOAD_GRACE
from games.live.dealing.table import LiveRound, Owner
from games.live.protocol import payloads
from games.models import Move


class MachineDealer(Dealer):
    def owners(self) -> Iterable[Owner]:
        return {*self.table.rounds, *(seat.guest for seat in self.table.seats.taken.values())}

    def attend(self, until: Mapping[Guest, datetime]) -> None:
        """Being at a machine is enough to have a place, and so a round."""
        for guest, moment in until.items():
            # Not for the short grace after a socket has closed.
            if moment > self.now + RELOAD_GRACE and guest.id not in self.table.seats.taken:
                self.table.seats.sit(guest, self.now)
                self.table.changed_for(guest)
        super().attend(until)

    def take(self, guest: Guest, command: Command, receipt: str) -> Move:
        self.keep_time(guest)
        match command:
            case Play():
                return self._pull(guest, command, receipt)
            case Leave():
                self.table.seats.leave(guest.id)
                return self._log(guest, command, receipt)
            case Insert():
                self._insert(guest, command.amount, receipt)
            case Collect():
                self.books.collect(self.funding, guest, receipt)
            case Sit():
                pass
            case _:
                raise NotImplementedError(f"No machine decides “{command.type}”.")
        self.table.seats.sit(guest, self.now)
        return self._log(guest, command, receipt)

    def wrap_up(self) -> None:
        super().wrap_up()
        row, has_stopped = self.table.row, self.table.stoppage() is not None
        if has_stopped != (row.stopped_on is not None):
            row.stopped_on = self.books.day if has_stopped else None
            self.table.unsaved.row = True

    def _pull(self, guest: Guest, play: Play, receipt: str) -> Move:
        self._check_in_service()
        if (last := self.table.rounds.get(guest)) and last.is_over:
            raise Refusal("round_closed", gettext_noop("Wait until the last play is over."))
        current = self._round_named(play.round, guest)
        credit, takings = self.books.to_stake(self.funding, guest), self.books.capital(self.funding)
        cabinet = Cabinet(credit, takings, self.table.row.memory)
        move = self._play(current, Attempt(guest, play, cabinet=cabinet), receipt)
        self.table.seats.sit(guest, self.now)
        return move

    def _check_in_service(self) -> None:
        super()._check_in_service()
        if stoppage := self.table.stoppage():
            raise Refusal("round_closed", stoppage.message, **stoppage.details)

    def _closed(self) -> Refusal:
        return Refusal("round_closed", gettext_noop("This machine is closed."))

    def _settle(self, current: LiveRound, result: Result) -> None:
        super()._settle(current, result)
        if current.owner and current.row.is_listed:
            win = payloads.win(current.row, current.owner)
            self.table.announce({"type": "won", **win}, self.now)
