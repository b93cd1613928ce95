"""Stands in for the oracle of a game that has none.

The acknowledged plays are made again in the order of the round's log, and the game's own `replay`
says what they should have been paid.
"""

from typing import NamedTuple

from games.catalog import GAMES
from games.engine.game import Attempt, Cabinet, Guest
from games.engine.remembering import Inheritance
from games.engine.rounds import RoundState
from tests.faults.amounts import STANDING, Movement, after
from tests.faults.oracles import ORACLES
from tests.support.replays import left_standing, returned_by_replay


class Log(NamedTuple):
    round: str
    settings: dict
    secret: str
    moves: list  # each its player's id and nickname, its body, and the facts kept with it
    inheritance: Inheritance | None = None  # at a table that remembers


class ByReplay:
    def __init__(self, game):
        self.game = game

    def movements(self, account, accounts, records, logs):
        sent = {each.player: each.entries for each in accounts}
        left = {}  # by the round that inherits it
        for name in filter(logs.get, account.rounds_at_its_table(logs)):
            staked = left.get(name, 0)
            for state in self._states(logs[name], sent):
                own = [guest for guest in state.stakes if guest.nickname == account.player]
                more = sum(state.stakes[guest] for guest in own) - staked
                staked += more
                yield Movement("stake" if more > 0 else "refund", abs(more), name)
            if staked and name in records:
                yield Movement("payout", returned_by_replay(state, records[name])[own[0].id], name)
                left[after(name)] = left_standing(state)[own[0].id]
        yield from (Movement(STANDING, stake, name) for name, stake in left.items())

    def headline(self, record, log):
        *_, last = self._states(log, sent={})
        return last.result.headline

    def _states(self, log, sent):
        settings = self.game.settings.read(log.settings)
        state = RoundState.open(self.game, settings, log.round, bytes.fromhex(log.secret))
        if log.inheritance:
            state = state.inheriting(log.inheritance)
        for player_id, nickname, body, facts in log.moves:
            if kind := self.game.commands.get(body["type"]):
                play = kind.read(sent[nickname][body["id"]].command if nickname in sent else body)
                cabinet = Cabinet(**facts["cabinet"]) if "cabinet" in facts else None
                guest = Guest(player_id, nickname)
                state, _step = state.after(Attempt(guest, play, facts.get("seat"), cabinet))
            elif body["type"] == "released":
                state, _step = state.after_releasing(Guest(player_id, nickname))
            elif player_id is None:
                state, _step = state.after_time_up()
            yield state


def oracle_for(game):
    return ORACLES.get(game) or ByReplay(GAMES[game])
