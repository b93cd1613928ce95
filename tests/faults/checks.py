"""Hold the bots' accounts against the database, once play has come to rest."""

from typing import NamedTuple

from core.refusals import Refusal
from tests.faults.account import balances_due, movements_due
from tests.faults.amounts import written
from tests.faults.by_replay import oracle_for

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
    for account in accounts:
        about_player = [
            *_in_commands(account, stored),
            *_in_rounds(account, stored),
            *_in_money(account, accounts, stored),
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


def _in_rounds(account, stored):
    for name in sorted((account.rounds_staked() | account.results.keys()) - stored.records.keys()):
        yield WRONG, f"{name} is not settled"
    for name in account.results.keys() & stored.records.keys():
        told, record = account.results[name], stored.records[name]
        drawn = oracle_for(account.game).headline(record, stored.logs.get(name))
        if told | drawn | {"secret": record["secret"]} != told:
            yield WRONG, f"was told {told}, but the record is {record}"


def _in_money(account, accounts, stored):
    try:
        due = movements_due(account, accounts, stored.records, stored.logs)
    except Refusal as refusal:
        yield WRONG, f"the acknowledged choices do not fit the cards: {refusal}"
        return
    made = stored.movements[account.player]
    for movement in (made - due).elements():
        yield DOUBLED if movement in due else WRONG, f"the ledger has one {movement} too many"
    for movement in (due - made).elements():
        yield WRONG, f"the ledger lacks a {movement}"
    for name, net in account.lasts:
        moved = [each for each in due.elements() if each.round == name]
        if not moved or net != sum(-m.amount if m.kind == "stake" else m.amount for m in moved):
            yield WRONG, f"was told that its last round, {name}, came to {written(net)}"
    for name, balance in balances_due(account, due).items():
        if (held := stored.balances[account.player][name]) != balance:
            yield WRONG, f"{name} should be {written(balance)}, not {written(held)}"
