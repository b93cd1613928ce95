"""Tickets and posters. The addresses are made up, and nothing connects to them."""

import pytest
import segno

from nights.models import Night, Ticket
from nights.network import lan
from nights.network.addresses import listening
from nights.printing import sheets
from nights.printing.addresses import outdated_addresses
from tests.support import nights
from tests.support.forms import forms_on
from tests.support.networks import machine

TICKETS, POSTER = "/nights/spring/tickets/", "/nights/spring/poster/"
HOME, HALL = "http://192.168.1.20:8000", "http://10.0.0.7:8000"


@pytest.fixture
def move_to(monkeypatch):
    def move(address):
        described = f"wlan0 {address.removeprefix('http://').removesuffix(':8000')}/24 wifi"
        monkeypatch.setattr(lan, "interfaces", lambda: machine(described))
        monkeypatch.setattr(listening, "lan_port", 8000)

    move(HOME)
    return move


def holds(page, content, **options):
    """Whether it has a QR code of just that."""
    return segno.make_qr(content, **options).svg_inline(omitsize=True, light="#fff") in page.text


def form_with(page, field):
    (form,) = [each for each in forms_on(page) if field in each.fields]
    return form


def test_a_ticket_has_its_name_code_and_address_and_is_never_cached(staff, move_to):
    ticket = nights.ticket_for(nights.planned(), "<b>Núria</b>")
    page = staff.get(TICKETS)
    for words in ["&lt;b&gt;Núria", ticket.printed_code, "192.168.1.20:8000/join/"]:
        assert words in page.text
    assert holds(page, f"{HOME}/join/{ticket.code}/", error="m", mask=2)
    assert "Do not print yet" not in page.text
    assert all("no-store" in staff.get(each)["Cache-Control"] for each in (TICKETS, POSTER))


def test_without_a_network_of_its_own_the_address_is_the_one_that_the_host_came_by(staff):
    ticket = nights.ticket_for(nights.planned())
    page = staff.get(TICKETS)
    assert holds(page, f"http://testserver/join/{ticket.code}/", error="m", mask=2)
    form_with(page, "address").send()
    assert Night.objects.get().printed_for == ["http://testserver"]
    assert "address has changed" not in staff.get(POSTER).text


@pytest.mark.parametrize("address", [TICKETS, POSTER])
def test_the_host_is_warned_if_phones_cannot_reach_the_address(staff, address):
    nights.planned()
    assert "Do not print yet" in staff.get(address, HTTP_HOST="127.0.0.1:8000").text


def test_batches_hold_every_wanted_ticket_once(staff, monkeypatch):
    monkeypatch.setattr(sheets, "TO_A_BATCH", 16)
    nights.arrived(night := nights.opened(), "Marta")
    stranger = nights.ticket_for(nights.planned("other"))
    unused = Ticket.objects.bulk_create(Ticket(night=night, name="Namesake") for _ in range(20))
    pages = [staff.get(TICKETS, {"unused": "", "batch": number}) for number in (1, 2)]
    printed = [sheet for page in pages for sheet in page.context["sheets"]]
    assert [len(sheet) for sheet in printed] == [8, 8, 4]
    assert [each.ticket for sheet in printed for each in sheet] == unused
    assert "?unused=&amp;batch=2" in pages[0].text
    assert staff.get(TICKETS).context["batch"].paginator.count == 21
    assert staff.get(TICKETS, {"ids": stranger.pk}).context["sheets"] == []
    assert staff.get(TICKETS, {"ids": "1,x"}).status_code == 400


def test_the_poster_has_the_doors_code_only_if_the_door_is_open(staff, move_to):
    night = nights.planned(wifi_name="Café;1", wifi_password="a:b")
    assert holds(page := staff.get(POSTER), f"{HOME}/join/")
    assert night.door_code not in page.text.replace("-", "")
    assert holds(page, r"WIFI:T:WPA;S:Café\;1;P:a\:b;;", error="m", encoding="utf-8", eci=True)
    Night.objects.update(door="open")
    assert holds(page := staff.get(POSTER), f"{HOME}/join/{night.door_code}/")
    assert night.door_code in page.text.replace("-", "")


def test_the_host_is_told_of_a_changed_address_until_they_have_seen_to_it(staff, move_to):
    def outdated():
        return outdated_addresses(staff.get(POSTER).wsgi_request, Night.objects.get())

    nights.planned()
    left_open = form_with(staff.get(POSTER), "address")
    move_to(HALL)
    assert outdated() == []  # looking is not printing
    left_open.send(), left_open.send(), form_with(staff.get(POSTER), "address").send()
    assert (Night.objects.get().printed_for, outdated()) == ([HOME, HALL], [HOME])
    assert f"were printed for {HOME}" in (page := staff.get(POSTER)).text
    assert form_with(page, "forget").send().url == POSTER
    assert (Night.objects.get().printed_for, outdated()) == ([HALL], [])
    assert left_open.send(address="http://elsewhere.test").status_code == 400


def test_another_name_for_the_same_machine_outdates_nothing(house, rf, move_to):
    night = nights.planned(printed_for=[HOME])
    request = rf.get("/", HTTP_HOST="laptop.test:8000", REMOTE_ADDR="192.168.1.33")
    assert outdated_addresses(request, night) == []
