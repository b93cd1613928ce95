"""Speed is guarded by counting: ten times the players make no more queries."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client

from accounts.login import PASSWORD_BACKEND
from games.live.sockets import admission
from games.live.writer.jobs import Look
from games.models import Round
from tests.support.house import Worker, guest, set_floor

MOST_FOR_A_BATCH = 18
SPREAD = [{"spot": spot, "stake": "1"} for spot in ("dozen-1", "dozen-2", "dozen-3", "7")]


def queries_in(action):
    made = []

    def count(execute, sql, values, many, context):
        made.append(len(values) if many else 1)  # `executemany` is a statement for each row
        return execute(sql, values, many, context)

    with connection.execute_wrapper(count):
        action()
    return sum(made)


def counts_for(crowd, staff, clock):
    table, counts = Worker("wheel"), {}
    applicants = [admission.Applicant(each.login.session_key, "wheel") for each in crowd]
    counts["admission"] = queries_in(lambda: admission.look_up(applicants))
    table.commit(*(table.order(each, "sit") for each in crowd))
    clock.shift(timedelta(seconds=1))
    looks = [Look(table.table.pk, each) for each in crowd]
    counts["snapshots"] = queries_in(lambda: table.commit(*looks))

    bets = [table.order(each, "bet", bets=SPREAD) for each in crowd]
    counts["bets"] = queries_in(lambda: table.commit(*bets))
    counts["bets sent again"] = queries_in(lambda: table.commit(*bets))
    counts["catching up"] = queries_in(lambda: Worker("wheel"))

    played, readiness = table.row, [table.order(each, "ready") for each in crowd]
    counts["settlement"] = queries_in(lambda: table.commit(*readiness))
    assert played.shares.count() == len(crowd)
    clock.shift(timedelta(seconds=10))
    table.tick()

    player = Client()
    player.force_login(crowd[0].player.user, PASSWORD_BACKEND)
    pages = {
        player: ["/", "/tables/wheel/", "/cashier/", "/cashier/statement/", "/history/"],
        staff: ["/admin/", "/admin/accounts/player/", "/admin/games/round/", "/reports/earnings/"],
    }
    for client, paths in pages.items():
        for path in paths:
            assert client.get(path).status_code == 200
            counts[path] = queries_in(lambda: client.get(path))  # noqa: B023
    counts["round"] = queries_in(lambda: player.get(played.get_absolute_url()))
    return counts


@pytest.mark.usefixtures("house")
def test_queries_do_not_grow_with_the_number_of_players(staff, clock):
    few = [guest(f"Guest{number}") for number in range(3)]
    counts_for(few, staff, clock)  # so that they too come with a last round
    for_few = counts_for(few, staff, clock)
    for_many = counts_for(few + [guest(f"More{number}") for number in range(27)], staff, clock)
    assert {name: count for name, count in for_many.items() if count > for_few[name]} == {}
    assert 0 < for_many["bets"] <= MOST_FOR_A_BATCH


@pytest.mark.usefixtures("house", "clock")
def test_nor_at_a_machine_where_each_has_a_round_of_their_own():
    fruits = ("strawberry", "watermelon", "banana", "peach", "pear")
    prizes = [{"combination": [fruit], "amount": "0.50"} for fruit in fruits]  # every play alike
    design = {"cells": 1, "price": "1.00", "takings": "100.00", "mode": "fair", "prizes": prizes}
    set_floor({"slug": "fruit", "name": "Fruit", "game": "slots", **design})
    machine = Worker("fruit")

    def queries_to_play(names):
        plays = []
        for each in map(guest, names):
            machine.do(each, "insert", amount="5")
            plays.append(machine.order(each, "play", round=machine.snapshot(each)["round"]))
        made = queries_in(lambda: machine.commit(*plays))
        assert all(Round.objects.get(pk=play.command.round).finished_at for play in plays)
        return made

    for_few = queries_to_play(f"Guest{number}" for number in range(3))
    assert queries_to_play(f"More{number}" for number in range(30)) <= for_few
