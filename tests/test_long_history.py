"""What is asked every day costs no more once much has been played.

SQLite may read a whole index where another would find a few rows. So its steps are counted.
"""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client

from accounts.login import PASSWORD_BACKEND
from casino.actions.closing import close_ended_days
from casino.setup.floor import export_floor
from games import log
from games.live.writer.unseatings import last_unseatings
from games.tables import show_out
from tests.support.house import Worker, guest

MANY_ROUNDS, BETS_IN_EACH = 200, 5


def steps_in(action):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        action()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)


def steps_for(client, path):
    def load():
        assert client.get(path).status_code == 200

    load()  # so that what is kept for a moment is in the same state each time
    return steps_in(load)


def steps_after_a_day_of(rounds, player, onlooker, staff, clock):
    table = Worker("wheel")
    for _round in range(rounds):
        orders = [table.order(player, "bet", spot="red", stake="0.10") for _ in range(BETS_IN_EACH)]
        assert {answer["type"] for answer in table.answers(*orders)} == {"ack"}
        table.do(player, "ready")
        clock.move_to(table.row.deadline)
        table.tick()
    hands = log.dealt_into_unshown_hands([table.table.pk], table.row.opened_at)
    as_cash = SimpleNamespace(pk=table.table.pk, is_cash=True)  # moves of any game will do
    steps = {
        "who is in a hand": steps_in(lambda: list(hands)),
        "who was unseated": steps_in(lambda: last_unseatings(as_cash, [player.player.pk])),
        "leaving": steps_in(lambda: show_out([player.player.pk])),
        **{path: steps_for(onlooker, path) for path in ("/", "/tables/wheel/", "/cashier/")},
    }
    clock.shift(timedelta(days=1))
    return steps | {
        "the close": steps_in(lambda: close_ended_days()[0]),
        "the floor's export": steps_in(export_floor),
        **{path: steps_for(staff, path) for path in ("/admin/", "/reports/earnings/")},
    }


@pytest.mark.own_database
def test_nothing_goes_through_the_earlier_rounds_or_transfers(staff, clock):
    player, onlooker = guest("Ana", buys="500"), Client()
    onlooker.force_login(guest("Bruno").player.user, PASSWORD_BACKEND)
    before, _long_day, after = (
        steps_after_a_day_of(rounds, player, onlooker, staff, clock)
        for rounds in (1, MANY_ROUNDS, 1)
    )
    more = {name: after[name] - before[name] for name in after}
    assert {name: steps for name, steps in more.items() if steps >= 3 * MANY_ROUNDS} == {}
