import itertools

import pytest

from core.refusals import Refusal
from games.slots.modes import Fair
from games.slots.prizes import FRUITS
from games.slots.schema import SlotsSettings
from tests.games.slots.machines import one_cell, prize

TOO_MANY = [prize(" ".join(fruits), "1") for fruits in itertools.product(FRUITS, repeat=4)][:126]


@pytest.mark.parametrize(
    ("settings", "code", "cause"),
    [
        (one_cell(), "invalid_prize", "could never pay: it has no prizes"),
        (one_cell("5", "9", mode="gain", limit="4.99"), "invalid_prize", "smallest prize, 5.00"),
        (one_cell("5", mode="gain"), "invalid_message", "needs a “limit”"),
        (one_cell("5", mode="generous"), "invalid_message", "'fair', 'conservative' or 'gain'"),
        (one_cell("5", cells=0), "invalid_message", "at least 1"),
        (one_cell("5", cells=10), "invalid_message", "at most 9"),
        (one_cell("5", cells=2), "invalid_prize", "“strawberry” needs one fruit a cell: 2"),
        (one_cell("5", price="0"), "invalid_message", "“price”"),
        (one_cell("5", "0"), "invalid_prize", "“prizes.2.amount”"),
        (one_cell(prizes=[prize("lemon", "5")]), "invalid_prize", "“prizes.1.combination.1”"),
        (one_cell(prizes=[prize("pear", "5")] * 2), "invalid_prize", "more than one prize"),
        (one_cell(cells=4, prizes=TOO_MANY), "invalid_message", "at most 125"),
        (one_cell("5", limt="9"), "invalid_message", "Did you mean “limit”?"),
    ],
)
def test_bad_settings_are_refused_with_the_cause(settings, code, cause):
    with pytest.raises(Refusal) as refused:
        SlotsSettings.read(settings)
    assert refused.value.code == code
    assert cause in str(refused.value)


def test_a_limit_equal_to_the_smallest_prize_can_pay():
    assert SlotsSettings.read(one_cell("5", "9", mode="gain", limit="5")).limit == 5_00


def test_a_limit_left_over_from_the_gain_mode_does_nothing():
    assert SlotsSettings.read(one_cell("5", limit="0.01")).acceptance == Fair()


def test_settings_read_back_as_they_are_written():
    written = one_cell("5.00", mode="gain", limit="50.00")
    assert SlotsSettings.read(written).written() == written | {"play_seconds": 2.5}
