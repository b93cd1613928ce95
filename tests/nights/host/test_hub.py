"""What the host's page says at each stage."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import DoorPolicy
from games.models import Table
from nights import course
from nights.desk.top_ups import give_top_up
from nights.models import Night, Ticket
from nights.planning.copying import rehearse
from nights.printing.addresses import note_printed
from tests.support.back_office import member_of
from tests.support.host_page import HostPage
from tests.support.house import Worker
from tests.support.nights import HOST, arrived, ended, opened, planned, spin, ticket_for

SMALL = {"label": "Small", "chips": 250_00, "donation": 5_00}


@pytest.fixture
def host(house, settings):
    settings.PUBLIC_URL = "https://casino.test"
    return member_of("manager")


def test_a_planned_night_leads_from_its_list_to_its_opening(host):
    night = planned()
    assert HostPage(host, night).next == "Upload the guest list"
    ticket_for(night)
    assert HostPage(host, night).next == "Print the tickets"
    note_printed(night, "https://casino.test", HOST)
    page = HostPage(host, night)
    assert page.next == "Open the night"
    assert "Printed for" in page.text
    assert 'class="notice matter"' not in page.html


def test_an_open_door_needs_only_its_poster_and_says_what_it_cannot_stop(host):
    page = HostPage(host, planned(door="open"))
    assert page.next == "Print the poster"
    assert "cannot stop someone from taking a second stack" in page.text


def test_a_changed_address_sends_the_host_back_to_the_printer(host, settings):
    night = planned()
    ticket_for(night)
    note_printed(night, "https://casino.test", HOST)
    settings.PUBLIC_URL = "https://moved.test"
    page = HostPage(host, night)
    assert page.next == "Print the tickets"
    assert 'id="outdated"' in page.html
    assert "Spring night was printed for an address" in host.get("/admin/").text
    note_printed(night, "https://moved.test", HOST)
    assert HostPage(host, night).next == "Open the night"


def test_a_plan_that_cannot_open_is_to_be_changed_first(host):
    late = planned(ends_at=timezone.now() - timedelta(minutes=1))
    bare = planned("bare")
    bare.tables.update(is_open=False)
    for night, words in ((late, "has passed"), (bare, "no open table")):
        page = HostPage(host, night)
        assert (page.next, words in page.text) == ("Change the plan", True)


@pytest.mark.parametrize("tail", ["", "do/open/"])
def test_warnings_come_before_opening(host, settings, tail):
    settings.PUBLIC_URL = "http://127.0.0.1:8000"
    opened("winter")
    night = planned()
    ticket_for(night), ticket_for(night)
    DoorPolicy.objects.update_or_create(id=1, defaults={"capacity": 1})
    page = HostPage(host, night, tail)
    assert "Winter night is still on" in page.text
    assert "Phones cannot reach this address" in page.text
    assert "There are 2 tickets, and the door lets in 1 at a time" in page.text
    assert "On your phone" not in page.text


def test_a_night_that_is_ready_waits_for_the_one_that_is_on(host):
    opened("winter")
    page = HostPage(host, planned(door="open", printed_for=["https://casino.test"]))
    assert (page.next, page.text.count("Winter night is still on")) == ("Go to its page", 1)


def test_a_rehearsal_leads_to_its_tickets_and_then_to_its_end(host):
    real = planned()
    secret = ticket_for(real)
    night = rehearse(real, "A try", ["Ana", "Bo"], HOST)
    assert HostPage(host, night).next == "Open the rehearsal"
    course.open_night(night, HOST)
    page, ticket = HostPage(host, night), night.tickets.first()
    assert (page.next, ticket.path in page.links) == ("Try a ticket", True)
    assert secret.code not in HostPage(host, real).html
    arrived(night, "Anita", ticket=ticket)
    page = HostPage(host, night)
    assert (page.next, "Came in as Anita" in page.text) == ("Call last orders", True)
    assert HostPage(host, ended(night)).next == "Back to your nights"


def test_an_open_night_has_its_figures(host, clock):
    DoorPolicy.objects.update_or_create(id=1, defaults={"capacity": 2})
    night = opened(minutes=90, top_ups=[SMALL])
    ana, _bo, _waiting = (arrived(night, name) for name in ("Ana", "Bo", "Cy"))
    ticket_for(night)
    volunteer = HostPage(host, night).page.wsgi_request.user
    give_top_up(ana.ticket, night.offers[0], "tap", volunteer)
    spin(Worker("spring-roulette"), clock, 1, (ana, "red", "10"))
    page = HostPage(host, night, "live/")
    assert "Arrivals 3 / 4 Inside 2 In line 1" in page.text
    assert "Chips given 1,750.00 Donations 5.00 €" in page.text
    assert "manager-staff 1 5.00 €" in page.text
    assert "1 Ana +10.00" in page.text
    assert page.next == "Go to the desk"


def test_a_held_ticket_comes_first_here_and_on_the_front_page(host):
    night = opened()
    ticket_for(night, "Not held")
    held = ticket_for(night, hold=Ticket.Hold.AGE)
    page = HostPage(host, night)
    assert page.next == "See who"
    listed = host.get(page.page.context["overview"].next.url).context["cl"].result_list
    assert list(listed) == [held]
    assert "Spring night: 1 ticket waits" in host.get("/admin/").text


def test_last_orders_name_what_they_wait_for(host):
    night = opened()
    wheel = Worker("spring-roulette")
    wheel.do(arrived(night, "Ana"), "bet", spot="red", stake="10")
    course.call_last_orders(night, HOST)
    page = HostPage(host, night)
    assert f"The end waits for {wheel.table.title} Chips are at stake" in page.text
    assert page.next == "Watch the standings"
    Table.objects.filter(pk=wheel.table.pk).update(fault="KeyError")
    page = HostPage(host, night)
    assert page.next == "Resume it"
    assert f"/admin/games/table/do/resume/?ids={wheel.table.pk}" in page.links
    assert f"/admin/games/round/do/void/?ids={wheel.round}" in page.links


def test_the_podium_has_names_prizes_and_ties(host, clock):
    night = opened(prizes=["Dinner", "Wine", "Cactus", "Spoon"])
    ana, bo, cy, di, ed = (arrived(night, name) for name in ("Ana", "Bo", "Cy", "Di", "Ed"))
    bets = [(ana, "red", "9"), (bo, "red", "9"), (cy, "red", "2"), (di, "red", "1")]
    spin(Worker("spring-roulette"), clock, 1, *bets, (ed, "black", "1"))
    page = HostPage(host, ended(night))
    assert (
        "1 Ana Ana Exemple Dinner +9.00 1 Bo Bo Exemple Dinner +9.00 "
        "3 Cy Cy Exemple Cactus +2.00 4 Di Di Exemple Spoon +1.00 All"
    ) in page.text
    assert page.next == "Print the results"


def test_every_link_leads_somewhere(host):
    night = planned(season="club", raffle_prizes=["A ham"])
    ticket = ticket_for(night)
    followed = set()

    def follow():
        for link in set(HostPage(host, night).links) - followed:
            assert host.get(link, follow=True).status_code == 200, link
            followed.add(link)

    follow()
    course.open_night(night, HOST)
    arrived(night, "Ana", ticket=ticket)
    HostPage(host, night).form("make_link").send()
    follow()
    for step in ("draw", "reveal"):
        HostPage(host, ended(night)).form(step).send()
    follow()
    assert "/admin/files/export/raffle/?night=spring" in followed


@pytest.mark.parametrize("stage", [Night.Stage.OPEN, Night.Stage.OVER])
def test_queries_do_not_grow_with_the_guests(host, clock, stage):
    def queries(slug, count):
        night = opened(slug, raffle_prizes=["A ham"])
        bets = [(arrived(night, f"{slug}{number}"), "red", "1") for number in range(count)]
        spin(Worker(f"{slug}-roulette"), clock, 1, *bets)
        if stage == Night.Stage.OVER:
            ended(night)
        with CaptureQueriesContext(connection) as asked:
            HostPage(host, night, "live/")
        total = len(asked)
        ended(night)
        return total

    assert queries("few", 1) == queries("many", 5)
