"""What staff and the clock ask of the ledger costs no more once it is long.

SQLite may read a whole index to save itself a sort. So its steps are counted, and not the queries.
"""

from datetime import timedelta

import pytest
from django.db import connection

from casino.actions.closing import close_ended_days
from casino.setup.floor import export_floor
from tests.support.house import Worker, guest

BETS, MANY_ROUNDS = 100, 20  # each bet is a transfer


def steps_in(action):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        assert action()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)


def steps_after_a_day_of(rounds, nickname, staff, clock):
    table, player = Worker("wheel"), guest(nickname, buys="500")
    for _round in range(rounds):
        orders = [table.order(player, "bet", spot="red", stake="0.10") for _ in range(BETS)]
        assert {answer["type"] for answer in table.answers(*orders)} == {"ack"}
        table.do(player, "ready")
        clock.move_to(table.row.deadline)
        table.tick()
    clock.shift(timedelta(days=1))
    return {
        "the close": steps_in(close_ended_days),
        "the floor's export": steps_in(export_floor),
        "the report": steps_in(lambda: staff.get("/reports/earnings/").status_code == 200),
        "the front page": steps_in(lambda: staff.get("/admin/").status_code == 200),
    }


@pytest.mark.own_database
def test_nothing_takes_a_step_for_each_earlier_transfer(staff, clock):
    short = steps_after_a_day_of(1, "Ana", staff, clock)
    long = steps_after_a_day_of(MANY_ROUNDS, "Bruno", staff, clock)
    more = {name: long[name] - short[name] for name in long}
    assert {name: steps for name, steps in more.items() if steps >= BETS * MANY_ROUNDS} == {}
