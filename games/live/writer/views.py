"""What sockets are shown of a whole table. The game's own part comes only from its views."""

from collections.abc import Callable, Collection
from datetime import datetime
from itertools import islice

from django.db.models import OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from accounts.models import Player
from core.money import format_amount
from games.engine.game import Guest, Json
from games.live.dealing.books import Books
from games.live.dealing.table import LiveTable, Owner
from games.live.protocol import payloads
from games.live.protocol.messages import milliseconds
from games.models import Share

SEATS_SHOWN = 24


def totals(table: LiveTable, books: Books, now: datetime) -> Json:
    """What is the same for everyone, and changes between events."""
    shown = {**position(table, None), "seats": _seats(table, now)}
    shown |= {"last_orders": table.last_orders, "halted": bool(table.row.fault)}
    if machine := table.row.machine:
        takings, memory = books.capital(table.row.funding), table.row.memory
        view = _drawn(table, lambda: machine.machine_view(table.settings, takings, memory))
        stoppage = table.stoppage()
        return shown | {"view": view, "stopped": str(stoppage) if stoppage else None}
    shown |= {"phase": "closed", "view": _game_view(table, None, None), "turns": []}
    if current := table.rounds.get(None):
        state = current.state
        turns = [
            payloads.turn(
                state, each, books.funds_within_limit(table.row.funding, each.guest, state.id)
            )
            for each in state.game.turns(state.state)
        ]
        shown |= {"phase": state.phase, "turns": turns}
    return shown


def snapshot(table: LiveTable, owner: Owner, shared: Json, now: datetime) -> Json:
    """All of a snapshot but `you` and `turn`. `shared` is the table's totals."""
    current = table.rounds.get(owner)
    return {
        "type": "snapshot",
        "seq": table.row.seq,
        "now": milliseconds(now),
        **shared,
        **position(table, owner),
        "phase": current.state.phase if current else "closed",
        "commitment": current.row.commitment if current else None,
        "settings": current.row.settings if current else table.row.settings,
        "clock": payloads.clock(current.row, current.state) if current else None,
        "result": payloads.result(current.row, current.state)
        if current and current.is_over
        else None,
        "recent": list(table.recent),
    }


def position(table: LiveTable, owner: Owner) -> Json:
    current = table.rounds.get(owner)
    return {"round": current.row.id if current else None, "step": table.row.step}


def own_part(table: LiveTable, guest: Guest, books: Books) -> Json:
    owner, seat = table.owner_for(guest), table.seats.taken.get(guest.id)
    state = table.rounds[owner].state if owner in table.rounds else None
    staked = state.stakes.get(guest, 0) if state else 0
    part = {
        "player": guest.nickname,
        "seated": seat is not None,
        "seat": seat.number if seat else None,
        "ready": seat is not None and seat.ready_for == table.row.round_id,
        "staked": format_amount(staked),
        **credit(table, guest, books),
        **_game_view(table, owner, guest),
    }
    if state and state.result:
        returned = state.result.returned.get(guest, 0)
        part |= {"returned": format_amount(returned), "net": format_amount(returned - staked)}
        part["timed_out"] = guest in state.result.timed_out
    return part


def visits(player_ids: Collection[int], now: datetime, on_show: Collection[str]) -> dict[int, Json]:
    """Each player's visit so far. A result that is yet to be revealed is no part of it."""
    began = Coalesce(OuterRef("visit_counted_from"), OuterRef("visit_started_at"))
    shares = Share.objects.filter(player=OuterRef("pk"), reveal_at__gte=began)
    shares = shares.revealed(now).exclude(round__in=on_show)
    total = Subquery(shares.values("player").annotate(all=Sum("net")).values("all"))
    players = Player.objects.filter(pk__in=player_ids).annotate(net=total)
    return {
        pk: {
            "since": milliseconds(since),
            "net": format_amount(int(net or 0)),
            "remind_at": milliseconds(remind_at),
        }
        for pk, since, remind_at, net in players.values_list(
            "pk", "visit_started_at", "remind_at", "net"
        )
    }


def credit(table: LiveTable, guest: Guest, books: Books) -> Json:
    funding = table.row.funding
    return {"credit": format_amount(books.to_stake(funding, guest))} if funding.credit else {}


def _seats(table: LiveTable, now: datetime) -> Json:
    seats, round_id = table.seats.taken.values(), table.row.round_id
    return {
        "count": len(seats),
        "ready": sum(seat.ready_for == round_id for seat in seats),
        "players": [
            {
                "player": seat.guest.nickname,
                "seat": seat.number,
                "ready": seat.ready_for == round_id,
                "quiet": seat.attended_until <= now,
            }
            for seat in islice(seats, SEATS_SHOWN)
        ],
    }


def _game_view(table: LiveTable, owner: Owner, viewer: Guest | None) -> Json:
    game, current = table.row.rules, table.rounds.get(owner)
    if current:
        return game.view(current.state.state, viewer)
    return _drawn(table, lambda: game.view(game.open(table.settings), viewer))


def _drawn(table: LiveTable, view: Callable[[], Json]) -> Json:
    """A halted table does without a view, if that is just what fails."""
    try:
        return view()
    except Exception:
        if table.row.fault:
            return {}
        raise
