import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from games.craps.dice import Roll
from games.craps.rules import RULE_SETS
from tests.support.commands import run

RULES = RULE_SETS["standard"]
NUMBERS = (4, 5, 6, 8, 9, 10)
ANY_POINT = (None, *NUMBERS)

# Each spot's edge, and the points with which it can be placed.
EDGES = {
    "pass": ("7/495", [None]),
    "dont-pass": ("3/220", [None]),
    "come": ("7/495", NUMBERS),
    "dont-come": ("3/220", NUMBERS),
    "pass-odds": ("0", NUMBERS),
    "dont-pass-odds": ("0", NUMBERS),
    **{f"{side}come-odds-{n}": ("0", ANY_POINT) for side in ("", "dont-") for n in NUMBERS},
    **{
        spot: (edge, ANY_POINT)
        for edge, spots in [
            ("1/15", "place-4 place-10"),
            ("1/25", "place-5 place-9"),
            ("1/66", "place-6 place-8"),
            ("1/9", "hard-4 hard-10 any-craps three eleven"),
            ("1/11", "hard-6 hard-8"),
            ("1/18", "field"),
            ("1/6", "any-seven"),
            ("5/36", "two twelve"),
        ]
        for spot in spots.split()
    },
}


def test_the_edges_in_json():
    odds = json.loads(run("odds", "craps", "standard", "--json").out)
    figures = odds["figures"]
    assert (odds["exact"], len(figures)) == (True, 20)
    assert {spot: each["edge_fraction"] for spot, each in figures.items()} == {
        spot: EDGES[spot][0] for spot in figures
    }


def test_the_edges_in_words():
    *figures, method = run("odds", "craps", "standard").out.splitlines()
    assert figures[0] == "Pass line: 98.59% (488/495); house edge 1.4141% (7/495)"
    in_json = json.loads(run("odds", "craps", "standard", "--json").out)["figures"]
    assert [line.split()[-1] for line in figures] == [f"({EDGES[spot][0]})" for spot in in_json]
    assert method.startswith("Exact")


def equations_from(starts):
    """For each spot and point that a bet can reach: its worth, as a sum over the next roll."""
    equations, unseen = {}, set(starts)
    while unseen:
        spot, point = state = unseen.pop()
        terms = equations[state] = Counter()
        for dice in product(range(1, 7), repeat=2):
            roll = Roll(point, dice)
            fate = RULES.fates(roll)[spot]
            if fate.is_decided:
                terms["gain"] += fate.odds
            else:
                terms[fate.stands_on, roll.next_point] += 1
        equations[state] = {term: Fraction(ways, 36) for term, ways in terms.items()}
        unseen |= terms.keys() - equations.keys() - {"gain"}
    return equations


def solved(equations):
    """By putting each unknown's equation in its place in all the others."""
    for unknown, terms in equations.items():
        leaving = 1 - terms.pop(unknown, 0)
        terms.update({term: share / leaving for term, share in terms.items()})
        for other in equations.values():
            if weight := other.pop(unknown, 0):
                for term, share in terms.items():
                    other[term] = other.get(term, 0) + weight * share
    return {state: terms["gain"] for state, terms in equations.items()}


@pytest.mark.parametrize("spot", EDGES)
def test_an_edge_holds_while_the_tables_point_comes_and_goes(spot):
    edge, points = EDGES[spot]
    worth = solved(equations_from((spot, point) for point in points))
    assert {worth[spot, point] for point in points} == {-Fraction(edge)}
    assert RULES.return_to_player(RULES.spot(spot)) == 1 - Fraction(edge)


def test_the_only_other_spots_are_those_that_a_come_bet_moves_to():
    moved = {f"{side}come-{number}" for side in ("", "dont-") for number in NUMBERS}
    assert RULES.spots.keys() == EDGES.keys() | moved
