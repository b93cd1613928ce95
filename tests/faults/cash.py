"""Cash tables, followed from their first move to their last with the simulation's model of them.

Their logs give only the order of things, and what the table did by itself. Each command is the one
that its bot sent, and the cards are dealt again from the hand's secret.
"""

from collections import defaultdict
from typing import NamedTuple

from tests.faults.amounts import Movement, hundredths
from tests.simulation.cash_table import CashTable, Mismatch


class CashLog(NamedTuple):
    game: str
    settings: dict
    moves: list  # each its round and that round's secret, its player's nickname, and its body
    voids: dict  # their records, by round


class Followed:
    """All the cash tables of a casino."""

    def __init__(self, accounts, stored):
        self.movements, self.hands, self.wrongs = defaultdict(list), {}, []
        accounts = {each.player: each for each in accounts}
        for slug, log in stored.cash_logs.items():
            table = CashTable(log.game, log.settings, self._book)
            try:
                self._follow(table, log, accounts)
                for name in table.hands:
                    self._check(table, name, log.voids.get(name) or stored.records.get(name))
            except Mismatch as mismatch:
                self.wrongs.append(f"{slug}: {mismatch}")
            self.hands |= table.hands
            self.wrongs += [
                f"the house had a part in {name}"
                for name in table.hands
                if stored.settlements[name]
            ]

    def net_in(self, round_id, player):
        hand = self.hands.get(round_id)
        return hand.net(player) if hand and player in hand.players else None

    def untruths(self, account):
        """In what the player was told."""
        yield from account.overheard.wrongs(self.hands)
        for name, told in [*account.results.items()]:
            if hand := self.hands.get(name):
                winners = {each["player"]: hundredths(each["net"]) for each in told["winners"]}
                gains = {each: hand.net(each) for each in hand.players if hand.net(each) > 0}
                found = winners, hundredths(told["pot"]), told["board"]
                if found != (due := (gains, hand.won.total(), hand.board_out)):
                    yield f"was told {told}, but the winners, the pot and the board are {due}"

    def _book(self, player, kind, amount, round_id):
        self.movements[player].append(Movement(kind, amount, round_id))

    def _follow(self, table, log, accounts):
        last_moves = {name: at for at, (name, *_rest) in enumerate(log.moves)}
        for at, (name, secret, player, body) in enumerate(log.moves):
            if "id" not in body:
                table.follow(name, secret, player, body)
            elif (entry := accounts[player].entries.get(body["id"])) and entry.acknowledged:
                if against := table.objections(player, entry.command, float("inf"), False):
                    raise Mismatch(f"{player}'s {entry.command} was taken, in spite of {against}")
                table.take(player, entry.command)
            if name in log.voids and at == last_moves[name] and table.hand:
                if table.hand.is_dealt:  # the night's last orders may find one that is not
                    raise Mismatch(f"{name} was voided, though its cards were dealt")
                table.void()
        for player in [*table.places]:
            if accounts[player].has_seen_the_end:
                table.show_out(player)

    def _check(self, table, name, record):
        if not record:
            raise Mismatch(f"{name} is not settled")
        table.check_record(name, record)
