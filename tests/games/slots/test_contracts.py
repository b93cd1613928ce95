"""Each contract is broken once: a precondition by a bad call, the others by a faulty machine."""

import subprocess
import sys

import pytest
from icontract import ViolationError

from games.slots.machine import Machine
from games.slots.modes import Conservative
from games.slots.prizes import Fruit, Prize
from tests.games.slots.machines import MELONS, NOTHING, orchard

TWO_PEARS = (Fruit.PEAR, Fruit.PEAR)

BAD_CALLS = [
    ("1 to 9 cells", lambda: orchard(cells=0, prizes=[])),
    ("1 to 9 cells", lambda: orchard(cells=10, prizes=[])),
    ("a play has a price", lambda: orchard(price=0)),
    ("the takings start at zero or more", lambda: orchard(takings=-1)),
    ("the prizes fit the cells", lambda: orchard(cells=2)),
    ("no combination is there twice", lambda: orchard(prizes=[MELONS, MELONS])),
    ("there is always exactly one mode", lambda: orchard(mode=None)),
    ("a mode gives way only to another", lambda: orchard().change_mode(None)),
    ("the prize fits the cells and pays", lambda: orchard().add_prize(Prize(TWO_PEARS, 1))),
    ("the prize fits the cells and pays", lambda: orchard().add_prize(Prize(NOTHING, 0))),
    ("the combination is new", lambda: orchard().add_prize(Prize(MELONS.combination, 1))),
    ("the combination has a prize", lambda: orchard().remove_prize(NOTHING)),
    ("something is inserted", lambda: orchard().insert(0)),
    ("the credit covers the price", lambda: orchard(credit=24).play(NOTHING)),
    ("each cell shows one fruit", lambda: orchard().play(TWO_PEARS)),
    ("each cell shows one fruit", lambda: orchard().play((*TWO_PEARS, "lemon"))),
]


@pytest.mark.parametrize(("contract", "call"), BAD_CALLS, ids=[name for name, _ in BAD_CALLS])
def test_a_bad_call_breaks_a_contract(contract, call):
    with pytest.raises(ViolationError, match=contract):
        call()


@pytest.mark.parametrize(
    ("contract", "field", "value"),
    [
        ("the credit is never negative", "_credit", -1),
        ("the takings are never negative", "_takings", -1),
        ("there is always exactly one mode", "_mode", None),
        ("every prize has a fruit for each cell", "_cells", 4),
    ],
)
def test_a_corrupt_machine_breaks_an_invariant(contract, field, value):
    machine = orchard()
    setattr(machine, field, value)
    with pytest.raises(ViolationError, match=contract):
        machine.collect()


def jam(machine, field):
    """From now on, whatever is written to this field is lost."""

    class Jammed(Machine):
        def __setattr__(self, name, value):
            if name != field:
                super().__setattr__(name, value)

    machine.__class__ = Jammed
    return machine


@pytest.mark.parametrize(
    ("contract", "field", "call"),
    [
        ("all of it is credited", "_credit", lambda machine: machine.insert(1)),
        ("no credit is left", "_credit", lambda machine: machine.collect()),
        ("the credit loses the price", "_credit", lambda machine: machine.play(NOTHING)),
        ("the takings gain the price", "_takings", lambda machine: machine.play(NOTHING)),
        ("the history gains", "_history", lambda machine: machine.play(MELONS.combination)),
    ],
)
def test_a_jammed_machine_breaks_a_postcondition(contract, field, call):
    machine = jam(orchard(), field)
    with pytest.raises(ViolationError, match=contract):
        call(machine)


def test_a_prize_table_that_does_not_change_breaks_a_postcondition():
    class Engraved(dict):
        __setitem__ = __delitem__ = lambda *arguments: None

    machine = orchard()
    machine._prizes = Engraved(machine._prizes)
    with pytest.raises(ViolationError, match="the prize is there"):
        machine.add_prize(Prize(NOTHING, 1))
    with pytest.raises(ViolationError, match="the prize is gone"):
        machine.remove_prize(MELONS.combination)


def test_a_machine_that_hands_over_less_than_it_shows_breaks_a_postcondition():
    class Boastful(Machine):
        credit = property(lambda self: self._credit * 2)

    machine = orchard()
    machine.__class__ = Boastful
    with pytest.raises(ViolationError, match="all the credit is handed over"):
        machine.collect()


def test_a_machine_that_ignores_its_mode_breaks_a_postcondition():
    class Generous(Machine):
        def objection_to(self, prize):
            return None

    machine = orchard(mode=Conservative(), history=[MELONS])
    machine.__class__ = Generous
    with pytest.raises(ViolationError, match="only if the mode accepts it"):
        machine.play(MELONS.combination)


def test_the_contracts_hold_when_python_drops_its_assertions(pytestconfig):
    program = "from tests.games.slots.machines import orchard; orchard().insert(-1)"
    command, root = [sys.executable, "-O", "-c", program], pytestconfig.rootpath
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert "ViolationError" in done.stderr
