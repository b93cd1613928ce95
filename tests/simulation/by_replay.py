"""Stands in for the oracle of a game that has none, with the game's own `check` and `replay`."""

from collections import Counter

from core.refusals import Refusal
from games import log
from games.engine.game import Attempt, Cabinet, Funds, Guest
from games.models import Round
from tests.simulation.oracles import Oracle
from tests.support.replays import left_standing, returned_by_replay


class ByReplay(Oracle):
    def stakes(self, round_):
        row = Round.objects.get(pk=round_.id)
        logged = row.moves.filter(body__type__in=list(row.table.rules.commands)).order_by("step")
        assert list(logged.values_list("body__id", flat=True)) == round_.acknowledged
        return Counter({guest.id: stake for guest, stake in _state(row).stakes.items()})

    def returned(self, round_, record, house):
        return returned_by_replay(_state(Round.objects.get(pk=round_.id)), record)

    def carry_over(self, round_, record):
        return left_standing(_state(Round.objects.get(pk=round_.id)))

    def objections(self, round_, player, command, means, house):
        row = Round.objects.get(pk=round_.id)
        state, game = _state(row), row.table.rules
        attempt = Attempt(
            next((guest for guest in state.stakes if guest.id == player), Guest(player, "New")),
            game.commands[command["type"]].read(command),
            seat=round_.seats.get(player, game.seats),
            cabinet=Cabinet(means, house, row.table.memory) if round_.is_at_a_machine else None,
        )
        try:
            game.check(state.state, attempt, Funds(means, house, house))
        except Refusal as refusal:
            return {refusal.code}
        return set()


def _state(row):
    return log.replayed(log.as_opened(row.table, row), row)
