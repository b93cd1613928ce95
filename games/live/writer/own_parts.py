"""A player's part in a past round at a table that remembers, where the log alone cannot tell it.

Only that player's standing stake and moves are replayed, so a crowded round costs no more.
"""

from collections.abc import Iterable, Mapping

from core.sql import Prepared, placeholder
from games import log
from games.engine.game import Guest, Json, Standing
from games.engine.remembering import Inheritance, RememberingGame
from games.engine.shapes import Shaped
from games.models import Round, StandingStake, Table

_ROUNDS = Prepared(
    lambda: Round.objects.filter(pk__in=placeholder("rounds")).values_list(
        "id", "settings", "memory", "secret", "headline"
    )
)
_INHERITED = Prepared(
    lambda: StandingStake.objects.filter(
        round__in=placeholder("rounds"), player__in=placeholder("players")
    ).values_list("round", "player", "stake", "memory")
)


def own_views(
    table: Table, round_of: Mapping[int, str], moves: Mapping[int, Iterable[Json]]
) -> dict[int, Shaped]:
    """By player: what their settled round showed them. `moves` are their own in it."""
    game, round_ids = table.rules, set(round_of.values())
    if not (isinstance(game, RememberingGame) and round_of):
        return {}
    rounds = {
        pk: Round(id=pk, settings=settings, memory=memory, secret=secret, headline=headline)
        for pk, settings, memory, secret, headline in _ROUNDS.rows(rounds=round_ids)
    }
    stored = _INHERITED.rows(rounds=round_ids, players=list(round_of))
    inherited = {(round_id, pk): Standing(stake, memory) for round_id, pk, stake, memory in stored}
    views = {}
    for pk, round_id in round_of.items():
        row, guest, stood = rounds[round_id], Guest(pk, ""), inherited.get((round_id, pk))
        inheritance = Inheritance(row.memory or {}, {guest: stood} if stood else {})
        state = log.empty(table, row).inheriting(inheritance)
        for body in moves[pk]:
            state, _step = log.after(state, guest, body)
        views[pk] = game.view(game.looking_back(state.state, row.headline or {}), guest)
    return views
