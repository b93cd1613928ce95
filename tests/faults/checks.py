"""Hold the bots' accounts against the database, once play has come to rest."""

from collections import Counter
from typing import NamedTuple

from core.refusals import Refusal
from tests.faults.account import balances_due, movements_due
from tests.faults.amounts import STANDING, after, written
from tests.faults.by_replay import oracle_for
from tests.faults.cash import Followed
from tests.faults.oracles import ORACLES, OnALayout

LOST, DOUBLED, WRONG = "lost", "doubled", "wrong"


class Finding(NamedTuple):
    kind: str
    text: str


def findings(accounts, stored):
    found = [
        Finding(DOUBLED, f"{name} was settled {times} times")
        for name, times in stored.settlements.items()
        if times > 1
    ]
    found += [
        Finding(WRONG, f"{name} still holds {written(held)}")
        for name, held in stored.escrows.items()
    ]
    cash = Followed(accounts, stored)
    found += [Finding(WRONG, each) for each in cash.wrongs]
    for account in accounts:
        about_player = [
            *_in_commands(account, stored),
            *_in_rounds(account, stored, cash),
            *_in_money(account, accounts, stored, cash),
            *_in_bets(account, stored),
        ]
        found += [Finding(kind, f"{account.player}: {text}") for kind, text in about_player]
    return found


def _in_commands(account, stored):
    kept = stored.commands[account.player]
    for name, entry in account.entries.items():
        if entry.acknowledged and not kept[name]:
            yield LOST, f"{entry.command} was acknowledged, but is not stored"
        elif kept[name] and not entry.acknowledged:
            yield WRONG, f"{entry.command} was refused ({entry.refused}), but is stored"


def _in_rounds(account, stored, cash):
    for name in sorted((account.rounds_staked() | account.results.keys()) - stored.records.keys()):
        yield WRONG, f"{name} is not settled"
    if account.plays_for_cash:
        yield from ((WRONG, each) for each in cash.untruths(account))
        return
    for name in account.results.keys() & stored.records.keys():
        told, record = account.results[name], stored.records[name]
        drawn = oracle_for(account.game).headline(record, stored.logs.get(name))
        if told | drawn | {"secret": record["secret"]} != told:
            yield WRONG, f"was told {told}, but the record is {record}"


def _in_bets(account, stored):
    """Each has ended once, paid, lost or returned, and as the player was told."""
    if not isinstance(oracle := ORACLES.get(account.game), OnALayout):
        return
    layout, _movements = oracle.follow(account, stored.records, stored.logs)
    for bet in layout.not_ended_once():
        yield WRONG, f"{bet} has not ended once"
    for told in sorted(account.nets - layout.nets):
        yield WRONG, f"was told of a bet that it came to {told}"


def _net_in(name, due):
    """What the player had after the round, paid or standing, less what they had put in."""
    signs = {(name, "stake"): -1, (name, STANDING): -1}
    if not (moved := [each for each in due.elements() if each.round == name]):
        return None
    left = [each for each in due if (each.round, each.kind) == (after(name), STANDING)]
    return sum(signs.get((m.round, m.kind), 1) * m.amount for m in moved + left)


def _in_money(account, accounts, stored, cash):
    try:
        due = movements_due(account, accounts, stored.records, stored.logs, cash)
    except Refusal as refusal:
        yield WRONG, f"the acknowledged choices do not fit the cards: {refusal}"
        return
    made = stored.movements[account.player]
    for movement in (made - due).elements():
        yield DOUBLED if movement in due else WRONG, f"the ledger has one {movement} too many"
    for movement in (due - made).elements():
        yield WRONG, f"the ledger lacks a {movement}"
    for movement in (Counter(account.releases) - due).elements():
        yield WRONG, f"was told of a release that was not due: {movement}"
    for name, net in account.lasts:
        if net != (cash.net_in(name, account.player) if name in cash.hands else _net_in(name, due)):
            yield WRONG, f"was told that its last round, {name}, came to {written(net)}"
    for name, balance in balances_due(account, due).items():
        if (held := stored.balances[account.player][name]) != balance:
            yield WRONG, f"{name} should be {written(balance)}, not {written(held)}"
