import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.refusals import Refusal
from games.blackjack.croupier import BlackjackCroupier
from games.blackjack.rules import CLASSIC, Action
from games.cards.card import DECK
from games.engine import records
from games.engine.chance import Chance
from tests.games.blackjack.table import GAME


def lines_of(name):
    lines = (Path(__file__).parents[2] / "cases" / name).read_text().splitlines()
    return [line for line in map(json.loads, lines) if line["game"] == "blackjack"]


CASES, RECORDS = lines_of("blackjack.jsonl"), lines_of("records.jsonl")


def replayed(scenario):
    try:
        return {"net": records.replay(GAME, scenario)}
    except Refusal as refusal:
        str(refusal)  # its details must fill its message
        return {"error": refusal.code}


def scenario(cards, actions="", rules="classic", stakes=("10.00",)):
    return {"rules": rules, "stakes": [*stakes], "cards": cards.split(), "actions": actions.split()}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_cases(case):
    assert replayed(case) == case["expect"]


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "net"),
    [
        pytest.param("house", "TS AS KS KH", "stand", "-10.00", id="20 loses to a late natural"),
        pytest.param("house", "2S TS 3S KS 4S 5S 7S", "hit hit hit", "10.00", id="five-card 21"),
        pytest.param("classic", "AS KS KH AH", "", "0.00", id="naturals tie under a ten"),
        pytest.param("classic", "TS AS 9S KS", "decline", "-10.00", id="uninsured"),
        pytest.param("classic", "AS AH KS KH", "insure", "10.00", id="even money, natural"),
        pytest.param("classic", "TS AS 6S 9S", "insure surrender", "-10.00", id="both halves"),
        pytest.param("classic", "KS 7S TS TH AS 9S", "split stand", "20.00", id="K and 10 split"),
        pytest.param("classic", "AS 7S AH TH AD 2S", "split", "-20.00", id="aces get one card"),
        pytest.param("classic", "TS 6S 2S TH KS", "double", "-20.00", id="a double can bust"),
        pytest.param("classic", "TS 6S 7S TH AS", "stand", "0.00", id="the croupier draws to 16"),
    ],
)
def test_how_a_hand_settles(rules, cards, actions, net):
    assert replayed(scenario(cards, actions, rules)) == {"net": [net]}


def test_a_natural_is_not_compared_with_what_the_croupier_draws_for_another_seat():
    played = scenario("AS TS 6S KS 9S 5S TH", "stand", "house", stakes=["10.00", "10.00"])
    assert replayed(played) == {"net": ["15.00", "-10.00"]}


def test_the_smallest_stake_needs_no_rounding():
    assert replayed(scenario("AS AH KS 5S", "insure", stakes=["0.10"])) == {"net": ["0.10"]}


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"rules": "vegas"}, "invalid_message"),
        ({"stakes": []}, "invalid_message"),
        ({"stakes": ["1.00"] * 8}, "invalid_message"),
        ({"stakes": ["0.05"]}, "invalid_stake"),
        ({"stakes": [10]}, "invalid_stake"),
        ({"cards": ["TS", "6S", "8S"]}, "invalid_message"),
        ({"cards": ["TS", "6S", "8S", "1S"]}, "invalid_message"),
        ({"cards": ["TS", "6S", "8S", "JK"]}, "invalid_message"),
        ({"cards": ["TS", "7S", "8S", "TS"]}, "invalid_message"),
        ({"cards": "TS 6S 8S AS"}, "invalid_message"),
        ({"actions": []}, "invalid_message"),
        ({"actions": [None]}, "invalid_message"),
        ({"actions": ["stay"]}, "illegal_action"),
        ({"actions": ["decline"]}, "illegal_action"),
        ({"actions": ["stand", "stand"]}, "illegal_action"),
    ],
    ids=str,
)
def test_a_faulty_scenario_is_refused(change, error):
    sound = scenario("TS 6S 8S AS", "stand", "house")
    assert replayed(sound) == {"net": ["10.00"]}
    assert replayed(sound | change) == {"error": error}


@given(
    st.sampled_from(["house", "classic"]),
    st.integers(0, 3),
    st.lists(st.sampled_from([*map(str, DECK)]), max_size=25),
    st.lists(st.sampled_from([*map(str, Action)]), max_size=6),
)
def test_any_scenario_gets_an_answer(rules, seats, cards, actions):
    answer = replayed(scenario(" ".join(cards), " ".join(actions), rules, ["1.00"] * seats))
    assert "error" in answer or len(answer["net"]) == seats


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["round"])
def test_the_records_hold(record):
    records.verify(GAME, record)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seeds": ["other"]}, "cards 1"),
        ({"cards": []}, "cards"),
        ({"cards": RECORDS[0]["cards"][:-1]}, "cards run out"),
        ({"actions": ["double", "hit", "stand", "hit", "hit", "stand"]}, "net 4"),
        ({"timeouts": [0]}, "timeouts has 0"),
        ({"timeouts": [-4]}, "timeouts has -4"),
        ({"void": True}, "void"),
    ],
    ids=str,
)
def test_a_changed_record_fails(change, named):
    with pytest.raises(Refusal, match=named):
        records.verify(GAME, RECORDS[0] | change)


def test_a_record_may_not_list_a_card_that_was_never_dealt():
    record = RECORDS[0]
    chance = Chance(bytes.fromhex(record["secret"]), record["round"], record["seeds"])
    pack = BlackjackCroupier.with_fresh_pack(CLASSIC, chance).pack
    one_more = [str(card) for card in pack.cards[: len(record["cards"]) + 1]]
    with pytest.raises(Refusal, match="cards is"):
        records.verify(GAME, record | {"cards": one_more})
