"""What must hold for every game in the catalogue, under any commands at all."""

import random

import pytest
from django.db.models import Sum

from cashier.models import OWNER, Account, Transfer
from casino.actions.audit import audit
from core.refusals import Refusal
from games.catalog import GAMES
from games.engine import records
from games.live.protocol.reading import read_command
from games.models import Move, Round, Table
from tests.support.house import Worker, balance, guest, set_floor

STEPS = 150
AMOUNTS = ["1.00", "1.00", "2.50", "5.00", "20.00", "60.00", "0.10", "0.15", "0", "9999.00"]
SPOTS = ["17", "red", "low", "0", "17-20", "dozen-2", "1-2-4-5", "3-4"]
ACTIONS = ["hit", "stand", "double", "split", "surrender", "insure", "decline", "dance"]


def any_command(dice, snapshot):
    """Mostly what a page could send just now, and otherwise anything."""
    turn = snapshot.get("turn") or {"turn": 1, "legal": ACTIONS}
    bets = [bet["id"] for bet in snapshot["you"].get("bets", [])]
    kinds = [
        "bet",
        "bet",
        "play",
        "play",
        "play",
        "insert",
        "insert",
        "withdraw",
        "ready",
        "ready",
        "act",
    ]
    fields = {
        "type": dice.choice(
            [*kinds, "collect", "sit", "leave"] + ["act"] * 30 * ("turn" in snapshot)
        ),
        "id": f"c{dice.getrandbits(48)}",
        "round": snapshot["round"],
        "spot": dice.choice(SPOTS),
        "stake": dice.choice(AMOUNTS),
        "amount": dice.choice(AMOUNTS),
        "seed": f"s{dice.getrandbits(16)}",
        "bet": dice.choice(bets or ["none"]),
        "seat": dice.choice([None, 1, 2, 9]),
        "turn": turn["turn"],
        "action": dice.choice(turn["legal"] * 5 + ACTIONS),
    }
    if dice.random() < 0.1:
        fields[dice.choice(sorted(fields))] = dice.choice([None, "x", 0, True, []])
    return fields


def everything_stored():
    accounts = list(Account.objects.order_by("pk").values_list())
    return accounts, Transfer.objects.count(), Move.objects.count()


def starting_tables(game):
    return list(Table.objects.filter(game=game).values_list("slug", flat=True))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_any_commands_keep_the_books_whole(house, clock, game, seed):
    dice = random.Random(f"{game}-{seed}")
    set_floor(bank_capital=["1000000", "10000", "1000"][seed])
    slug = starting_tables(game)[seed % len(starting_tables(game))]
    workers = [Worker(slug), Worker(slug)]  # each must catch up with the other
    players, put_in, refusals = [guest(name, "200") for name in "ABC"], -balance(OWNER), 0

    for _step in range(STEPS):
        clock.shift(dice.choice([0, 0, 1, 3, 9]))
        table, player = dice.choice(workers), dice.choice(players)
        table.tick()
        fields = any_command(dice, table.snapshot(player))
        before = everything_stored(), table.snapshot(player)
        try:
            read_command(fields, GAMES[game])
        except Refusal:
            continue
        if table.ask(player, fields.pop("type"), **fields)["type"] == "refused":
            refusals += 1
            assert (everything_stored(), table.snapshot(player)) == before
        assert Account.objects.exclude(name=OWNER).aggregate(all=Sum("balance"))["all"] == put_in
        assert sum(Round.objects.promising().values_list("worst_case", flat=True)) <= balance()

    for _turn in range(40):  # nobody says another word
        clock.shift(60)
        workers[0].tick()
    assert not Account.objects.filter(name__startswith="stakes:", balance__gt=0).exists()
    played = Round.objects.finished().filter(table__slug=slug, staked__gt=0)
    for row in played:
        records.verify(GAMES[game], row.record)
        net = sum(int(each.replace(".", "")) for each in records.replay(GAMES[game], row.record))
        assert net == row.returned - row.staked
    assert (len(played) >= 2, refusals >= 2) == (True, True)
    assert audit().first_difference is None
