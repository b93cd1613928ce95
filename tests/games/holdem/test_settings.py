"""A table's settings, and the limits on what is brought to it."""

import pytest

from core.refusals import Refusal
from games.holdem.schema import HoldemSettings
from tests.games.holdem.hands import HOLDEM


def test_the_defaults():
    assert HoldemSettings().written() == {
        "rules": "no-limit",
        "seats": 6,
        "small_blind": "0.50",
        "big_blind": "1.00",
        "min_buy_in": "20.00",
        "max_buy_in": "200.00",
        "turn_seconds": 25,
        "result_seconds": 6,
    }


@pytest.mark.parametrize("seats", [2, 9])
def test_a_table_has_the_seats_that_it_is_given(seats):
    assert HOLDEM.seats_at(HoldemSettings.read({"seats": seats})) == seats


def test_amounts_are_any_whole_hundredths():
    amounts = {"small_blind": "0.01", "big_blind": "0.03", "min_buy_in": "0.77"}
    assert HoldemSettings.read(amounts).written().items() >= amounts.items()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"seats": 1}, "“seats” must be at least 2"),
        ({"seats": 10}, "“seats” must be at most 9"),
        ({"seats": "6"}, "whole number"),
        ({"small_blind": "1.01"}, "small_blind is more than big_blind"),
        ({"small_blind": "0"}, "more than zero"),
        ({"big_blind": "1.005"}, "more than two decimals"),
        ({"min_buy_in": "200.01"}, "min_buy_in is more than max_buy_in"),
        ({"max_buy_in": "-1"}, "negative"),
        ({"turn_seconds": 0}, "at least 0.1"),
        ({"result_seconds": 3601}, "at most 3600"),
        ({"rules": "pot-limit"}, "no-limit"),
        ({"big_blinds": "2"}, "Did you mean “big_blind”?"),
        ({"max_stake": "2"}, "is not a known setting"),
    ],
)
def test_a_setting_that_cannot_be_is_refused_with_its_cause(settings, cause):
    with pytest.raises(Refusal) as refused:
        HoldemSettings.read(settings)
    assert cause in str(refused.value)


@pytest.mark.parametrize(
    ("stack", "least", "most", "why"),
    [
        (0, 20_00, 200_00, "The buy-in here is from 20.00 to 200.00."),
        (5_00, 1, 195_00, "A stack can be topped up to 200.00, so by 195.00 at most."),
        (199_99, 1, 1, "A stack can be topped up to 200.00, so by 0.01 at most."),
    ],
)
def test_a_buy_in_is_between_the_limits_and_a_top_up_stops_at_the_largest(stack, least, most, why):
    settings = HoldemSettings()
    settings.check_buy_in(least, stack=stack)
    settings.check_buy_in(most, stack=stack)
    for amount in {least - 1, most + 1} - {0}:
        with pytest.raises(Refusal) as refused:
            settings.check_buy_in(amount, stack=stack)
        assert (refused.value.code, str(refused.value)) == ("outside_limits", why)


@pytest.mark.parametrize("stack", [200_00, 350_00])
def test_a_stack_at_the_largest_or_above_it_takes_no_more(stack):
    with pytest.raises(Refusal, match="yours is there"):
        HoldemSettings().check_buy_in(1, stack=stack)
