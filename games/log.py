"""Rebuild a round from its log of moves."""

from games.engine.commands import Play
from games.engine.game import Attempt, Guest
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
    for player_id, nickname, body in moves.values_list("player", "player__nickname", "body"):
        play: type[Play] | None = state.game.commands.get(body["type"])
        if play:
            state, _step = state.after(Attempt(Guest(player_id, nickname), play.read(body)))
        elif body["type"] in {TIME_UP, ALL_READY}:
            state, _step = state.after_time_up()
    return state
