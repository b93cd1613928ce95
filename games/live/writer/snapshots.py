"""What sockets are shown of a whole table. The game's own part comes only from its views."""

from collections.abc import Callable, Collection
from datetime import datetime
from itertools import islice
from typing import Any, cast

from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from accounts.models import Player
from core.money import format_amount
from core.sql import Prepared, placeholder
from games.engine.game import Guest
from games.engine.remembering import InheritingGame
from games.engine.shapes import Shaped
from games.live.dealing.books import Books
from games.live.dealing.table import LiveTable, Owner
from games.live.protocol import parts, payloads
from games.live.protocol.messages import PublicSnapshotMessage, milliseconds
from games.models import Share

SEATS_SHOWN = 24


def totals(table: LiveTable, books: Books, now: datetime) -> parts.TotalsPart:
    return {
        **position(table, None),
        "seats": _seats(table, books, now),
        "last_orders": table.last_orders,
        "halted": bool(table.row.fault),
        **_closing(table),
        **_shared_play(table, books),
    }


def _closing(table: LiveTable) -> parts.ClosingPart:
    current = table.rounds.get(None)
    plays_on = current and isinstance(current.state.game, InheritingGame)
    return {"closing": True} if plays_on and not table.row.is_open else {}


def snapshot(
    table: LiveTable, owner: Owner, shared: parts.TotalsPart, now: datetime
) -> PublicSnapshotMessage:
    """`shared` is the table's totals."""
    current = table.rounds.get(owner)
    return {
        "type": "snapshot",
        "seq": table.row.seq,
        "now": milliseconds(now),
        **shared,
        **position(table, owner),
        "phase": current.state.phase if current else _phase_without_a_round(table),
        "commitment": current.row.commitment if current else None,
        "settings": current.row.settings if current else table.row.settings,
        "clock": payloads.clock(current.row, current.state) if current else None,
        "result": payloads.result(current.row, current.state)
        if current and current.is_over
        else None,
        "recent": list(table.recent),
    }


def _phase_without_a_round(table: LiveTable) -> str:
    return "waiting" if table.row.is_cash and table.is_in_service else "closed"


def position(table: LiveTable, owner: Owner) -> parts.PositionPart:
    current = table.rounds.get(owner)
    return {"round": current.row.id if current else None, "step": table.row.step}


def own_part(table: LiveTable, guest: Guest, books: Books) -> parts.OwnPart:
    owner, seat = table.owner_for(guest), table.seats.taken.get(guest.id)
    state = table.rounds[owner].state if owner in table.rounds else None
    staked = state.stakes.get(guest, 0) if state else 0
    seeded: parts.SeededPart = {}
    if table.row.inherits:
        seeded = {"seeded": state is not None and guest in state.seeded}
    result: parts.OwnResultPart = {}
    if state and state.result:
        result = {
            "returned": format_amount(state.result.returned.get(guest, 0)),
            "net": format_amount(state.held_after.get(guest, 0) - staked),
            "timed_out": guest in state.result.timed_out,
        }
        if state.result.decided is not None:
            result["decided"] = format_amount(state.result.decided.get(guest, 0))
    return {
        "player": guest.nickname,
        "seated": seat is not None,
        "seat": seat.number if seat else None,
        "ready": seat is not None and seat.ready_for == table.row.round_id,
        "staked": format_amount(staked),
        **credit(table, guest, books),
        **_own_stack(table, guest, books),
        **cast(parts.GameOwnView, _game_view(table, owner, guest)),
        **result,
        **seeded,
    }


def next_turn(shared: parts.TotalsPart, guest: Guest) -> parts.NextTurnPart:
    """The player's own if they have one, else the first."""
    if turns := shared.get("turns"):
        return {"turn": min(turns, key=lambda turn: turn["player"] != guest.nickname)}
    return {}


def visits(
    player_ids: Collection[int], night_id: int | None, now: datetime, on_show: Collection[str]
) -> dict[int, parts.VisitPart]:
    """Each player's visit so far. A result that is yet to be revealed is no part of it."""
    rows = _visits.rows(
        players=player_ids,
        night=night_id,
        now=now,
        on_show=on_show or [""],  # an empty list would match nothing at all
    )
    return {
        pk: {
            "since": milliseconds(since),
            "net": format_amount(int(net or 0)),
            "remind_at": milliseconds(remind_at),
        }
        for pk, since, remind_at, net in rows
    }


@Prepared
def _visits(night: int | None) -> QuerySet[Player, Any]:
    began = Coalesce(OuterRef("visit_counted_from"), OuterRef("visit_started_at"))
    shares = (
        Share.objects.filter(player=OuterRef("pk"), night=night, reveal_at__gte=began)
        .revealed(placeholder("now"))
        .exclude(round__in=placeholder("on_show"))
    )
    total = Subquery(shares.values("player").annotate(all=Sum("net")).values("all"))
    players = Player.objects.filter(pk__in=placeholder("players")).annotate(net=total)
    return players.values_list("pk", "visit_started_at", "remind_at", "net")


def credit(table: LiveTable, guest: Guest, books: Books) -> parts.CreditPart:
    funding = table.row.funding
    return {"credit": format_amount(books.to_stake(funding, guest))} if funding.credit else {}


def _stack(table: LiveTable, guest: Guest, books: Books) -> parts.StackPart:
    if not table.row.is_cash:
        return {}
    seat = table.seats.taken.get(guest.id)
    return {
        "stack": format_amount(books.to_stake(table.row.funding, guest)),
        "sitting_out": (seat.sits_out or None) if seat else None,
        "leaving": seat is not None and seat.is_leaving,
    }


def _own_stack(table: LiveTable, guest: Guest, books: Books) -> parts.OwnStackPart:
    if not table.row.is_cash:
        return {}
    return {**_stack(table, guest, books), "in_hand": table.is_in_a_hand(guest)}


def _seats(table: LiveTable, books: Books, now: datetime) -> parts.SeatsPart:
    seats, round_id = table.seats.taken.values(), table.row.round_id
    if table.row.is_cash:
        books.read_ahead((table.row.funding, [seat.guest for seat in seats]))
    return {
        "count": len(seats),
        "ready": sum(seat.ready_for == round_id for seat in seats),
        "players": [
            {
                "player": seat.guest.nickname,
                "seat": seat.number,
                "ready": seat.ready_for == round_id,
                "quiet": seat.attended_until <= now,
                **_stack(table, seat.guest, books),
            }
            for seat in islice(seats, SEATS_SHOWN)
        ],
    }


def _shared_play(table: LiveTable, books: Books) -> parts.SharedPlayPart:
    funding = table.row.funding
    if machine := table.row.machine:
        takings, memory = books.capital(funding), table.row.memory
        view = _drawn(table, lambda: machine.machine_view(table.settings, takings, memory))
        stoppage = table.stoppage()
        return {"view": cast(parts.GameView, view), "stopped": str(stoppage) if stoppage else None}
    view, phase, turns = _game_view(table, None, None), _phase_without_a_round(table), []
    if current := table.rounds.get(None):
        state, phase = current.state, current.state.phase
        turns = [
            payloads.turn(state, each, books.funds_within_limit(funding, each.guest, state.id))
            for each in state.game.turns(state.state)
        ]
    return {"phase": phase, "view": cast(parts.GameView, view), "turns": turns}


def _game_view(table: LiveTable, owner: Owner, viewer: Guest | None) -> Shaped:
    game, current = table.row.rules, table.rounds.get(owner)
    if current:
        return game.view(current.state.state, viewer)
    return _drawn(table, lambda: game.view(game.open(table.settings), viewer))


def _drawn(table: LiveTable, view: Callable[[], Shaped]) -> Shaped:
    """A halted table does without a view, if that is just what fails."""
    try:
        return view()
    except Exception:
        if table.row.fault:
            return {}
        raise
