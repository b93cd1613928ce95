"""What must hold for every game in the catalogue that brings plays, under any commands at all."""

import csv
import io
import itertools
import json
import random
from collections import Counter

import pytest
from django.db.models import Sum

from cashier.models import BANK, OWNER, Account, Transfer
from casino.actions.audit import audit
from core.refusals import Refusal
from games.catalog import GAMES
from games.engine import records
from games.engine.game import Style
from games.engine.random_plays import random_command
from games.live.protocol.reading import read_command
from games.models import Move, Round, Seat, Share, StandingStake, Table, TableTally
from tests.games.cards.newcomers import WITH_PLAYS, WITHOUT_PLAYS
from tests.support import plays
from tests.support.files import exported
from tests.support.house import Worker, balance, guest, set_floor

STEPS = 80
LEGAL_STEPS = {False: 120, True: 40}  # by whether the players are sensible


@pytest.fixture
def game(house, newcomers, name):
    """With its tables. They are looked for as they would be for any game in the catalogue."""
    found = plays.playable()[name]
    set_floor(*plays.tables_of(found))
    return found


def send(table, player, command):
    fields = dict(command)
    return table.ask(player, fields.pop("type"), **fields)


def everything_stored():
    accounts = list(Account.objects.order_by("pk").values_list())
    return accounts, Transfer.objects.count(), Move.objects.count()


def someone(table, players, dice, heeding_turns):
    """A player and their snapshot. With that chance it is whoever has a turn."""
    seen = table.snapshot(player := dice.choice(players))
    if (turn := seen.get("turn")) and heeding_turns and dice.random() < heeding_turns:
        speaker = next(each for each in players if each.player.nickname == turn["player"])
        return speaker, seen if speaker is player else table.snapshot(speaker)
    return player, seen


def wind_down(game, table, clock):
    """Nobody says another word. Where stakes stand, each round has its clock and its pause."""
    in_play = Account.objects.filter(balance__gt=0, name__startswith="stakes:")
    if plays.is_cash(game):  # the stacks must go home too, which takes ten minutes
        in_play |= Account.objects.filter(balance__gt=0, name__startswith="credit:")
    for _turn in range(2 * plays.MOST_ROUNDS_TO_WIND_DOWN if plays.remembers(game) else 40):
        clock.shift(60)
        table.tick()
        if not in_play.exists():
            return
    pytest.fail(f"These are stranded: {[*in_play]}")


def holders_of_stacks():
    held = Account.objects.filter(name__startswith="credit:", balance__gt=0)
    return {int(name.split(":")[1]) for name in held.values_list("name", flat=True)}


@pytest.mark.parametrize("name", [*plays.playable(), WITH_PLAYS.name])
@pytest.mark.parametrize("is_sensible", [False, True])
def test_its_plays_are_accepted_and_reach_every_command(clock, game, is_sensible):
    """With more players than seats, and with stakes from below the limits to above them."""
    dice, slugs = random.Random(game.name), [table["slug"] for table in plays.tables_of(game)]
    set_floor(bank_capital="1000000000", starting_purse="10000000")
    seats = max(Table.objects.get(slug=slug).seats_in_all or 1 for slug in slugs)
    players = [guest(f"Guest{number}", "10000000") for number in range(seats + 1)]
    made = set()

    for slug in slugs:
        table = Worker(slug)
        for _step in range(LEGAL_STEPS[is_sensible] // len(slugs)):
            # Sensible players leave it to the clock to end the betting.
            clock.shift(dice.choice([0, 3, 9] if is_sensible else [0, 0, 1, 3]))
            # At a cash table someone nearly always has a turn, and the rest must get a word in.
            player, seen = someone(table, players, dice, 0.5 if plays.is_cash(game) else 1)
            style = Style(dice.choice([10, 5_00, 1000_00]), is_sensible)
            if command := random_command(game, seen, style, plays.chance_from(dice)):
                assert send(table, player, command).get("error") is None, command
                made.add(command["type"])

    assert Round.objects.finished().filter(staked__gt=0).exists()
    assert is_sensible or made == plays.commands_at(game).keys()


@pytest.mark.parametrize(
    ("name", "seed"), [*itertools.product(plays.playable(), range(3)), (WITH_PLAYS.name, 0)]
)
def test_any_commands_keep_the_books_whole(clock, game, seed):
    dice, tables = random.Random(f"{game.name}-{seed}"), plays.tables_of(game)
    set_floor(bank_capital=["1000000", "10000", "1000"][seed])
    slug = tables[seed % len(tables)]["slug"]
    workers = [Worker(slug), Worker(slug)]  # each must catch up with the other
    players, put_in, refusals = [guest(name, "200") for name in "ABC"], -balance(OWNER), 0
    earlier, bank = [], balance(BANK)

    for _step in range(STEPS):
        clock.shift(dice.choice([0, 0, 1, 3, 9]))
        workers = workers[::-1] if dice.random() < 0.25 else workers
        table = workers[0]  # whose snapshot also does what is due
        player, seen = someone(table, players, dice, 0.6 if plays.is_cash(game) else 0)
        command = plays.legal_command(game, seen, dice, dice.choice([1_00, 2_50, 30_00]))
        earlier += [command] if command else []
        if earlier and (not command or dice.random() < 0.3):
            command = plays.mangled(game, earlier, seen, dice)
        command = (command or {}) | {"id": f"c{dice.getrandbits(48)}"}
        try:
            read_command(command, game)
        except Refusal:
            continue
        before = everything_stored(), seen
        if send(table, player, command)["type"] == "refused":
            refusals += 1
            assert (everything_stored(), table.snapshot(player)) == before
        assert Account.objects.exclude(name=OWNER).aggregate(all=Sum("balance"))["all"] == put_in
        assert sum(Round.objects.promising().values_list("worst_case", flat=True)) <= balance()
        if plays.is_cash(game):
            assert balance(BANK) == bank
            assert holders_of_stacks() <= {*Seat.objects.values_list("player", flat=True)}

    wind_down(game, workers[0], clock)
    played = Round.objects.finished().filter(table__slug=slug, staked__gt=0)
    for row in played:
        records.verify(game, row.record)
        net = sum(int(each.replace(".", "")) for each in records.replay(game, row.record))
        assert net == row.returned - row.staked
        assert not (net and plays.is_cash(game))
        assert (row.secret in json.dumps(row.record)) != plays.is_sealed(game)
    assert (len(played) >= 2, refusals >= 2) == (True, True)
    assert StandingStake.objects.exists() == plays.remembers(game)
    assert audit().first_difference is None
    clock.shift(60)  # for the last reveal
    check_the_export_of_bets(played)


def check_the_export_of_bets(played):
    """Its rows add up to each player's shares, and their worth to the table's running totals."""
    rows, added = list(csv.DictReader(io.StringIO(exported("bets")))), Counter()
    for row, name in itertools.product(rows, ("stake", "net")):
        added[row["round"], row["player"], name] += int(row[name].replace(".", ""))
    for share in Share.objects.filter(round__in=played).select_related("player"):
        key = share.round_id, share.player.nickname
        assert (added.pop((*key, "stake"), 0), added.pop((*key, "net"), 0)) == (
            share.staked,
            share.net,
        )
    assert not added
    worth = sum(float(row["expected_net"] or 0) for row in rows)
    due = TableTally.objects.aggregate(all=Sum("expected_win"))["all"]
    assert worth == pytest.approx(-due / 100, abs=0.00005 * len(rows))


def test_a_game_without_plays_is_served_and_passed_over(house, newcomers):
    assert WITHOUT_PLAYS.name in GAMES.keys() - plays.playable().keys()
    set_floor(*plays.tables_of(WITHOUT_PLAYS))
    table, ana = Worker(WITHOUT_PLAYS.name), guest("Ana")
    assert plays.legal_command(WITHOUT_PLAYS, table.snapshot(ana), random.Random(1)) is None
    table.do(ana, "bet", stake="1")
