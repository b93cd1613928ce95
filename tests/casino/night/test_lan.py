"""The address that phones are given. The interfaces are made up, and nothing connects to them."""

import io
import re
import sys
from ipaddress import IPv4Address

import pytest

from casino.night import lan
from casino.night.addresses import join_link, listening
from casino.night.lan import Interface, likeliest_first
from casino.night.terminal import invitation
from games.models import Table
from tests.support.house import joined


def machine(*described):
    pairs = (each.rsplit(" ", 1) for each in described)
    return likeliest_first(Interface(name, IPv4Address(address)) for name, address in pairs)


@pytest.fixture
def on_the_lan(monkeypatch):
    monkeypatch.setattr(lan, "interfaces", lambda: machine("wlan0 192.168.1.20"))
    monkeypatch.setattr(listening, "lan_port", 8000)


@pytest.mark.parametrize(
    ("wanted", "other"),
    [
        ("wlp3s0 10.0.0.7", "docker0 172.17.0.1"),
        ("eth0 172.20.1.4", "virbr0 192.168.122.1"),
        ("en0 10.1.1.4", "bridge100 192.168.64.1"),
        ("en0 172.20.10.2", "utun3 10.8.0.2"),
        ("Intel(R) Wi-Fi 6 10.0.0.7", "VirtualBox Host-Only Ethernet Adapter 192.168.56.1"),
        ("wlan0 192.168.1.20", "eth0 203.0.113.9"),
        ("eth0 203.0.113.9", "tailscale0 100.101.1.2"),
        ("wlan0 192.168.1.20", "eth0 10.0.0.7"),
    ],
)
def test_a_private_address_on_a_real_interface_comes_first(wanted, other):
    found = machine("lo 127.0.0.1", other, wanted)
    assert [f"{each.name} {each.address}" for each in found] == [wanted, other]


def test_the_terminal_shows_the_likeliest_as_a_code_and_lists_the_others():
    first, *code, _heading, other = invitation(machine("wg0 10.8.0.2", "en0 192.168.1.20"), 8000)
    assert first.endswith(" http://192.168.1.20:8000/")
    assert "█" in code[0]
    assert other == "  http://10.8.0.2:8000/ (wg0)"


def test_it_says_when_there_is_no_network_or_only_a_virtual_one():
    (words,) = invitation(machine("lo 127.0.0.1", "eth0 169.254.3.3"), 8000)
    assert "on no network" in words
    assert "docker0 looks like a VPN" in list(invitation(machine("docker0 172.17.0.1"), 8000))[-1]


def test_a_terminal_that_cannot_show_a_code_gets_words(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.TextIOWrapper(io.BytesIO(), encoding="latin-1"))
    _address, words = invitation(machine("en0 192.168.1.20"), 8000)
    assert "cannot show a QR code" in words


@pytest.mark.parametrize(
    ("host", "browsing_from", "given"),
    [
        ("127.0.0.1:8000", "127.0.0.1", "192.168.1.20:8000"),
        ("localhost:8000", "172.17.0.1", "192.168.1.20:8000"),
        ("laptop:8000", "127.0.0.1", "192.168.1.20:8000"),
        ("10.0.0.7:9000", "10.0.0.31", "10.0.0.7:9000"),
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


def test_serve_with_lan_opens_as_ever_and_then_tells_of_phones(casino):
    first, *rest = casino.start("--lan").output.splitlines()
    assert first == f"The casino is open at {casino.url}/"
    assert re.search(f"can join at http://[0-9.]+:{casino.port}/|on no network", "\n".join(rest))
    assert casino.is_ready()
