"""Every kind of fault once. `scripts/faults` runs as many as it is asked for."""

from pathlib import Path

import pytest

from tests.faults.faults import FAULTS, Fault, plan
from tests.faults.setups import SETUPS, OnSqlite
from tests.faults.trial import Trial
from tests.games.cards.newcomers import CASINO_WITH_NEWCOMERS, NEWCOMERS, WITH_PLAYS


@pytest.mark.timeout(480)
@pytest.mark.parametrize("name", SETUPS)
def test_no_chip_is_lost_in_any_kind_of_fault(name, tmp_path):
    faults = plan([name], len(FAULTS[name]), seed=1)[name]
    figures = Trial(SETUPS[name](tmp_path), seed=1).run(faults).summary()
    assert figures["failures"] == []
    assert list(figures["faults_by_kind"].values()) == [1] * len(FAULTS[name])
    assert figures["rounds_settled"]
    assert figures["resent_unanswered"]
    assert figures["at_the_night"]["top-up"] > len(faults)
    assert all(figures["standing_stakes"].values()), figures["standing_stakes"]
    hands = figures["hands"]
    assert all(hands[name] for name in ("actions", "showdowns", "killed with cards out")), hands


def test_bots_play_a_new_game_if_it_brings_plays(newcomers, monkeypatch, casino):
    monkeypatch.setattr("tests.support.plays.GAMES", NEWCOMERS)  # without the rest, to save time
    setup = OnSqlite(casino.folder)  # whose database is made already
    setup.casino.command = CASINO_WITH_NEWCOMERS
    setup.casino.env["PYTHONPATH"] = str(Path(__file__).parents[2])

    def play_a_round(trial):
        trial.wait_for("a result", lambda: all(bot.account.results for bot in trial.bots))
        trial.repairing()

    trial = Trial(setup, seed=1)
    figures = trial.run([Fault("none", play_a_round, 1)]).summary()
    assert figures["failures"] == []
    assert figures["rounds_settled"]
    assert {bot.game for bot in trial.bots} == {WITH_PLAYS.name}


def test_the_seed_decides_the_faults():
    drawn = plan(list(SETUPS), 200, seed=7)
    assert drawn == plan(list(SETUPS), 200, seed=7) != plan(list(SETUPS), 200, seed=8)
    assert sum(map(len, drawn.values())) == 200
    assert all(set(drawn[name]) == set(FAULTS[name]) for name in SETUPS)
