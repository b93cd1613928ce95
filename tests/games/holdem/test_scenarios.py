"""What `casino replay` makes of a scenario that is wrong."""

import time

import pytest

from core.refusals import Refusal
from games.engine import records
from tests.games.holdem.hands import HOLDEM, nets, scenario

SHOWDOWN = scenario("9 9", "raise 9, call", "AS AH, KS KH", "2C 7D 9H JS 3S")
MANY = 200_000


def refusal_of(hand):
    with pytest.raises(Refusal) as refused:
        records.replay(HOLDEM, hand)
    return refused.value.code, str(refused.value)


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        (["check"], "You cannot check"),
        (["call", "fold"], "Nobody has bet against you"),
        (["raise 1.99"], "too small"),
        (["raise 9.01"], "more than you have"),
        (["raise"], "must name its amount"),
        (["raise 0"], "more than zero"),
        (["raise -3"], "cannot be negative"),
        (["raise 3.001"], "more than two decimals"),
        (["raise all"], "is not a number"),
        (["raise 3 4"], "is not a number"),
        (["raise " + "9" * 40], "too large"),
        (["call 0.50"], "Only a raise names an amount"),
        (["bet 3"], "They are: fold, check, call, raise"),
        (["Fold"], "is no action here"),
        ([""], "is no action here"),
        (["fold", "check"], "after the round has ended"),
        (["raise 9", "call", "check"], "after the round has ended"),
    ],
)
def test_an_action_that_the_rules_forbid_is_illegal(actions, cause):
    code, why = refusal_of(SHOWDOWN | {"actions": actions})
    assert (code, cause in why) == ("illegal_action", True), why


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"actions": []}, "run out before the end"),
        ({"actions": ["call", "check"]}, "run out before the end"),
        ({"actions": "fold"}, "must be a list"),
        ({"actions": [3]}, "must be text"),
        ({"holes": [["AS", "AS"], ["KS", "KH"]]}, "AS comes up more often"),
        ({"holes": [["AS", "AH"], ["KS", "2C"]]}, "2C comes up more often"),
        ({"holes": [["AS", "AH"], ["AS", "KH"]], "actions": ["fold"]}, "AS comes up more often"),
        ({"holes": [["AS", "AH"], ["KS", "JK"]]}, "JK comes up more often"),
        ({"holes": [["AS", "AH"], ["KS", "1X"]]}, "is not a card"),
        ({"holes": [["AS", "AH"], None]}, "each hand that is still in"),
        ({"holes": [["AS", "AH"], ["KS"]]}, "at least 2"),
        ({"holes": [["AS", "AH"], ["KS", "KH", "KD"]]}, "at most 2"),
        ({"holes": [["AS", "AH"], ["KS", "KH"], None]}, "an entry for each"),
        ({"board": ["2C", "7D", "9H", "JS"]}, "the whole board"),
        ({"board": ["2C", "7D", "9H", "JS", "3S", "4S"]}, "at most 5"),
        ({"stacks": ["9"], "holes": [None]}, "at least 2"),
        ({"stacks": ["9"] * 10, "holes": [None] * 10}, "at most 9"),
        ({"blinds": ["1"]}, "at least 2"),
        ({"rules": "pot-limit"}, "no-limit"),
    ],
)
def test_one_that_is_not_whole_or_repeats_a_card_is_invalid(changes, cause):
    code, why = refusal_of(SHOWDOWN | changes)
    assert (code, cause in why) == ("invalid_message", True), why


@pytest.mark.parametrize("field", ["rules", "blinds", "stacks", "holes", "actions"])
def test_a_missing_field_is_named(field):
    without = {name: value for name, value in SHOWDOWN.items() if name != field}
    assert refusal_of(without) == ("invalid_message", f"“{field}” is missing.")


@pytest.mark.parametrize(
    "changes",
    [
        {"stacks": ["9", "0"]},
        {"stacks": ["9", "-9"]},
        {"stacks": ["9", 9]},
        {"stacks": ["9", "9.001"]},
        {"blinds": ["0", "1"]},
        {"blinds": ["1.01", "1"]},
    ],
)
def test_a_stack_or_blind_that_cannot_be_is_an_invalid_stake(changes):
    assert refusal_of(SHOWDOWN | changes)[0] == "invalid_stake"


@pytest.mark.parametrize(
    ("field", "item", "code"),
    [
        ("actions", "call", "illegal_action"),
        ("actions", None, "invalid_message"),
        ("stacks", "9", "invalid_message"),
        ("blinds", "1", "invalid_message"),
        ("holes", 7, "invalid_message"),
        ("board", "AS", "invalid_message"),
    ],
)
def test_a_huge_list_is_refused_quickly(field, item, code):
    huge, began = SHOWDOWN | {field: [item] * MANY}, time.thread_time()
    assert refusal_of(huge)[0] == code
    assert time.thread_time() - began < 0.25


@pytest.mark.parametrize("action", ["x" * MANY, "raise " + "9" * MANY], ids=["word", "amount"])
def test_a_huge_action_gets_a_short_answer(action):
    code, why = refusal_of(SHOWDOWN | {"actions": [action]})
    assert (code, len(why) < 200) == ("illegal_action", True)


def test_amounts_are_any_whole_hundredths_and_the_blinds_may_be_equal():
    assert nets("0.07 0.09", "raise 0.06, fold", blinds=["0.03", "0.03"]) == "-0.03 0.03"


def test_a_void_hand_costs_nobody_anything():
    void = {"rules": "no-limit", "blinds": ["1", "2"], "stacks": ["9", "9", "9"], "void": True}
    assert records.replay(HOLDEM, void) == ["0.00"] * 3
