import json

import pytest

from tests.support.commands import run


def test_roulette_is_exact_for_each_kind_of_bet():
    lines = run("odds", "roulette", "american").out.splitlines()
    assert {"Single number: 94.74% (18/19)", "Top line: 92.11% (35/38)"} <= set(lines)
    assert lines[-1] == "Exact: each bet is settled on all 38 pockets."


@pytest.mark.parametrize(
    ("mode", "share"), [("fair", 0.96), ("conservative", 0.48), ("gain", 0.749)]
)
def test_the_example_machine_in_each_mode(mode, share):
    odds = json.loads(run("odds", "slots", mode, "--json").out)
    assert (round(odds["return"], 3), odds["exact"]) == (share, True)


@pytest.mark.parametrize(
    ("game", "rules", "cause"), [("poker", "x", "no game"), ("roulette", "x", "no rules")]
)
def test_an_unknown_name_lists_the_known_ones(game, rules, cause):
    done = run("odds", game, rules)
    assert (done.status, cause in done.err, "roulette" in done.err or "french" in done.err) == (
        1,
        True,
        True,
    )


def test_at_holdem_everything_goes_back_to_the_players():
    odds = json.loads(run("odds", "holdem", "no-limit", "--json").out)
    assert (odds["return"], odds["exact"]) == (1, True)
    assert "the house takes nothing" in run("odds", "holdem", "no-limit").out
    assert "Choose from: no-limit" in run("odds", "holdem", "pot-limit").err
