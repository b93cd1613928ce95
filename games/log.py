"""Rebuild a round from its log of moves."""

from collections import deque
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from games.engine.commands import Play
from games.engine.game import Attempt, Cabinet, Guest, Json, Step
from games.engine.rounds import RoundState
from games.models import Round, Table

TIME_UP = "time_up"
ALL_READY = "all_ready"


class Logged(NamedTuple):
    step: int
    at: datetime
    player_id: int
    nickname: str
    body: Json
    facts: Json | None


def as_opened(table: Table, row: Round) -> RoundState:
    settings = table.rules.settings.read(row.settings)
    return RoundState.open(table.rules, settings, row.id, bytes.fromhex(row.secret))


def steps(
    state: RoundState, row: Round, after_step: int = 0
) -> Iterator[tuple[Logged, RoundState, Step[Any] | None]]:
    """Each later move, with the state after it. Funds are not checked again."""
    moves = row.moves.filter(step__gt=after_step).order_by("step")
    for values in moves.values_list("step", "at", "player", "player__nickname", "body", "facts"):
        move, step = Logged(*values), None
        if play := state.game.commands.get(move.body["type"]):
            guest = Guest(move.player_id, move.nickname)
            state, step = state.after(_attempt(guest, play.read(move.body), move.facts))
        elif move.body["type"] in {TIME_UP, ALL_READY}:
            state, step = state.after_time_up()
        yield move, state, step


def replayed(state: RoundState, row: Round, after_step: int = 0) -> RoundState:
    last = deque(steps(state, row, after_step), maxlen=1)
    return last[0][1] if last else state


def state_of(table: Table, row: Round) -> RoundState:
    """A voided round's moves are left out: it may have been voided because they cannot replay."""
    opened = as_opened(table, row)
    return opened if row.void_reason else replayed(opened, row)


def facts_of(attempt: Attempt) -> Json | None:
    """What the log must keep of an attempt beside its player and command."""
    if attempt.cabinet:
        return {"cabinet": attempt.cabinet._asdict()}
    return {"seat": attempt.seat} if attempt.seat else None


def _attempt(guest: Guest, play: Play, facts: Json | None) -> Attempt:
    facts = facts or {}
    cabinet = Cabinet(**facts["cabinet"]) if "cabinet" in facts else None
    return Attempt(guest, play, facts.get("seat"), cabinet)
