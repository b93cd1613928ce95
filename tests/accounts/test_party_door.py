import pytest
from django.test import Client

from accounts.models import Exclusion, Player
from cashier.ledger import wallet_of
from tests.support.back_office import do
from tests.support.commands import run
from tests.support.house import presence, set_floor
from tests.support.people import PASSWORD, registration


@pytest.fixture
def party(house):
    set_floor(party_door=True)


def arrive(nickname, born="1990-05-17", client=None):
    form = {"nickname": nickname, "password1": PASSWORD, "password2": PASSWORD, "birth_date": born}
    (client or Client()).post("/register/", form)
    return Player.objects.filter(nickname=nickname).first()


def test_it_is_off_by_default_and_says_what_it_gives_up(staff):
    assert arrive("Ana") is None
    assert "cannot then be checked" in staff.get("/admin/accounts/doorpolicy/", follow=True).text


def test_it_asks_for_no_document_but_age_and_capacity_hold(party, client):
    set_floor(capacity=1)
    assert "document" not in client.get("/register/").text
    assert arrive("Kid", born="2008-07-11") is None
    assert [arrive(name).presence for name in ("Ana", "Bo")] == ["inside", "waiting"]


def test_staff_exclude_one_account_and_no_other(party, staff, client):
    ana, bo = arrive("Ana", client=client), arrive("Bo")
    do(staff, "accounts/player/exclude_players", ana, reason="cheat")
    client.post("/enter/")
    assert (presence(ana), presence(bo), arrive("Cy").presence) == ("outside", "inside", "inside")
    assert "Ana" in staff.get("/admin/accounts/exclusion/").text
    assert run("export", "exclusions").out == "document,name,reason,until\n"
    do(staff, "accounts/exclusion/lift", Exclusion.objects.get())
    client.post("/enter/")
    assert presence(ana) == "inside"


def test_once_it_is_off_a_party_guest_adds_a_document_at_their_next_entry(party, client):
    ana = arrive("Ana", client=client)
    set_floor(party_door=False)
    client.post("/leave/")
    assert "Add your document" in client.post("/enter/", follow=True).text
    Exclusion.objects.create(document="12345678Z", reason="cheat")
    refused = client.post("/register/", registration("Ana", document_number="12345678Z"))
    assert "see the staff" in refused.text
    client.post("/register/", registration("Ana"))
    assert (presence(ana), wallet_of(ana.pk).purse, Player.objects.count()) == (
        "inside",
        1_000_00,
        1,
    )


def test_adding_a_document_is_no_way_round_an_exclusion(party, staff, client):
    ana = arrive("Ana", client=client)
    do(staff, "accounts/player/exclude_players", ana, reason="cheat")
    set_floor(party_door=False)
    assert "see the staff" in client.post("/register/", registration("Ana")).text
