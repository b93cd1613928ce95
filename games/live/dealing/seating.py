"""Which numbered seat a player gets."""

from datetime import datetime, timedelta

from core.refusals import Refusal, gettext_noop
from games.engine.game import Guest
from games.live.dealing.table import LiveTable
from games.models import Seat

# A full table at which nobody bets plays no rounds, so missed rounds would never free a seat.
GIVEN_UP_AFTER = timedelta(minutes=3)


def choose_seat(table: LiveTable, guest: Guest, wanted: int | None, now: datetime) -> int | None:
    """None at a game without numbered seats. Nothing is changed."""
    if (count := table.seats_in_all) is None:
        return None
    if wanted is not None and not 1 <= wanted <= count:
        message = gettext_noop("The seats are numbered from 1 to %(count)s.")
        raise Refusal("illegal_action", message, count=count)
    in_play = _seats_in_play(table)
    own = table.seats.taken.get(guest.id)
    if guest in in_play:
        if wanted not in {None, in_play[guest]}:
            raise Refusal("illegal_action", gettext_noop("Your bet keeps you at your seat."))
        return in_play[guest]
    if own and wanted in {None, own.number} and own.number not in in_play.values():
        return own.number
    sitting = {seat.number: seat for seat in table.seats.taken.values()}
    open_seats = [number for number in range(1, count + 1) if number not in in_play.values()]
    choices = [number for number in open_seats if number not in sitting] or [
        number for number in open_seats if _is_given_up(table, sitting[number], now)
    ]
    # Where the seats have been made fewer, some may still sit at those that are gone.
    is_full = not choices or (table.row.is_cash and len(sitting) >= count)
    if is_full and not (own and wanted):
        raise Refusal("not_seated", gettext_noop("The table is full. You can watch meanwhile."))
    if wanted is not None and wanted not in choices:
        raise Refusal("illegal_action", gettext_noop("That seat is taken."))
    return wanted or choices[0]


def _is_given_up(table: LiveTable, seat: Seat, now: datetime) -> bool:
    return not table.row.is_cash and now - seat.played_at >= GIVEN_UP_AFTER


def _seats_in_play(table: LiveTable) -> dict[Guest, int]:
    """A bet holds its seat to the end of the round, even if its player has left."""
    if (current := table.running_round(None)) is None:
        return {}
    state = current.state
    return {
        guest: seat
        for guest, seat in state.seats.items()
        if state.stakes.get(guest) or guest in state.dealt_in
    }
