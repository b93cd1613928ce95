"""Nights as the house's own back office, report and erasing meet them."""

import json
from datetime import timedelta

import pytest
from django.apps import apps

from accounts.models import Exclusion, Player
from accounts.protection import exclude_oneself, take_a_break
from cashier.days import open_day
from casino.actions.audit import audit
from casino.actions.erasing import erase
from casino.report.downloads import as_csv
from casino.report.figures import report_on
from casino.report.period import Period
from casino.report.terminal import as_json
from core.refusals import Refusal
from games.models import Table
from nights import course
from nights.desk.volunteers import invite, take_up
from nights.planning.copying import run_again
from nights.scoring import raffle, raffle_draw
from nights.scoring.standings import standings_of
from tests.support.house import Worker, joined
from tests.support.nights import ADULT, HOST, arrived, ended, opened, spin
from tests.support.people import new_dni


def everything_stored():
    return str([list(model._base_manager.values()) for model in apps.get_models()]).lower()


def test_the_report_lists_the_days_nights_with_a_link(staff):
    today = Period(open_day(), open_day())
    assert "nights" not in json.loads(as_json(report_on(today)))
    arrived(opened(name="=Spring <b>"), "Marta")
    page = staff.get("/reports/earnings/").text
    assert '<a href="/nights/spring/">=Spring &lt;b&gt;</a>' in page
    assert json.loads(as_json(report := report_on(today)))["nights"][0]["guests"] == 1
    assert "'=Spring <b>" in as_csv(report).decode()
    assert report.books.reconcile


def test_the_cashier_cannot_reach_a_guest_or_a_nights_machine(staff):
    marta = arrived(opened(), "Marta").player
    assert "Marta" not in staff.get("/admin/cashier/purse/").text
    assert "spring-fruit" not in staff.get("/admin/cashier/transfer/do/takings/").text
    assert f"chips:{marta.pk}" in staff.get("/admin/cashier/transfer/?q=Marta").text


def test_the_floor_tells_a_nights_tables_apart_until_it_is_over(staff):
    night = opened()
    form = f"/admin/games/table/{Table.objects.get(slug='spring-fruit').pk}/change/"
    assert "The Harvest (spring-fruit)" in staff.get("/admin/games/table/").text
    assert staff.get(form).status_code == 200
    ended(night)
    assert "spring-fruit" not in staff.get("/admin/games/table/").text
    assert staff.get(form).status_code == 404


def test_erasing_a_guest_leaves_their_results_on_every_night_under_a_number(house, clock):
    night, document = opened(raffle_prizes=["Hamper"]), new_dni()
    marta = arrived(night, "Zuzanna", name="Xenia Quiroga", document=document)
    spin(Worker("spring-roulette"), clock, 1, (marta, "red", "5"))
    raffle.draw(ended(night), "", HOST)
    raffle.reveal(night, 1)
    again = run_again(night, "Summer", HOST, same_guests=True)
    course.open_night(again, HOST)
    later = arrived(again, "Zuzanna", ticket=again.tickets.get())
    third, code = run_again(ended(again), "Autumn", HOST, same_guests=True), marta.ticket.code

    erase(Player.objects.get(pk=later.player.pk), HOST)
    for secret in ("zuzanna", "xenia", "quiroga", document[:-1], code, repr(ADULT)):
        assert secret.lower() not in everything_stored()
    assert not third.tickets.exists()
    (line,) = standings_of(night).everyone
    assert (line.place, line.nickname, line.net) == (1, f"#{marta.player.pk}", 5_00)
    raffle_draw.verify(record := raffle.record_of(raffle.raffle_of(night)))
    assert record["winners"] == [line.nickname]
    assert audit().first_difference is None


@pytest.mark.parametrize(
    "stop", [lambda p: exclude_oneself(p, None), lambda p: take_a_break(p, timedelta(7))]
)
def test_an_erased_guests_exclusion_or_break_still_keeps_them_out(house, stop):
    night, document = opened(), new_dni()
    marta = arrived(night, "Marta", name="Xenia Quiroga", document=document).player
    stop(marta)
    erase(Player.objects.get(pk=marta.pk), HOST)
    assert Exclusion.objects.get().name == ""
    with pytest.raises(Refusal, match="waits for the staff"):
        arrived(night, "Eva", name="Xenia Quiroga")
    with pytest.raises(Refusal, match="cannot admit"):
        joined("Xenia", document=document)


def test_erasing_follows_a_listed_document_and_reaches_a_volunteers_login(house):
    listed = {"name": "Xenia Quiroga", "document": new_dni()}
    first = arrived(night := opened(), "Zuzanna", **listed)
    take_up(invite(night, "Xenia", HOST, ticket=first.ticket), "browser")
    ended(night)
    erase(arrived(opened("summer"), "Zuzanna", **listed).player, HOST)
    for secret in ("zuzanna", "xenia", listed["document"][:-1]):
        assert secret.lower() not in everything_stored()


@pytest.mark.parametrize(
    "address",
    ["ticket/?night=", "ticket/do/make/?night=", "night/do/rehearse/?ids=", "night/{}/change/"],
)
def test_a_number_too_long_for_a_night_is_no_fault(staff, address):
    opened()
    huge = "9" * 30
    address = address.format(huge) if "{" in address else address + huge
    assert staff.get(f"/admin/nights/{address}").status_code in {200, 302, 404}
