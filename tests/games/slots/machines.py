"""Machines and prizes for the slots tests."""

from games.slots.machine import Machine
from games.slots.modes import Fair
from games.slots.prizes import Fruit, Prize

STRAWBERRIES = Prize((Fruit.STRAWBERRY,) * 3, 20_00)
MELONS = Prize((Fruit.WATERMELON, Fruit.STRAWBERRY, Fruit.WATERMELON), 10_00)
NOTHING = (Fruit.PEAR, Fruit.PEACH, Fruit.BANANA)


def orchard(credit=30_00, **changes):
    """The example machine, fair unless told otherwise, with credit in it."""
    fields = {"cells": 3, "price": 25, "takings": 200_00, "prizes": [STRAWBERRIES, MELONS]}
    machine = Machine(**fields | {"mode": Fair()} | changes)
    if credit:
        machine.insert(credit)
    return machine


def prize(fruits, amount):
    """A prize as settings and scenarios write it."""
    return {"combination": fruits.split(), "amount": amount}


def one_cell(*amounts, **changes):
    """Settings for a machine of one cell, whose first fruits pay these amounts."""
    prizes = [prize(fruit, amount) for fruit, amount in zip(Fruit, amounts, strict=False)]
    fields = {"cells": 1, "price": "1.00", "takings": "100.00", "mode": "fair", "prizes": prizes}
    return fields | changes
