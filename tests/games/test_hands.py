"""The download of a player's own hands, read back by pokerkit."""

import re
import tomllib
from datetime import timedelta
from decimal import Decimal

import pytest
import tomli_w
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pokerkit import HandHistory

from accounts.login import PASSWORD_BACKEND
from games.discretion import ConcealedFault
from games.history import hands
from games.holdem import phh
from games.models import Round, Table
from tests.support.holdem import PokerTable
from tests.support.house import guest
from tests.support.seeded_hands import acting, dealt, random_hand

HANDS = "/history/hands.phhs"
CHECKED_DOWN = ["check"] * 6


def cards_in(actions):
    return {card.upper() for card in re.findall(r"[2-9TJQKA][cdhs]", " ".join(actions))}


def assert_replays(history, odd_hundredths=0):
    *_, end = history
    assert not end.status
    for replayed, real in zip(end.stacks, history.finishing_stacks, strict=True):
        assert abs(replayed - real) <= Decimal(odd_hundredths) / 100


def check_file_of(state, at=0):
    hand = state.state
    text = tomli_w.dumps(phh.fields_of(hand, hand.entrants[at].guest))
    history = HandHistory.loads(text)
    shared = sum(len(event.get("takers", ())) > 1 for event in hand.account)
    assert_replays(history, odd_hundredths=shared)
    stacks = zip(history.starting_stacks, history.finishing_stacks, strict=True)
    assert [str(after - before) for before, after in stacks] == state.record()["net"]
    seen = [*hand.board, *(card for each in (at, *hand.shown) for card in hand.hole(each))]
    assert cards_in(history.actions) == set(map(str, seen))
    return history


@pytest.mark.filterwarnings("error")
def test_pokerkit_arrives_at_the_same_stacks_from_only_the_cards_seen():
    histories = [check_file_of(random_hand(seed), at=seed % 2) for seed in range(150)]
    assert {len(each.players) for each in histories} == set(range(2, 10))
    assert any(min(each.blinds_or_straddles) < 0 for each in histories)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("stacks", "blinds", "actions"),
    [
        ([900, 900], (50, 100), ["fold"]),
        ([900, 900], (100, 100), ["check", "raise 3.00", "fold"]),
        ([70, 900], (50, 100), ["call"]),
        ([900, 30, 900], (50, 100), ["call", "call", *CHECKED_DOWN]),
        ([900, 30, 900], (50, 100), ["raise 2.00", "raise 3.00", "fold"]),
        ([80, 30, 900], (50, 100), ["call", "call"]),
        ([900, 30, 90, 900], (50, 100), ["call", "call", "fold"]),
        ([900, 900, 60], (50, 100), ["call", "fold"]),  # pokerkit gives the big blind a turn
    ],
)
def test_hands_that_pokerkit_would_play_otherwise(stacks, blinds, actions):
    check_file_of(acting(dealt(stacks, blinds), *actions))


@pytest.fixture
def table(house, clock, client):
    table = PokerTable("10", "20", "30", names=["Ana", "Ben", "Cai"])
    client.force_login(table.players[0].player.user, PASSWORD_BACKEND)
    return table


def play(table, clock, *actions):
    table.deal()
    table.act(*actions)
    played = table.round, table.hand
    table.run_out_the_clock(clock)
    return played


def download(client, address=HANDS):
    return list(HandHistory.loads_all(client.get(address).text))


def test_a_player_downloads_their_hands_with_their_folded_cards_and_no_others(table, clock, client):
    first, hand = play(table, clock, "fold", "raise 3.00", "fold")
    play(table, clock, "call", "call", "check", *["check"] * 9)

    response = client.get(HANDS)
    assert response["Content-Disposition"].startswith("attachment")
    assert "no-store" in response["Cache-Control"]
    folded, shown = download(client)
    assert (folded.players, folded.seats) == (["Cai", "Ana", "Ben"], [3, 1, 2])
    assert cards_in(folded.actions) == set(map(str, hand.hole(1)))
    assert len(cards_in(shown.actions)) == 11
    assert_replays(folded)
    assert_replays(shown, odd_hundredths=1)
    assert HandHistory.loads(client.get(f"/rounds/{first}.phh").text) == folded

    client.force_login(guest("Zoe").player.user, PASSWORD_BACKEND)
    assert download(client) == []
    assert client.get(f"/rounds/{first}.phh").status_code == 404


def test_a_hand_is_left_out_until_it_has_been_shown(table, clock, client):
    table.deal()
    assert client.get(f"/rounds/{table.round}.phh").status_code == 404
    table.act("fold", "fold")
    assert download(client) == []
    clock.move_to(Round.objects.get(pk=table.round).reveal_at + timedelta(milliseconds=1))
    assert len(download(client)) == 1
    assert HANDS in client.get("/history/").text


def test_a_full_file_leads_to_the_earlier_hands_in_as_many_queries(
    table, clock, client, monkeypatch
):
    monkeypatch.setattr(hands, "FILE_HANDS", 2)
    for _ in range(3):
        play(table, clock, "fold", "fold")
    assert [each.hand for each in download(client)] == [2, 3]
    with CaptureQueriesContext(connection) as for_two:
        older = client.get(HANDS).text.splitlines()[0].split()[-1]
    count = len(for_two)
    with CaptureQueriesContext(connection) as for_one:
        assert [each.hand for each in download(client, older)] == [1]
    assert len(for_one) == count


def test_a_name_stays_text(table, clock, client):
    name = 'The "room"\n[2] \\ #'
    Table.objects.filter(pk=table.table.pk).update(name=name)
    play(table, clock, "fold", "fold")
    assert [each["table"] for each in tomllib.loads(client.get(HANDS).text).values()] == [name]


def test_a_fault_does_not_quote_a_card(table, clock, client, monkeypatch):
    play(table, clock, "fold", "fold")
    monkeypatch.setattr(phh, "fields_of", lambda hand, viewer: {}[str(hand.hole(0))])
    with pytest.raises(ConcealedFault):
        client.get(HANDS)
