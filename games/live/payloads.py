"""What sockets are shown of a table. The game's own part comes only from `Game.view`."""

import heapq
from datetime import datetime
from itertools import islice

from cashier.models import Account
from cashier.money import format_amount
from games.engine.game import Guest, Json
from games.live.messages import milliseconds
from games.live.table import LiveRound, LiveTable

SEATS_SHOWN = 24
WINNERS_SHOWN = 12


def snapshot(table: LiveTable, now: datetime) -> Json:
    """The part of a snapshot that is the same for everyone."""
    current = table.round
    return {
        "type": "snapshot",
        "seq": table.row.seq,
        "now": milliseconds(now),
        "phase": current.state.phase if current else "closed",
        "commitment": current.row.commitment if current else None,
        "settings": current.row.settings if current else table.row.settings,
        "clock": clock(current) if current else None,
        "result": result(current) if current and current.is_over else None,
        "recent": list(table.recent),
        **totals(table, now),
    }


def totals(table: LiveTable, now: datetime) -> Json:
    return {**position(table), "seats": _seats(table, now), "view": _game_view(table, None)}


def position(table: LiveTable) -> Json:
    return {"round": table.row.round_id, "step": table.row.step}


def own_part(table: LiveTable, guest: Guest) -> Json:
    seat, state = table.seats.taken.get(guest.id), table.round.state if table.round else None
    staked = state.stakes.get(guest, 0) if state else 0
    part = {
        "player": guest.nickname,
        "seated": seat is not None,
        "ready": seat is not None and seat.ready_for == table.row.round_id,
        "staked": format_amount(staked),
        **_game_view(table, guest),
    }
    if state and state.result:
        returned = state.result.returned.get(guest, 0)
        part |= {"returned": format_amount(returned), "net": format_amount(returned - staked)}
    return part


def balance(chips: Account) -> Json:
    return {"chips": format_amount(chips.balance), "version": chips.version}


def clock(current: LiveRound) -> Json | None:
    running, deadline = current.state.game.clock(current.state.state), current.row.deadline
    if running is None or deadline is None:
        return None
    return {"deadline": milliseconds(deadline), "seconds": running.seconds}


def result(current: LiveRound) -> Json:
    row = current.row
    assert row.finished_at, "the secret is shown only when the round is over"
    gains = ((net, guest) for guest, net in current.state.nets().items() if net > 0)
    return {
        "secret": row.secret,
        "settled_at": milliseconds(row.finished_at),
        "reveal_at": milliseconds(row.reveal_at or row.finished_at),
        "next_at": milliseconds(row.deadline or row.finished_at),
        "winners": [
            {"player": guest.nickname, "net": format_amount(net)}
            for net, guest in heapq.nlargest(WINNERS_SHOWN, gains)
        ],
        **(row.headline or {}),
    }


def _seats(table: LiveTable, now: datetime) -> Json:
    seats, round_id = table.seats.taken.values(), table.row.round_id
    return {
        "count": len(seats),
        "ready": sum(seat.ready_for == round_id for seat in seats),
        "players": [
            {
                "player": seat.guest.nickname,
                "ready": seat.ready_for == round_id,
                "quiet": seat.attended_until <= now,
            }
            for seat in islice(seats, SEATS_SHOWN)
        ],
    }


def _game_view(table: LiveTable, viewer: Guest | None) -> Json:
    game = table.row.rules
    if table.round:
        return game.view(table.round.state.state, viewer)
    return game.view(game.open(game.settings.read(table.row.settings)), viewer)
