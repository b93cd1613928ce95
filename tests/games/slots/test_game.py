import copy
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.money import LARGEST_AMOUNT
from core.refusals import Refusal
from games.engine import records
from games.engine.commands import Wager
from games.engine.game import Attempt, Cabinet, Funds, Guest
from games.engine.rounds import RoundState
from games.slots.game import Slots
from games.slots.schema import SlotsSettings
from tests.games.slots.machines import one_cell, prize

SLOTS = Slots()
ANA = Guest(1, "Ana")
ALWAYS_THREE = ("3.00",) * 5


def cases(name):
    lines = (Path(__file__).parents[2] / "cases" / name).read_text().splitlines()
    return [case for case in map(json.loads, lines) if case["game"] == "slots"]


def opened(settings, secret=bytes(32)):
    return RoundState.open(SLOTS, SlotsSettings.read(settings), "orchard-1", secret)


def pull(state, credit=10_00, takings=100_00, memory=None):
    play = Wager(type="play", id="p1", round=state.id, seed="x9")
    attempt = Attempt(ANA, play, cabinet=Cabinet(credit, takings, memory or {}))
    SLOTS.check(state.state, attempt, Funds(chips=0, capital=0, bank_room=0))
    return state.after(attempt)[0]


def answer(scenario):
    try:
        return {"net": records.replay(SLOTS, scenario)}
    except Refusal as refusal:
        return {"error": refusal.code}


@pytest.mark.parametrize("case", cases("slots.jsonl"), ids=lambda case: case["name"])
def test_the_cases_settle_as_expected(case):
    assert answer(case) == case["expect"]


@pytest.mark.parametrize("record", cases("records.jsonl"), ids=lambda record: record["round"])
def test_a_record_verifies_until_it_is_altered(record):
    records.verify(SLOTS, record)
    pears = [["pear"] * record["machine"]["cells"]]
    for altered in ({"plays": pears}, {"plays": record["plays"] * 2}, {"net": ["99.00"]}):
        with pytest.raises(Refusal, match="works out as"):
            records.verify(SLOTS, record | altered)


def test_a_play_stakes_the_price_and_settles_at_once():
    played = pull(opened(one_cell(*ALWAYS_THREE)))
    assert (played.phase, played.staked, played.nets()) == ("settled", 1_00, {ANA: 2_00})
    assert played.result.memory == {"history": [prize(played.result.headline["fruits"][0], "3.00")]}
    assert 0 < played.result.reveal_seconds <= played.result.pause_seconds == 2.5


def test_only_the_player_sees_their_round():
    played = pull(opened(one_cell(*ALWAYS_THREE)))
    assert SLOTS.view(played.state, None) == {}
    assert SLOTS.view(played.state, ANA)["prize"] == "3.00"


def test_a_withheld_prize_is_named_with_its_reason():
    headline = pull(opened(one_cell(*ALWAYS_THREE)), takings=0).result.headline
    assert headline["prize"] == "0.00"
    assert headline["withheld"] == {"prize": "3.00", "reason": "takings"}


def test_a_play_needs_credit_for_the_price():
    with pytest.raises(Refusal, match=r"costs 1\.00, and your credit is 0\.99"):
        pull(opened(one_cell("3")), credit=99)


def test_a_round_is_played_once():
    with pytest.raises(Refusal, match="has been played"):
        pull(pull(opened(one_cell("3"))))


@pytest.mark.parametrize("mode", [{"mode": "conservative"}, {"mode": "gain", "limit": "5.99"}])
def test_a_machine_that_can_never_pay_again_stops_until_its_memory_is_emptied(mode):
    state, memory = opened(one_cell("3", **mode)), {"history": [prize("strawberry", "3.00")]}
    with pytest.raises(Refusal, match="takes no more plays") as refused:
        pull(state, memory=memory)
    assert refused.value.code == "round_closed"
    assert SLOTS.stoppage(state.state.settings, {}) is None


def test_a_machine_remembers_nine_prizes_even_of_other_cells():
    old = [prize("pear pear", f"{amount}.00") for amount in range(1, 10)]
    played = pull(opened(one_cell(*ALWAYS_THREE)), memory={"history": old})
    assert played.result.memory["history"][:-1] == old[1:]
    records.verify(SLOTS, played.record())


def test_everyone_sees_which_prizes_the_next_play_would_withhold():
    settings = SlotsSettings.read(one_cell("3", "4", "9", mode="conservative"))
    history = [prize("strawberry", "3.00")]
    assert SLOTS.machine_view(settings, 3_00, {"history": history}) == {
        "takings": "3.00",
        "history": history,
        "withholding": {"strawberry": "conservative", "banana": "takings"},
    }


def test_a_round_never_played_has_a_void_record_that_verifies():
    record = opened(one_cell("3")).record()
    assert (record["void"], record.get("plays"), record["net"]) == (True, None, [])
    records.verify(SLOTS, record)
    with pytest.raises(Refusal, match="void, yet it has a result"):
        records.verify(SLOTS, record | {"plays": [["pear"]]})


@given(
    st.binary(min_size=32, max_size=32),
    st.sampled_from(["fair", "conservative", "gain"]),
    st.integers(0, 9_00) | st.just(LARGEST_AMOUNT + 1),
    st.lists(st.sampled_from([prize("strawberry", "3.00"), prize("banana", "5.00")]), max_size=2),
)
def test_any_play_leaves_a_record_that_verifies_to_the_same_net(secret, mode, takings, history):
    state = opened(one_cell("3", "4", "5", mode=mode, limit="13"), secret)
    played = pull(state, takings=takings, memory={"history": history})
    record = json.loads(json.dumps(played.record()))
    records.verify(SLOTS, record)
    assert SLOTS.replay(record) == [played.nets()[ANA]]


SCENARIO = {
    "machine": one_cell("3", mode="gain", limit="9", history=[prize("pear", "1")]),
    "credit": "2.00",
    "plays": [["strawberry"], ["pear"]],
}


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"plays": [["lemon"]]}, "invalid_message"),
        ({"plays": [["pear", "pear"]]}, "invalid_message"),
        ({"plays": None}, "invalid_message"),
        ({"credit": "-1.00"}, "invalid_message"),
        ({"credit": "0.00"}, "insufficient_credit"),
        ({"machine": one_cell("3", mode="gain")}, "invalid_message"),
        ({"machine": one_cell("-3")}, "invalid_prize"),
        ({"machine": one_cell(prizes=[prize("lemon", "3")])}, "invalid_prize"),
        ({"machine": one_cell(prizes=[prize("pear", "3"), prize("pear", "4")])}, "invalid_prize"),
    ],
)
def test_a_bad_scenario_is_refused(changes, error):
    assert answer(SCENARIO | changes) == {"error": error}


@pytest.mark.parametrize("machine", [one_cell(), one_cell("3", mode="gain", limit="1")])
def test_in_a_scenario_a_machine_that_can_never_pay_plays_on(machine):
    assert answer(SCENARIO | {"machine": machine}) == {"net": ["-1.00", "-1.00"]}


def places_in(value):
    """Every container in a scenario, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


@pytest.mark.parametrize("junk", [None, True, 0, -1, 1.5, 10**30, "", "0", "x", [], [[]], {}])
def test_junk_anywhere_in_a_scenario_gets_an_answer_and_breaks_no_contract(junk):
    scenario = copy.deepcopy(SCENARIO)
    for container, key in places_in(scenario):
        sound, container[key] = container[key], junk
        assert answer(scenario).get("error", "invalid_prize").startswith(("invalid", "insuff"))
        container[key] = sound
