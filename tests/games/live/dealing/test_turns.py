"""Numbered seats and turns, at a blackjack table."""

import json
import re
from itertools import count

import pytest
from django.db import transaction

from accounts import door
from accounts.models import Exclusion
from casino.actions.audit import audit
from games.cards.pack import Pack
from games.models import Round
from tests.support.house import Worker, guest


@pytest.fixture
def deal(monkeypatch):
    """Stacks the top of every pack. The audit's redraw then finds the same."""

    def stack(cards):
        top = Pack.parse(cards + " 2C" * 30)
        monkeypatch.setattr(Pack, "shuffled", lambda pack, chance: top)
        monkeypatch.setattr(Pack, "cut", lambda pack, chance: pack)

    return stack


@pytest.fixture
def table(house, deal):
    yield Worker("classic")
    assert audit().first_difference is None


def start(table, *players):
    for player in players:
        table.do(player, "bet", stake="10")
    for player in players:
        table.do(player, "ready")


def act(table, player, action):
    return table.ask(player, "act", turn=table.snapshot(player)["turn"]["turn"], action=action)


def wait(table, clock, *waits):
    for seconds in waits:
        clock.shift(seconds)
        table.tick()


def seated(table, viewer):
    return {each["player"]: each["seat"] for each in table.snapshot(viewer)["seats"]["players"]}


def test_seven_sit_and_the_eighth_watches(table):
    players = [guest(f"P{number}") for number in range(8)]
    table.do(players[0], "sit", seat=4)
    assert table.ask(players[1], "sit", seat=4)["error"] == "illegal_action"
    assert table.ask(players[1], "sit", seat=8)["error"] == "illegal_action"
    for player in players[1:7]:
        table.do(player, "bet", stake="1")
    assert table.ask(players[7], "bet", stake="1")["error"] == "not_seated"
    assert list(seated(table, players[7]).values()) == [4, 1, 2, 3, 5, 6, 7]


def test_a_seat_without_a_bet_for_three_minutes_goes_to_someone_who_waits(table, clock):
    players = [guest(f"P{number}") for number in range(8)]
    for player in players[:7]:
        table.do(player, "sit")
    for _minute in range(3):
        assert table.ask(players[7], "sit")["error"] == "not_seated"
        clock.shift(60)
        for player in players[:7]:
            table.snapshot(player)  # their pages are open
    table.do(players[7], "sit")
    assert sorted(seated(table, players[7])) == [f"P{number}" for number in range(1, 8)]


def test_a_bet_holds_its_seat_after_its_player_has_left(table):
    ana, bo = guest("Ana"), guest("Bo")
    table.do(ana, "bet", stake="10")
    assert table.ask(ana, "sit", seat=2)["error"] == "illegal_action"
    table.do(ana, "leave"), table.do(bo, "bet", stake="10")
    assert seated(table, bo) == {"Bo": 2}


def test_turns_go_in_seat_order_and_a_double_tap_draws_one_card(table, deal):
    deal("5S TS 9H 6S 9S 8H 2D")
    ana, bo = guest("Ana"), guest("Bo")
    table.do(bo, "sit", seat=5)
    start(table, bo, ana)
    (turn,) = table.events("turn")
    assert (turn["player"], set(turn["legal"])) == ("Ana", {"hit", "stand", "double", "surrender"})
    assert table.ask(bo, "act", turn=turn["turn"], action="hit")["error"] == "illegal_action"
    assert table.ask(bo, "bet", stake="1")["error"] == "round_closed"
    taps = [table.order(ana, "act", turn=turn["turn"], action="hit") for _ in range(2)]
    assert [each.get("error") for each in table.answers(*taps)] == [None, "illegal_action"]
    act(table, ana, "stand"), act(table, bo, "stand")
    assert (ana.chips, bo.chips) == (88_00, 108_00)


def test_insurance_is_asked_of_everyone_at_once(table, deal):
    deal("5S TS AH 6S 9S KH")
    ana, bo = guest("Ana"), guest("Bo")
    start(table, ana, bo)
    assert [turn["player"] for turn in table.events("turn")] == ["Ana", "Bo"]
    act(table, bo, "insure"), act(table, ana, "decline")
    assert (ana.chips, bo.chips) == (88_00, 98_00)


def test_a_choice_that_the_chips_cannot_cover_is_not_offered(table, deal):
    deal("8S 9H 8D 8H")
    ana = guest("Ana", buys="15")
    start(table, ana)
    assert set(table.events("turn")[0]["legal"]) == {"hit", "stand", "surrender"}
    assert act(table, ana, "split")["error"] == "insufficient_chips"


@pytest.mark.parametrize(
    "vanish",
    [
        lambda table, ana: None,
        lambda table, ana: table.do(ana, "leave"),
        lambda table, ana: door.leave(ana.player),
        lambda table, ana: Exclusion.objects.create(document=ana.player.document, reason="cheat"),
    ],
    ids=["stalls", "leaves the table", "leaves the casino", "is excluded"],
)
def test_the_clock_stands_for_a_player_who(table, deal, clock, vanish):
    deal("TS 9S 9H KS 9D 8H")
    ana, bo = guest("Ana"), guest("Bo")
    start(table, ana, bo)
    vanish(table, ana)
    wait(table, clock, table.events("clock")[-1]["clock"]["seconds"])
    assert act(table, bo, "stand")["type"] == "ack"
    assert (ana.chips, Round.objects.get(pk="classic-1").record["timeouts"]) == (108_00, [0])


def test_a_player_who_stalls_after_a_split_holds_the_table_for_one_turn_only(table, deal, clock):
    deal("8S 9S 9H 8D 9D 8H TC TD")
    ana, bo = guest("Ana"), guest("Bo")
    start(table, ana, bo)
    act(table, ana, "split")
    wait(table, clock, table.events("clock")[-1]["clock"]["seconds"])
    assert act(table, bo, "stand")["type"] == "ack"
    assert Round.objects.get(pk="classic-1").record["timeouts"] == [1, 2]


def test_two_rounds_without_a_bet_or_with_a_timeout_free_the_seat(table, deal, clock):
    deal("TS 9S 9H KS 9D 8H")
    ana, staller, idler = guest("Ana"), guest("Staller"), guest("Idler")
    table.do(idler, "sit", seat=7)
    for expected in (["Idler", "Ana", "Staller"], ["Ana"]):
        start(table, ana, staller)
        wait(table, clock, 12)
        act(table, ana, "stand")
        wait(table, clock, 25, 10)
        assert list(seated(table, ana)) == expected


def test_the_hidden_card_changes_no_byte_until_it_is_turned(house, deal, monkeypatch):
    def sent_while_hiding(hidden):
        ids = count()
        monkeypatch.setattr("tests.support.house.new_id", lambda: f"c{next(ids)}")
        deal(f"8S 5D AH 8D 6D {hidden} 3C 2D 4H 9C")
        with transaction.atomic():
            ana, bo, watcher = guest("Ana"), guest("Bo"), guest("Watcher")
            table, said = Worker("classic"), []
            start(table, ana, bo)
            plays = [
                (ana, "insure"),
                (bo, "decline"),
                (ana, "split"),
                (ana, "double"),
                (ana, "stand"),
            ]
            for player, action in [*plays, (bo, "split")]:
                said += [act(table, player, action), *map(table.snapshot, (ana, bo, watcher))]
            # Socket by socket: the players' ids, and so their order, differ between the two runs.
            heard = [
                [each | {"to": None} for each in table.heard if each["to"] in {None, one.player.pk}]
                for one in (ana, bo, watcher)
            ]
            text = json.dumps([said, heard])
            before = len(table.heard)
            act(table, bo, "stand")
            assert f'"{hidden}"' in json.dumps(table.heard[before:])
            transaction.set_rollback(True)
        return re.sub("[0-9a-f]{64}", "commitment", text)

    assert sent_while_hiding("6H") == sent_while_hiding("9S")
