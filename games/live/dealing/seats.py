"""Who sits at a table, and whose page has gone quiet."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from core.drafts import draft
from core.steady_clock import LEEWAY
from games.engine.game import Guest
from games.models import Seat

ATTENTION = timedelta(seconds=15)  # after a socket's last message
_HALF_ATTENTION = ATTENTION / 2
RELOAD_GRACE = timedelta(seconds=3)  # after a socket closes
KEPT_WHILE_QUIET = timedelta(minutes=2)
MISSES_THAT_FREE_A_SEAT = 2


class Seats:
    def __init__(
        self, table_id: int, seats: Iterable[Seat], now: datetime, *, frees_the_quiet: bool = True
    ) -> None:
        self._table_id, self._frees_the_quiet = table_id, frees_the_quiet
        self.taken = {seat.player_id: seat for seat in seats}
        self.unsaved: set[int] = set()
        # Who may be without a seat, since whoever minds last emptied this. None if anyone may.
        self.gone: set[Guest] | None = None
        self.next_lapse = now if self.taken else None  # no seat goes quiet or is freed sooner

    def sit(self, guest: Guest, now: datetime) -> Seat:
        if not (seat := self.taken.get(guest.id)):
            seat = self.taken[guest.id] = draft(
                Seat,
                table_id=self._table_id,
                player_id=guest.id,
                taken_at=now,
                played_at=now,
                attended_until=now,
            )
            seat.guest = guest
        if seat.attended_until < now + _HALF_ATTENTION:  # spares most bets a write
            self.attend(guest.id, now + ATTENTION)
        return seat

    def assign(self, guest: Guest, number: int, now: datetime) -> list[Guest]:
        """Put a seated player at a numbered seat. Give whoever had to give it up."""
        others = [seat for seat in self.taken.values() if seat.guest != guest]
        ousted = [seat.guest for seat in others if seat.number == number]
        for other in ousted:
            self.leave(other.id)
        self.taken[guest.id].number, self.taken[guest.id].played_at = number, now
        self.unsaved.add(guest.id)
        return ousted

    def count_round(self, player_id: int, *, missed: bool) -> None:
        seat = self.taken[player_id]
        seat.rounds_missed = seat.rounds_missed + 1 if missed else 0
        self.unsaved.add(player_id)
        if seat.rounds_missed >= MISSES_THAT_FREE_A_SEAT:
            self.leave(player_id)

    def change(self, player_id: int, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self.taken[player_id], name, value)
        self.unsaved.add(player_id)

    def leave(self, player_id: int) -> None:
        if seat := self.taken.pop(player_id, None):
            self.unsaved.add(player_id)
            if self.gone is not None:
                self.gone.add(seat.guest)

    def attend(self, player_id: int, until: datetime) -> None:
        if (seat := self.taken.get(player_id)) and seat.attended_until != until:
            seat.attended_until = until
            self.unsaved.add(player_id)
            self.next_lapse = min(until, self.next_lapse or until)

    def start_afresh(self, now: datetime) -> None:
        for player_id, seat in self.taken.items():
            seat.played_at = now
            self.unsaved.add(player_id)
            self.attend(player_id, now + ATTENTION)

    def are_from_another_time(self, now: datetime) -> bool:
        """The clock has been put back since they were stored."""
        return any(seat.attended_until > now + ATTENTION + LEEWAY for seat in self.taken.values())

    def mark_ready(self, guest: Guest, round_id: str, now: datetime) -> None:
        self.sit(guest, now).ready_for = round_id
        self.unsaved.add(guest.id)

    def is_quiet(self, player_id: int, now: datetime) -> bool:
        return player_id in self.taken and self.taken[player_id].attended_until <= now

    def all_ready(self, round_id: str, now: datetime) -> bool:
        seats = self.taken.values()
        return all(
            seat.ready_for == round_id or seat.attended_until <= now for seat in seats
        ) and any(seat.ready_for == round_id for seat in seats)

    def tend(self, now: datetime) -> list[Guest]:
        """Free the seats that have been quiet too long. Give those freed or newly quiet."""
        if self.next_lapse is None or now < self.next_lapse:
            return []
        lapsed, coming = [], []
        for seat in list(self.taken.values()):
            quiet_at, free_at = seat.attended_until, seat.attended_until + KEPT_WHILE_QUIET
            is_freed = self._frees_the_quiet and free_at <= now
            if is_freed or self.next_lapse <= quiet_at <= now:
                lapsed.append(seat.guest)
            if is_freed:
                self.leave(seat.player_id)
            elif self._frees_the_quiet or quiet_at > now:
                coming.append(quiet_at if quiet_at > now else free_at)
        self.next_lapse = min(coming, default=None)
        return lapsed
