"""Every kind of fault once. `scripts/faults` runs as many as it is asked for."""

import pytest

from tests.faults.faults import FAULTS, plan
from tests.faults.setups import SETUPS
from tests.faults.trial import Trial


@pytest.mark.timeout(480)
@pytest.mark.parametrize("name", SETUPS)
def test_no_chip_is_lost_in_any_kind_of_fault(name, tmp_path):
    faults = plan([name], len(FAULTS[name]), seed=1)[name]
    figures = Trial(SETUPS[name](tmp_path), seed=1).run(faults).summary()
    assert figures["failures"] == []
    assert list(figures["faults_by_kind"].values()) == [1] * len(FAULTS[name])
    assert figures["rounds_settled"]
    assert figures["resent_unanswered"]


def test_the_seed_decides_the_faults():
    drawn = plan(list(SETUPS), 200, seed=7)
    assert drawn == plan(list(SETUPS), 200, seed=7) != plan(list(SETUPS), 200, seed=8)
    assert sum(map(len, drawn.values())) == 200
    assert all(set(drawn[name]) == set(FAULTS[name]) for name in SETUPS)
