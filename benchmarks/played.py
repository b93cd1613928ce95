"""Play real rounds of roulette, a command for each bet, in the casino of `CASINO_DATA_DIR`.

    python benchmarks/played.py BETS

It uses only what every release has, so that with `PYTHONPATH` it fills an earlier one's database.
"""

import io
import random
import sys
from datetime import UTC, datetime, timedelta

import django
import time_machine
from django.core.management import call_command

PLAYERS = 30
BETS_EACH = 3  # in a round
SPOTS = ["red", "black", "odd", "dozen-1", "17", "17-20"]


def play(bets: int) -> None:
    from accounts.models import Player
    from tests.support.house import Worker, guest, set_floor

    class Wheel(Worker):
        round = ""  # which it would ask the database for at every bet

    dice = random.Random(1)
    with time_machine.travel(datetime.now(UTC) - timedelta(days=30), tick=False) as clock:
        call_command("audit", stdout=io.StringIO())  # any command opens a new casino
        set_floor(starting_purse="100000")
        players = [guest(f"Guest{number}", "100000") for number in range(PLAYERS)]
        Player.objects.update(remind_at=datetime.max.replace(tzinfo=UTC) - timedelta(days=1))
        wheel = Wheel("european")
        for _round in range(bets // (PLAYERS * BETS_EACH)):
            wheel.table.refresh_from_db(fields=["round"])
            wheel.round, wheel.heard = wheel.table.round_id, []
            each_bet = players * BETS_EACH
            orders = [wheel.order(by, "bet", spot=dice.choice(SPOTS), stake="1") for by in each_bet]
            assert all(answer["type"] == "ack" for answer in wheel.answers(*orders))
            for _deadline in ("betting", "pause"):
                clock.move_to(wheel.row.deadline)
                wheel.tick()


if __name__ == "__main__":
    django.setup()
    play(int(sys.argv[1]))
