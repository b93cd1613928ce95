"""Rebuild a round from its log of moves."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet, TextField
from django.db.models.functions import Cast
from pydantic_core import from_json

from core.money import parse_amount
from core.sql import Prepared, is_stored
from games.engine.commands import Play
from games.engine.game import Attempt, Cabinet, Guest, Json, Standing, Step
from games.engine.remembering import Inheritance
from games.engine.rounds import RoundState
from games.models import Move, Round, Table

TIME_UP = "time_up"
ALL_READY = "all_ready"
RELEASED = "released"  # the table gave a player back what they could have taken back
# The table's own moves at a cash table.
DEALT_IN = "dealt_in"
AWAY, BACK = "away", "back"
UNSEATED = "unseated"


class Logged(NamedTuple):
    step: int
    at: datetime
    player_id: int
    nickname: str
    body: Json
    facts: Json | None


def as_opened(table: Table, row: Round) -> RoundState:
    state = empty(table, row)
    if row.memory is None:
        return state
    return state.inheriting(Inheritance(row.memory, standing_in(row)))


def standing_in(row: Round) -> dict[Guest, Standing]:
    """The stakes that the round opened with."""
    if row.memory is None or not is_stored(row):
        return {}
    stored = row.inherited.values_list("player", "player__nickname", "stake", "memory")
    return {Guest(pk, nickname): Standing(stake, memory) for pk, nickname, stake, memory in stored}


def left_standing(row: Round) -> dict[Guest, Standing]:
    """The stakes that a finished round, settled or void, passed on to the next."""
    if row.memory is None or row.number is None:
        return {}
    following = Round.objects.filter(Q(number=row.number + 1) | Q(number=None), table=row.table_id)
    heir = following.order_by(F("number").asc(nulls_last=True)).only("memory").first()
    return standing_in(heir) if heir else {}


def dealt_into_unshown_hands(table_ids: list[int], now: datetime) -> QuerySet[Move, Any]:
    """Table and player of each who is in a hand that goes on, or is yet to be revealed.

    Filter it no further, or SQLite will read all the moves ever made at that table or by them.
    """
    is_unshown = Q(round__finished_at=None) | Q(round__reveal_at__gt=now)
    hands = Table.objects.cash().filter(is_unshown, pk__in=table_ids, round__isnull=False)
    moves = Move.objects.filter(round__in=hands.values("round"), body__type=DEALT_IN)
    return moves.values_list("table", "player")


def empty(table: Table, row: Round) -> RoundState:
    settings = table.rules.settings.read(row.settings)
    return RoundState.open(table.rules, settings, row.id, bytes.fromhex(row.secret))


def steps(
    state: RoundState, row: Round, after_step: int = 0
) -> Iterator[tuple[Logged, RoundState, Step[Any] | None]]:
    """Each later move, with the state after it. Funds are not checked again."""
    moves = row.moves.filter(step__gt=after_step).order_by("step")
    for values in moves.values_list("step", "at", "player", "player__nickname", "body", "facts"):
        move = Logged(*values)
        state, step = after(state, Guest(move.player_id, move.nickname), move.body, move.facts)
        yield move, state, step


def after(
    state: RoundState, guest: Guest, body: Json, facts: Json | None = None
) -> tuple[RoundState, Step[Any] | None]:
    """One move. There is no step for a command that the game does not decide."""
    if play := state.game.commands.get(body["type"]):
        return state.after(_attempt(guest, play.read(body), facts))
    if body["type"] in {TIME_UP, ALL_READY}:
        return state.after_time_up()
    if body["type"] == RELEASED:
        released = state.after_releasing(guest)
        assert released, "it is logged only when it changes something"
        return released
    if body["type"] == DEALT_IN:
        return state.dealing_in(guest, body["seat"], parse_amount(body["stack"])), None
    if body["type"] in {AWAY, BACK}:
        return state.setting_away(guest, is_away=body["type"] == AWAY) or state, None
    return state, None


def replayed(state: RoundState, row: Round, after_step: int = 0) -> RoundState:
    for player_id, nickname, body, facts in _moves.rows(round_id=row.id, after_step=after_step):
        state = after(
            state, Guest(player_id, nickname), from_json(body), facts and from_json(facts)
        )[0]
    return state


@Prepared
def _moves(round_id: str, after_step: int) -> QuerySet[Move, Any]:
    """With their JSON as text, which Django would be slow to read."""
    later = Move.objects.filter(round=round_id, step__gt=after_step).order_by("step")
    texts = (Cast(name, TextField()) for name in ("body", "facts"))
    return later.values_list("player", "player__nickname", *texts)


def state_of(table: Table, row: Round) -> RoundState:
    """A voided round's moves are left out: it may have been voided because they cannot replay."""
    return empty(table, row) if row.void_reason else replayed(as_opened(table, row), row)


def facts_of(attempt: Attempt) -> Json | None:
    """What the log must keep of an attempt beside its player and command."""
    if attempt.cabinet:
        return {"cabinet": attempt.cabinet._asdict()}
    return {"seat": attempt.seat} if attempt.seat else None


def _attempt(guest: Guest, play: Play, facts: Json | None) -> Attempt:
    facts = facts or {}
    cabinet = Cabinet(**facts["cabinet"]) if "cabinet" in facts else None
    return Attempt(guest, play, facts.get("seat"), cabinet)
