"""The code that someone alone at a poker table shows to a friend."""

import pytest
from django.test import Client

from accounts.login import PASSWORD_BACKEND
from tests.support.holdem import PokerTable, holdem
from tests.support.nights import arrived, opened

pytestmark = pytest.mark.usefixtures("house")


def invitation(client, slug, host):
    page = client.get(f"/tables/{slug}/", headers={"host": host}).text
    return page.partition('<dialog class="inviting"')[2].partition("</dialog>")[0]


@pytest.fixture(autouse=True)
def _any_host(settings):
    settings.ALLOWED_HOSTS = ["*"]


def test_it_is_offered_only_with_an_address_that_a_friend_can_open(settings):
    client = Client()
    client.force_login(PokerTable("50").players[0].player.user, PASSWORD_BACKEND)
    at_the_laptop = invitation(client, "poker", "127.0.0.1:8000")
    assert "there is no code to scan" in at_the_laptop
    assert "127.0.0.1" not in at_the_laptop
    assert "<svg" not in at_the_laptop

    settings.PUBLIC_URL = "https://casino.example"
    in_public = invitation(client, "poker", "127.0.0.1:8000")
    assert "<code>https://casino.example/tables/poker/</code>" in in_public
    assert "<svg" in in_public


def test_at_a_night_it_leads_only_to_the_table_and_says_what_the_friend_needs():
    guest = arrived(opened(tables=[holdem()]), "Marta")
    shown = invitation(guest.client(), "spring-poker", "casino.test")
    assert "<code>http://casino.test/tables/spring-poker/</code>" in shown
    assert "must have joined this night first" in shown
