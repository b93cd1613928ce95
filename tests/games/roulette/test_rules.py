from collections import Counter
from fractions import Fraction

import pytest

from games.engine.odds import no_progress
from games.roulette.game import Roulette
from games.roulette.layout import CALL_BETS, RED, SINGLE_ZERO_WHEEL
from games.roulette.rules import RULE_SETS

ZEROS = {
    "house": ["0"],
    "european": ["0"],
    "french": ["0"],
    "house-00": ["0", "00"],
    "american": ["0", "00"],
}
ODDS_BY_NUMBERS_COVERED = {1: 35, 2: 17, 3: 11, 4: 8, 5: 6, 6: 5, 12: 2, 18: 1}


def expected_return(rules, covered):
    pockets = 36 + len(ZEROS[rules])
    if covered == 1 and rules.startswith("house"):
        return Fraction(37, pockets)
    if covered == 18 and rules == "french":
        return Fraction(73, 74)
    return Fraction(35 if covered == 5 else 36, pockets)


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_exact_return_of_every_spot_by_enumeration(name):
    rules, spots = RULE_SETS[name], list(RULE_SETS[name].spots)
    bets = [{"spot": spot, "stake": "1.00"} for spot in spots]
    pockets = [*ZEROS[name], *map(str, range(1, 37))]
    spins = [Roulette().replay({"rules": name, "bets": bets, "pocket": each}) for each in pockets]
    for spot, nets in zip(spots, zip(*spins, strict=True), strict=True):
        won_on = [pocket for pocket, net in zip(pockets, nets, strict=True) if net > 0]
        returned = Fraction(sum(100 + net for net in nets), 100 * len(pockets))
        assert returned == expected_return(name, len(won_on)), spot
        assert returned == rules.return_to_player(rules.spots[spot])
        if spot[0].isdigit():
            assert "-".join(won_on) == spot
        if len(won_on) > 1:
            assert max(nets) == 100 * ODDS_BY_NUMBERS_COVERED[len(won_on)]


def test_how_many_spots_each_rule_set_has():
    counts = {name: len(rules.spots) for name, rules in RULE_SETS.items()}
    assert counts == {
        "house": 125,
        "house-00": 125,
        "european": 157,
        "french": 157,
        "american": 161,
    }


@pytest.mark.parametrize(
    ("name", "spots"),
    [
        ("house", ""),
        ("house-00", ""),
        ("european", "0 0-1 0-2 0-3 0-1-2 0-2-3 0-1-2-3"),
        ("french", "0 0-1 0-2 0-3 0-1-2 0-2-3 0-1-2-3"),
        ("american", "0 00 0-00 0-1 0-2 00-2 00-3 0-1-2 0-00-2 00-2-3 0-00-1-2-3"),
    ],
)
def test_the_spots_with_a_zero(name, spots):
    assert {spot for spot in RULE_SETS[name].spots if spot[0] == "0"} == set(spots.split())


def test_the_outside_bets_cover_their_numbers():
    covers = {name: set(spot.pockets) for name, spot in RULE_SETS["european"].spots.items()}
    assert covers["red"] == {1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36}
    assert covers["black"] == set(range(1, 37)) - covers["red"]
    assert (covers["odd"], covers["even"]) == (set(range(1, 37, 2)), set(range(2, 37, 2)))
    assert (covers["low"], covers["high"]) == (set(range(1, 19)), set(range(19, 37)))
    for third in range(3):
        assert covers[f"column-{third + 1}"] == set(range(third + 1, 37, 3))
        assert covers[f"dozen-{third + 1}"] == set(range(12 * third + 1, 12 * third + 13))


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_wheel_has_each_pocket_once_and_alternates_its_colours(rules):
    assert sorted(rules.wheel) == list(range(36 + len(ZEROS[rules.name])))
    for left, right in zip(rules.wheel, rules.wheel[1:], strict=False):
        assert {left, right} & {0, 37} or (left in RED) != (right in RED)


@pytest.mark.parametrize(
    ("call", "first", "last", "chips"),
    [("voisins", 22, 25, 9), ("tiers", 27, 33, 6), ("zero", 12, 15, 4)],
)
def test_a_call_covers_its_arc_of_the_wheel(call, first, last, chips):
    twice_round = SINGLE_ZERO_WHEEL * 2
    start = twice_round.index(first)
    assert covered_by(call) == set(twice_round[start : twice_round.index(last, start) + 1])
    assert Counter(CALL_BETS[call]).total() == chips


def test_the_orphans_are_what_voisins_and_tiers_leave():
    assert covered_by("orphelins") == set(range(37)) - covered_by("voisins") - covered_by("tiers")


def covered_by(call):
    return set().union(*(RULE_SETS["french"].spots[spot].pockets for spot in CALL_BETS[call]))


def test_the_odds_give_each_kind_of_bet():
    figures = {each.key: each.share for each in Roulette().odds("house", no_progress).figures}
    assert (figures["single"], figures["corner"]) == (1, Fraction(36, 37))
