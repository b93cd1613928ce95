"""The example machine, which `casino odds` and `casino slots-example` use."""

import hashlib
from collections.abc import Iterator

from games.engine.chance import Chance
from games.slots.machine import Outcome
from games.slots.prizes import draw
from games.slots.schema import SlotsSettings

CREDIT = 30_00


def example_settings(mode: str = "gain") -> SlotsSettings:
    prizes = [
        {"combination": ["strawberry", "strawberry", "strawberry"], "amount": "20.00"},
        {"combination": ["watermelon", "strawberry", "watermelon"], "amount": "10.00"},
    ]
    money = {"price": "0.25", "takings": "200.00", "limit": "150.00"}
    return SlotsSettings.read({"cells": 3, "mode": mode, "prizes": prizes, **money})


def example_run(seed: int) -> Iterator[tuple[Outcome, int]]:
    """Play while the credit lasts, giving each outcome and the credit that it leaves."""
    settings = example_settings()
    machine = settings.build(settings.takings, credit=CREDIT)
    chance = Chance(hashlib.sha256(str(seed).encode()).digest(), "slots-example", [])
    while machine.can_play:
        yield machine.play(draw(machine.cells, chance)), machine.credit
