"""Rebuild a round from its log of moves."""

from games.engine.commands import Play
from games.engine.game import Attempt, Cabinet, Guest, Json
from games.engine.rounds import RoundState
from games.models import Round, Table

TIME_UP = "time_up"
ALL_READY = "all_ready"


def as_opened(table: Table, row: Round) -> RoundState:
    settings = table.rules.settings.read(row.settings)
    return RoundState.open(table.rules, settings, row.id, bytes.fromhex(row.secret))


def replayed(state: RoundState, row: Round, after_step: int = 0) -> RoundState:
    """The state after the round's later moves. Funds are not checked again."""
    moves = row.moves.filter(step__gt=after_step).order_by("step")
    columns = ("player", "player__nickname", "body", "facts")
    for player_id, nickname, body, facts in moves.values_list(*columns):
        if play := state.game.commands.get(body["type"]):
            state, _step = state.after(_attempt(Guest(player_id, nickname), play.read(body), facts))
        elif body["type"] in {TIME_UP, ALL_READY}:
            state, _step = state.after_time_up()
    return state


def facts_of(attempt: Attempt) -> Json | None:
    """What the log must keep of an attempt beside its player and command."""
    if attempt.cabinet:
        return {"cabinet": attempt.cabinet._asdict()}
    return {"seat": attempt.seat} if attempt.seat else None


def _attempt(guest: Guest, play: Play, facts: Json | None) -> Attempt:
    facts = facts or {}
    cabinet = Cabinet(**facts["cabinet"]) if "cabinet" in facts else None
    return Attempt(guest, play, facts.get("seat"), cabinet)
