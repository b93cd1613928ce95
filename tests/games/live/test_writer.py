import pytest
from django.db import OperationalError

from games.live import store, writer
from games.live.writer import Writer
from games.roulette.game import Roulette
from tests.support.house import Worker, guest


@pytest.fixture
def work(house, monkeypatch):
    """Runs the writer's loop by hand until the orders are answered, and gives their errors."""
    monkeypatch.setattr(writer.connection, "close", lambda: None)  # it is the test's own
    answers = []
    desk = Writer(publish=lambda news: answers.extend(answer for _order, answer in news.answers))

    def run(*orders):
        answers.clear()
        for order in orders:
            desk.submit(order)
        while len(answers) < len(orders):
            desk.work()
        return [getattr(answer, "code", None) for answer in answers]

    return run


def test_one_failing_job_does_not_take_its_neighbours_with_it(work, monkeypatch):
    table, ana, apply = Worker("wheel"), guest("Ana"), Roulette.apply

    def faulty(game, state, attempt, chance):
        assert attempt.play.spot != "13"
        return apply(game, state, attempt, chance)

    monkeypatch.setattr(Roulette, "apply", faulty)
    orders = [table.order(ana, "bet", spot=spot, stake="1") for spot in ("12", "13", "14")]
    assert work(*orders) == [None, "unavailable", None]
    assert [bet["spot"] for bet in table.snapshot(ana)["you"]["bets"]] == ["12", "14"]


def test_a_failed_write_is_not_acknowledged_and_can_be_sent_again(work, monkeypatch):
    table, ana, save = Worker("wheel"), guest("Ana"), store.save

    def full_disk(tables):
        save(tables)
        raise OperationalError("database or disk is full")

    bet = table.order(ana, "bet", spot="red", stake="5")
    with monkeypatch.context() as patch:
        patch.setattr(store, "save", full_disk)
        assert (work(bet), ana.chips) == (["unavailable"], 98_00)
    assert (work(bet, bet), ana.chips) == ([None, None], 93_00)
