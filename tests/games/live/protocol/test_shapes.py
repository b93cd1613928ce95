"""The check that the tests' clients make of all that they hear lets nothing undeclared pass."""

import json

import pytest
from typing_extensions import is_typeddict

from games.catalog import GAMES
from games.live.protocol import events, messages
from tests.games.cards.high_card import HighCard
from tests.support import shapes
from tests.support.house import Worker, guest

ROULETTE, BLACKJACK = GAMES["roulette"], GAMES["blackjack"]


@pytest.fixture
def snapshot(house, clock):
    """With a bet down, and a round played before it."""
    ana, table = guest("Ana"), Worker("wheel")
    table.do(ana, "bet", spot="red", stake="1"), table.do(ana, "ready")
    clock.shift(10)
    table.tick()
    table.do(ana, "bet", spot="odd", stake="1")
    return table.snapshot(ana)


def passes(message, *games):
    try:
        shapes.check(json.dumps(message), games)
    except AssertionError:
        return False
    return True


def objects_in(value):
    if isinstance(value, dict):
        yield value
        value = [inner for name, inner in value.items() if name not in {"settings", "spots"}]
    for inner in value if isinstance(value, list) else ():
        yield from objects_in(inner)


def test_a_stray_field_is_found_at_any_depth(snapshot):
    assert snapshot["you"]["last"]["bets"]
    for part in list(objects_in(snapshot)):
        part["stray"] = 1
        assert not passes(snapshot, ROULETTE), part
        del part["stray"]
    assert passes(snapshot, ROULETTE)


@pytest.mark.parametrize(
    "message",
    [
        {"type": "pang", "now": 1},
        {"type": "pong"},
        {"type": "pong", "now": "1"},
        {"type": "service", "available": 1},
        {"type": "balance", "chips": "1.5", "version": 1},
        {"type": "resumed"},
    ],
)
def test_what_is_unknown_missing_or_mistyped_is_found(message):
    assert not passes(message, ROULETTE)
    assert not passes(message)


def test_a_games_fields_pass_only_at_its_own_tables(snapshot):
    assert not passes(snapshot, BLACKJACK)
    assert ROULETTE in shapes.games_with(snapshot["settings"])
    assert ROULETTE not in shapes.games_with(Worker("classic").table.settings)


def test_a_game_that_declares_no_shapes_may_add_anything_but_only_in_its_own_places(snapshot):
    assert passes(snapshot, HighCard())
    assert passes({"type": "cut", "depth": 3, "round": "high-1", "now": 1, "seq": 1}, HighCard())
    assert not passes(snapshot | {"stray": 1}, HighCard())


@pytest.mark.parametrize(
    ("module", "listed"), [(messages, shapes.MESSAGES), (events, shapes.EVENTS)]
)
def test_every_shape_with_a_type_is_in_its_modules_union(module, listed):
    declared = filter(is_typeddict, vars(module).values())
    assert {shape for shape in declared if "type" in shape.__annotations__} == {*listed}
