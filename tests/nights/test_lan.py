"""The address that phones are given. The interfaces are made up, and nothing connects to them."""

import io
import re
import sys

import pytest

from accounts.models import StaffAction
from games.models import Table
from nights.house.projecting import edition_of
from nights.models import Projector
from nights.network import lan
from nights.network.addresses import join_link, listening
from nights.network.terminal import invitation
from tests.support.forms import errors_on, opened, told
from tests.support.house import joined
from tests.support.networks import machine

WIFI, CABLE = "wlan0 192.168.1.20/24 wifi", "eth0 10.1.0.9/16 cable"
VPN = "office 192.168.200.6/24 tunnel"
CHOOSE = "/admin/casino/night/do/choose_address/"


@pytest.fixture
def on_the_lan(db, monkeypatch):
    """The machine's interfaces, which a test may change."""
    described = [VPN, CABLE, WIFI]
    monkeypatch.setattr(lan, "interfaces", lambda: machine(*described))
    monkeypatch.setattr(listening, "lan_port", 8000)
    return described


@pytest.mark.parametrize(
    ("wanted", "other"),
    [
        ("wlp3s0 10.0.0.7/24 wifi", "office 192.168.200.6/24 tunnel"),
        ("Wi-Fi 172.20.10.2/28 wifi", "Ethernet 2 10.8.0.6/24 driver"),  # an iPhone's hotspot
        ("Wi-Fi 10.173.4.61/24 wifi", "Ethernet 3 192.168.7.2/24 cable"),  # an Android's
        ("Ethernet 172.16.4.9/22 cable", "Ethernet 4 192.168.9.14/32 cable"),  # a VPN in disguise
        ("vpn-free 10.0.0.7/24 cable", "eth1 192.168.1.9/24 driver"),
        ("Local Area Connection* 2 192.168.137.1/24 wifi-direct", "Wi-Fi 192.168.1.20/24 wifi"),
        ("wlan0 10.42.0.1/24 wifi", "eth0 192.168.1.20/24 cable"),  # the laptop is the hotspot
        ("Wi-Fi 10.0.0.7/24 wifi", "Local Area Connection* 2 192.168.137.9/24 wifi-direct"),
        ("eth0 172.20.1.4/24 cable", "virbr0 192.168.122.1/24 driver"),
        ("vEthernet (External) 10.0.0.7/24 driver", "Ethernet 5 192.168.56.1/24 driver"),
        ("eth1 10.0.0.7/24 cable", "eth0 203.0.113.9/24 cable"),
        ("eth0 203.0.113.9/24 cable", "tailscale0 100.101.1.2/32 tunnel"),
    ],
)
def test_the_network_that_phones_are_on_comes_first_whatever_it_is_called(wanted, other):
    found = machine("lo 127.0.0.1/8 driver", other, wanted)
    assert found == machine(wanted) + machine(other)


def test_a_macs_internet_sharing_is_its_hotspot_and_its_virtual_machines_are_not(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    bridges = "bridge100 192.168.64.1/24 driver", "bridge101 192.168.2.1/24 driver"
    found = machine(*bridges, "en5 10.0.0.7/24 cable")
    assert [each.name for each in found] == ["bridge101", "en5", "bridge100"]


def test_the_terminal_shows_the_likeliest_as_a_code_and_lists_the_others(db):
    first, *code, _heading, other, how = invitation(machine(VPN, WIFI), 8000)
    assert first.endswith(" http://192.168.1.20:8000/")
    assert "█" in code[0]
    assert other == "  http://192.168.200.6:8000/ (office, VPN or tunnel)"
    assert "Change the address" in how


def test_it_says_when_there_is_no_network_or_only_a_virtual_one(db):
    (words,) = invitation(machine("lo 127.0.0.1/8 driver", "eth0 169.254.3.3/16 cable"), 8000)
    assert "on no network" in words
    assert "office looks like a VPN" in list(invitation(machine(VPN), 8000))[-1]


def test_a_terminal_that_cannot_show_a_code_gets_words(db, monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.TextIOWrapper(io.BytesIO(), encoding="latin-1"))
    _address, words = invitation(machine(WIFI), 8000)
    assert "cannot show a QR code" in words


@pytest.mark.parametrize(
    ("host", "browsing_from", "given"),
    [
        ("127.0.0.1:8000", "127.0.0.1", "192.168.1.20:8000"),
        ("localhost:8000", "172.17.0.1", "192.168.1.20:8000"),
        ("laptop:8000", "127.0.0.1", "192.168.1.20:8000"),
        ("10.0.0.7:9000", "10.0.0.31", "10.0.0.7:9000"),
        ("10.1.0.9:8000", "10.1.0.31", "10.1.0.9:8000"),
        ("192.168.200.6:8000", "192.168.200.31", "192.168.1.20:8000"),  # staff, over the VPN
    ],
)
def test_phones_get_the_lan_address_unless_another_has_worked(
    on_the_lan, rf, host, browsing_from, given
):
    link = join_link(rf.get("/", HTTP_HOST=host, REMOTE_ADDR=browsing_from))
    assert (link.url, link.is_reachable) == (f"http://{given}/register/", True)


def staff_pages(staff):
    form = {"ids": joined("Ana").pk, "why": "Forgot"}
    local = {"HTTP_HOST": "127.0.0.1:8000"}
    projector = {"table": Table.objects.get(slug="wheel").pk, "why": "x"}
    made = staff.post("/admin/casino/projector/do/make_link/", projector, **local)
    link_page = staff.get(made.url, **local)
    return [
        staff.get("/poster/", **local).text,
        staff.get(link_page.context["original"].get_absolute_url(), **local).text,
        link_page.text,
        staff.post("/admin/accounts/player/do/login_link/", form, **local).text,
    ]


def test_every_code_for_phones_has_the_lan_address(staff, on_the_lan):
    for page in staff_pages(staff):
        assert "192.168.1.20:8000" in page
        assert "127.0.0.1" not in page
        assert "--lan" not in page


def test_every_code_for_phones_says_when_they_cannot_reach_it(staff):
    for page in staff_pages(staff):
        assert "--lan" in page


def choose(staff, address):
    return told(opened(staff, CHOOSE).send(address=address))


def test_the_host_is_shown_the_other_addresses_and_every_code_follows_a_choice(staff, on_the_lan):
    front = staff.get("/admin/").text
    assert "10.1.0.9 (eth0, cable)" in front
    assert CHOOSE in front
    assert "now join at 10.1.0.9:8000" in choose(staff, "10.1.0.9")[0]
    for page in staff_pages(staff):
        assert "10.1.0.9:8000" in page
        assert "192.168.1.20" not in page
    said = list(invitation(lan.interfaces(), 8000))
    assert "10.1.0.9" in said[0]
    assert "That address was chosen in the back office." in said
    assert "now join at 192.168.1.20:8000" in choose(staff, "")[0]


def test_a_projector_on_another_network_follows_even_a_choice_of_the_likeliest(
    staff, on_the_lan, rf
):
    projector = Projector(table=Table.objects.get(slug="wheel"))
    before = edition_of(projector)
    choose(staff, "192.168.1.20")
    assert edition_of(projector) != before
    by_cable = rf.get("/", HTTP_HOST="10.1.0.9:8000", REMOTE_ADDR="10.1.0.31")
    assert join_link(by_cable).host == "192.168.1.20:8000"


def test_a_choice_counts_only_while_the_machine_has_that_address(staff, on_the_lan):
    choose(staff, "10.1.0.9")
    on_the_lan.remove(CABLE)
    assert "192.168.1.20:8000" in staff.get("/poster/").text
    assert "10.1.0.9 was chosen, but this machine is no longer there" in staff.get("/admin/").text
    on_the_lan.append(CABLE)
    assert "10.1.0.9:8000" in staff.get("/poster/").text


def test_an_address_that_has_gone_or_is_in_use_already_changes_nothing(staff, on_the_lan):
    form = opened(staff, CHOOSE)
    on_the_lan.remove(CABLE)
    assert "no longer at 10.1.0.9" in errors_on(form.send(address="10.1.0.9"))
    assert choose(staff, "") == ["Guests already join at 192.168.1.20:8000."]
    assert not StaffAction.objects.exists()


def test_serve_with_lan_opens_as_ever_and_then_tells_of_phones(casino):
    first, *rest = casino.start("--lan").output.splitlines()
    assert first == f"The casino is open at {casino.url}/"
    assert re.search(f"can join at http://[0-9.]+:{casino.port}/|on no network", "\n".join(rest))
    assert casino.is_ready()
