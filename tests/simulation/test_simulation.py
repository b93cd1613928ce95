"""The casino agrees with the model."""

import itertools
from collections import Counter

import pytest

from tests.simulation.machine import Simulation
from tests.simulation.oracles import ORACLES
from tests.simulation.running import play_until_bets_stand, simulate
from tests.support.plays import playable
from tests.support.search import EFFORT, SEED

MUST_REACH = {
    *(f"{game} {outcome}" for game in playable() for outcome in ("paid", "lost")),
    "act", "collect", "not_admitted", "round_closed", "resent",
    "restart in mid-round", "day closed in mid-round", "line at the door", "craps stood",
    "showdown", "side pot", "timeout in a hand", "leaver in mid-hand", "void with blinds in it",
    "restart in mid-hand", "hole cards heard", "a stack went home: left", "a stack went home: idle",
}  # fmt: skip


def test_whatever_happens_the_books_are_the_models(db):
    reached = Counter()
    # What a seed draws changes with the source, so a search that falls short goes on a little.
    for number, runs in enumerate([10 * EFFORT] + [4] * 16, SEED):
        # Shrinking takes minutes, so it is for longer searches. The steps are printed either way.
        simulate(lambda: Simulation(reached), runs, 60, number, shrink=EFFORT > 1)
        if not (missed := MUST_REACH - (+reached).keys()):
            break
    print(dict(sorted(reached.items())))  # noqa: T201
    assert not missed


@pytest.mark.parametrize("has_an_oracle", [True, False])
def test_standing_bets_each_end_once_through_all_that_befalls_a_table(
    db, monkeypatch, has_an_oracle
):
    """What a short search may miss. Without an oracle, it is as a new game that remembers."""
    if not has_an_oracle:
        monkeypatch.delitem(ORACLES, "craps")
    casino, whims = Simulation(reached := Counter()), itertools.count()
    with casino.undo:
        casino.open_the_casino(secrets=1, hour=19)
        for befall in (
            lambda: casino.see_to_a_standing_bet(0, 0, "after a crash", "seed"),
            lambda: [casino.see_to_a_standing_bet(n, 1, "once", "spot") for n in range(2)],
            lambda: casino.restart_a_worker(0),
            lambda: (casino._place_bets("dice", [(0, 1, 2_50)], 0, "once", False), casino.void(0)),
            lambda: casino.see_to_a_standing_bet(0, 1, "to both workers", "leave"),
            lambda: casino.switch_off_for_hours(13),
            lambda: casino.close_or_reopen(len(casino.tables)),
        ):
            play_until_bets_stand(casino, whims)
            befall()
            casino.the_books_are_the_models()
        casino._place_bets("dice", [(0, 1, 2_50)], 1, "once", then_ready=True)
        casino.teardown()
    wanted = {"seed", "withdraw by spot", "restart with bets standing", "craps voided", "released"}
    if has_an_oracle:
        wanted |= {f"a craps bet ended {end}" for end in ("paid", "lost", "returned")}
    assert wanted <= (+reached).keys()
