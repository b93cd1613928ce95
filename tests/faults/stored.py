"""What the database holds, read from outside the casino."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime

from games.engine.game import Guest, Standing
from games.engine.remembering import Inheritance
from tests.faults.amounts import STANDING, Movement
from tests.faults.by_replay import Log
from tests.faults.cash import CashLog
from tests.faults.oracles import ORACLES
from tests.support.plays import is_cash, playable, remembers

PLAYERS_ACCOUNTS = {"purse", "chips", "credit"}
# By a transfer's kind: the id of the command that made it, from the parts of its key.
COMMANDS_BY_KEY = {
    "purchase": lambda parts: parts[2],
    "cash_out": lambda parts: parts[2],
    "starting_chips": lambda parts: "ticket",
    "top_up": lambda parts: parts[3],
    "top_up_undone": lambda parts: f"undo-{parts[3]}",
}


def _by_player():
    return defaultdict(Counter)


@dataclass
class Stored:
    commands: dict[str, Counter] = field(default_factory=_by_player)  # by id or key
    movements: dict[str, Counter] = field(default_factory=_by_player)
    balances: dict[str, Counter] = field(default_factory=_by_player)
    records: dict[str, dict] = field(default_factory=dict)  # of the settled rounds
    settlements: Counter = field(default_factory=Counter)  # with the house, by round
    logs: dict[str, Log] = field(default_factory=dict)  # by round, at games that need them
    escrows: dict[str, int] = field(default_factory=dict)  # those that are not empty
    cash_logs: dict[str, CashLog] = field(default_factory=dict)  # by table

    @classmethod
    def read(cls, query):
        stored, players = cls(), dict(query("SELECT id, nickname FROM accounts_player"))

        def owner(account):
            kind, _, rest = _in_its_books(account).partition(":")
            return players[int(rest.split(":")[0])] if kind in PLAYERS_ACCOUNTS else None

        moves = "SELECT player_id, receipt FROM games_move WHERE receipt IS NOT NULL"
        for player_id, receipt in query(moves):
            stored.commands[players[player_id]][receipt.partition(":")[2]] += 1
        transfers = "SELECT key, kind, source_id, target_id, amount, round FROM cashier_transfer"
        for key, kind, source, target, amount, round_id in query(transfers):
            player = owner(source) or owner(target)
            if command_in := COMMANDS_BY_KEY.get(kind):
                stored.commands[player][command_in(key.split(":"))] += 1
            if kind in {"house_win", "house_loss"}:
                stored.settlements[round_id] += 1
            elif player and kind != "starting_purse":
                stored.movements[player][Movement(kind, amount, round_id)] += 1
        for name, balance in query("SELECT name, balance FROM cashier_account"):
            if player := owner(name):
                stored.balances[player][_in_its_books(name).partition(":")[0]] += balance
        settled = "finished_at IS NOT NULL AND void_reason = ''"
        rounds = query(f"SELECT id, CAST(record AS TEXT) FROM games_round WHERE {settled}")
        stored.records = {name: json.loads(record) for name, record in rounds}
        standing = defaultdict(dict)
        for name, player_id, stake, memory in query(
            "SELECT round_id, player_id, stake, CAST(memory AS TEXT) FROM games_standingstake"
        ):
            guest = Guest(player_id, players[player_id])
            standing[name][guest] = Standing(stake, json.loads(memory))
            stored.movements[guest.nickname][Movement(STANDING, stake, name)] += 1
        stored.logs, stored.escrows = _logs(query, players, standing), dict(stakes_in_play(query))
        stored.cash_logs = _cash_logs(query, players)
        return stored


def _in_its_books(account):
    return re.sub(r"^night:\d+:", "", account)


def _logs(query, players, standing):
    """Of the games without an oracle, and those at which a table releases players by itself."""
    logs = {}
    wanted = _games(lambda game: remembers(game) or not (game.name in ORACLES or is_cash(game)))
    for name, settings, memory, secret, player_id, body, facts in query(
        "SELECT r.id, CAST(r.settings AS TEXT), CAST(r.memory AS TEXT), r.secret, m.player_id,"
        " CAST(m.body AS TEXT), CAST(m.facts AS TEXT)"
        " FROM games_move m JOIN games_round r ON r.id = m.round_id"
        f" JOIN games_table t ON t.id = m.table_id WHERE t.game IN ({wanted})"
        " ORDER BY m.step"
    ):
        inheritance = memory and Inheritance(json.loads(memory), standing[name])
        log = logs.setdefault(name, Log(name, json.loads(settings), secret, [], inheritance))
        facts = json.loads(facts or "null") or {}
        log.moves.append((player_id, players.get(player_id), json.loads(body), facts))
    return logs


def _games(is_wanted):
    """As a list in SQL."""
    names = [name for name, game in playable().items() if is_wanted(game)]
    return ", ".join(f"'{name}'" for name in ["", *names])


def _cash_logs(query, players):
    tables = "SELECT id, slug, game, CAST(settings AS TEXT) FROM games_table WHERE game IN"
    logs = {}
    for pk, slug, game, settings in query(f"{tables} ({_games(is_cash)})"):
        moves = query(
            "SELECT r.id, r.secret, m.player_id, CAST(m.body AS TEXT)"
            " FROM games_move m LEFT JOIN games_round r ON r.id = m.round_id"
            f" WHERE m.table_id = {pk} ORDER BY m.step"
        )
        voids = query(
            "SELECT id, CAST(record AS TEXT) FROM games_round"
            f" WHERE table_id = {pk} AND void_reason <> ''"
        )
        logs[slug] = CashLog(
            game,
            json.loads(settings),
            [
                (name, secret, players.get(who), json.loads(body))
                for name, secret, who, body in moves
            ],
            {name: json.loads(record) for name, record in voids},
        )
    return logs


def stacks(query, without_a_seat=False):
    """Those that are not empty."""
    held = "a.balance > 0 AND a.name LIKE '%credit:%:' || t.id"
    seat = "s.table_id = t.id AND a.name LIKE '%credit:' || s.player_id || ':%'"
    return query(
        "SELECT a.name, a.balance FROM cashier_account a, games_table t"
        f" WHERE t.game IN ({_games(is_cash)}) AND {held}"
        + f" AND NOT EXISTS (SELECT 1 FROM games_seat s WHERE {seat})"
        * without_a_seat
    )


def unfinished_rounds(query):
    return {name for (name,) in query("SELECT id FROM games_round WHERE finished_at IS NULL")}


def open_hands(query):
    return query(
        "SELECT r.id FROM games_round r JOIN games_table t ON t.id = r.table_id"
        f" WHERE r.finished_at IS NULL AND t.game IN ({_games(is_cash)})"
    )


def stakes_in_play(query):
    return query(
        "SELECT name, balance FROM cashier_account WHERE name LIKE '%stakes:%' AND balance > 0"
    )


def stakes_standing(query):
    """How many have a stake in an unfinished round that is just as the last one left it."""
    return query(
        "SELECT count(*) FROM games_standingstake s JOIN games_round r ON r.id = s.round_id"
        " WHERE r.finished_at IS NULL AND NOT EXISTS"
        " (SELECT 1 FROM games_move m WHERE m.round_id = r.id AND m.player_id = s.player_id)"
    )[0][0]


def rounds_finished(query):
    return query("SELECT sum(rounds_finished) FROM games_table")[0][0]


def night_is_over(query):
    return query("SELECT stage FROM games_nightfloor") == [("over",)]


def last_move(query):
    return query("SELECT max(id) FROM games_move")[0][0]


def times_up(query, after_move):
    """When the clock has ended a phase, since that move."""
    moves = query(
        "SELECT CAST(at AS TEXT) FROM games_move"
        f" WHERE id > {after_move} AND CAST(body AS TEXT) LIKE '%time_up%'"
    )
    moments = (datetime.fromisoformat(at) for (at,) in moves)
    return [moment if moment.tzinfo else moment.replace(tzinfo=UTC) for moment in moments]


def latest_events(query):
    return dict(query("SELECT slug, seq FROM games_table"))
