"""The lists of nights and of tickets, and their tasks."""

from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import StaffAction
from nights.models import Night, Ticket
from tests.support import nights
from tests.support.back_office import do, member_of
from tests.support.forms import errors_on, opened, told

TICKETS = "/admin/nights/ticket/"


@pytest.fixture
def night(house):
    night = nights.opened(season="club")
    nights.arrived(night, "Marta", name="Núria Exemple")
    nights.ticket_for(night, "Bo Unused")
    nights.ticket_for(night, "Cy Held", hold="age", birth_date=timezone.localdate())
    return night


def ticket(name):
    return Ticket.objects.get(name__startswith=name)


def listed(client, **query):
    return [each.name for each in client.get(TICKETS, query).context["cl"].result_list]


def task(client, name, row):
    return opened(client, f"/admin/nights/{row._meta.model_name}/do/{name}/?ids={row.pk}")


def test_a_night_leads_to_its_page(staff, night):
    page = staff.get("/admin/nights/night/").text
    assert '<a href="/nights/spring/host/' in page
    assert "Tickets: 3. Arrived: 1." in page


@pytest.mark.parametrize(("typed", "tickets"), [({}, 3), ({"same_guests": None}, 0)])
def test_running_it_again(staff, night, typed, tickets):
    assert task(staff, "run_again", night).send(**typed).url == "/nights/spring-night-2/host/"
    again = Night.objects.get(name="Spring night 2")
    assert (again.is_planned, again.season, again.tickets.count()) == (True, "club", tickets)
    assert task(staff, "run_again", again)["name"] == "Spring night 3"


def test_a_rehearsal_has_its_own_tickets_and_stays_out_of_the_season(staff, night):
    answer = task(staff, "rehearse", night).send()
    rehearsal = Night.objects.get(is_rehearsal=True)
    assert answer.url == f"/nights/{rehearsal.slug}/host/"
    assert (rehearsal.tickets.count(), night.tickets.count()) == (4, 3)
    told(opened(staff, f"/admin/nights/night/{rehearsal.pk}/change/").send(season="club"))
    assert Night.objects.get(is_rehearsal=True).season == ""


def test_tickets_are_found_by_night_state_name_and_nickname(staff, night):
    nights.ticket_for(other := nights.planned("other"), "Di Elsewhere")
    assert listed(staff, night=other.pk) == ["Di Elsewhere"]
    assert listed(staff, night=night.pk, state="unused") == ["Bo Unused", "Cy Held"]
    assert listed(staff, state="held") == ["Cy Held"]
    for query in [{"state": "arrived"}, {"q": "nuria"}, {"q": "MARTA"}]:
        assert listed(staff, **query) == ["Núria Exemple"]
    assert staff.get(TICKETS, {"night": "x"}).context["cl"].result_count == 0
    assert staff.get(TICKETS, {"code__startswith": "A"}).status_code == 400


def test_the_queries_do_not_grow_with_the_guests(staff, night):
    def counts():
        for address in [TICKETS, "/admin/nights/night/", "/nights/spring/tickets/"]:
            with CaptureQueriesContext(connection) as queries:
                assert staff.get(address).status_code == 200
            yield len(queries)

    list(counts())  # the first visit fills caches
    before = list(counts())
    for nickname in ["Ana", "Eva"]:
        nights.arrived(night, nickname)
    assert list(counts()) == before


def test_the_door_sees_and_clears_only_held_tickets_and_no_code(night):
    door, held = member_of("door"), ticket("Cy")
    assert f"{TICKETS}?night={night.pk}&amp;state=held" in door.get("/admin/").text
    assert listed(door) == listed(door, night=night.pk, state="held") == ["Cy Held"]
    assert door.get(f"{TICKETS}{ticket('Bo').pk}/change/").status_code == 302
    for address in ["", f"{held.pk}/change/", f"do/let_through/?ids={held.pk}"]:
        shown = door.get(TICKETS + address).text
        assert "Cy Held" in shown
        assert held.code not in shown.replace("-", "")

    form = task(door, "let_through", held)
    assert "they are under 18" in errors_on(form.send(birth_date=timezone.localdate()))
    assert ticket("Cy").hold
    assert "waits no longer" in told(form.send(birth_date="1990-01-02"))[0]
    assert (ticket("Cy").hold, ticket("Cy").birth_date) == ("", date(1990, 1, 2))


def test_a_ticket_is_made_for_the_night_in_view_and_shown_to_print(staff, night):
    nights.planned("later")
    form = opened(staff, f"{TICKETS}do/make/?night={night.pk}")
    page = staff.get(form.send(name="Ed Late", chips="20").url)
    assert (ticket("Ed").night, ticket("Ed").starting_chips) == (night, 20_00)
    assert ticket("Ed").printed_code in page.text
    assert "Bo Unused" not in page.text
    nights.ended(night)
    assert "takes no more guests" in errors_on(form.send(name="Too Late"))


def test_only_unused_tickets_are_removed_and_leave_no_name_behind(staff, night):
    nights.ended(night)
    assert do(staff, "nights/ticket/remove", *Ticket.objects.all()) == ""
    assert listed(staff) == ["Núria Exemple"]
    assert "Bo Unused" not in str(list(StaffAction.objects.values()))


def test_chosen_tickets_are_printed_if_they_are_of_one_night(staff, night):
    def printing(*tickets):
        chosen = {"action": "print", "index": 0, "_selected_action": [each.pk for each in tickets]}
        return staff.post(TICKETS, chosen, follow=True).text

    page = printing(ticket("Bo"), ticket("Cy"))
    assert [each.printed_code in page for each in night.tickets.all()] == [False, True, True]
    assert "of one night" in printing(ticket("Bo"), nights.ticket_for(nights.planned("other")))
