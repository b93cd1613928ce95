"""The stacks at a cash table, and when each goes home. Its seat is freed with it, never before."""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import cached_property

from core.money import LARGEST_AMOUNT, format_amount
from games import log
from games.engine.game import Guest
from games.live.dealing.books import Books
from games.live.dealing.table import LiveTable
from games.live.protocol.parts import UnseatCause
from games.models import Seat

KEPT_WHILE_IDLE = timedelta(minutes=10)


class Stacks:
    """For one batch."""

    def __init__(self, table: LiveTable, books: Books, now: datetime) -> None:
        self._table, self._books, self._now = table, books, now
        self._funding = table.row.funding

    def of(self, guest: Guest) -> int:
        return self._books.to_stake(self._funding, guest)

    def to_play(self, guest: Guest) -> int:
        """A record can hold no larger amount, so anything won beyond it goes into their chips."""
        if (beyond := self.of(guest) - LARGEST_AMOUNT) > 0:
            stack, chips = self._funding.player(guest.id), self._funding.chips(guest.id)
            self._books.ledger.collect(stack, chips, beyond)
        return self.of(guest)

    def holders_among(self, seats: Collection[Seat]) -> list[Seat]:
        self._books.read_ahead((self._funding, [seat.guest for seat in seats]))
        return [seat for seat in seats if self.of(seat.guest)]

    def send_home_those_due(self) -> None:
        coming = []
        for seat in list(self._table.seats.taken.values()):
            if (free_at := self._free_of_hands_at(seat.guest)) is None:
                continue
            due_at, cause = self._due_to_go(seat)
            if (moment := max(free_at, due_at)) <= self._now:
                self._send_home(seat.guest, cause)
            else:
                coming.append(moment)
        self._table.next_unseating = min(coming, default=None)

    def _free_of_hands_at(self, guest: Guest) -> datetime | None:
        """None while theirs goes on. Chips that came home before its reveal would give it away."""
        if self._table.row.fault:
            return self._reveals_of_the_halted_hand.get(guest.id, self._now)
        last = self._table.rounds.get(None)
        if last is None or guest not in last.state.dealt_in:
            return self._now
        return self._now if last.is_over and last.is_due(self._now) else last.row.reveal_at

    @cached_property
    def _reveals_of_the_halted_hand(self) -> dict[int, datetime | None]:
        moves = log.dealt_into_unshown_hands([self._table.row.pk], self._now)
        return dict(moves.values_list("player", "round__reveal_at"))

    def _due_to_go(self, seat: Seat) -> tuple[datetime, UnseatCause]:
        table = self._table
        if seat.is_leaving:
            return self._now, "left"
        if not table.row.is_open or table.last_orders:
            return self._now, "closing"
        idle_since = seat.played_at
        if idle_since + KEPT_WHILE_IDLE <= self._now and not seat.sits_out and self.of(seat.guest):
            idle_since = max(idle_since, seat.attended_until)  # it is the company that is missing
        return idle_since + KEPT_WHILE_IDLE, "idle"

    def _send_home(self, guest: Guest, cause: UnseatCause) -> None:
        funding, table = self._funding, self._table
        stack = self._books.ledger.collect(funding.player(guest.id), funding.chips(guest.id))
        amount = format_amount(stack)
        table.seats.leave(guest.id)
        body = {"type": log.UNSEATED, "amount": amount, "cause": cause}
        table.log(self._now, body, player_id=guest.id)
        table.announce({"type": "unseated", "amount": amount, "cause": cause}, self._now, to=guest)
