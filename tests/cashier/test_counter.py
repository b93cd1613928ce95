import re

import pytest

from accounts.login import PASSWORD_BACKEND
from cashier.ledger import wallet_of
from cashier.models import DayRate
from tests.support.house import balance, joined


@pytest.fixture
def ana(house, client):
    player = joined("Ana")
    client.force_login(player.user, PASSWORD_BACKEND)
    return player


def buy(client, amount, key="k1", **more):
    return client.post("/cashier/buy/", {"amount": amount, "key": key, **more})


def test_a_purchase_pays_the_bank_its_commission(ana, client):
    assert buy(client, "12,50").url == "/cashier/"
    assert wallet_of(ana.pk) == (987_50, 12_25)
    assert balance() == 1_000_000_25


def test_cashing_out_is_one_for_one_and_may_be_partial(ana, client):
    buy(client, "100")
    client.post("/cashier/cash-out/", {"amount": "40.25", "key": "k2"})
    assert wallet_of(ana.pk) == (940_25, 57_75)


def test_the_same_key_does_nothing_more(ana, client):
    for amount in ("100", "100", "50"):
        assert buy(client, amount).status_code == 302
    for _again in range(2):
        client.post("/cashier/cash-out/", {"amount": "8", "key": "k2"})
    assert wallet_of(ana.pk) == (908_00, 90_00)


def test_a_key_is_the_players_own(ana, client):
    buy(client, "100")
    bo = joined("Bo")
    client.force_login(bo.user, PASSWORD_BACKEND)
    buy(client, "100")
    assert wallet_of(bo.pk).chips == 98_00


def test_every_form_gets_a_fresh_key(ana, client):
    pages = client.get("/cashier/").text + client.get("/cashier/").text
    assert len(set(re.findall(r'name="key" value="([\w-]+)"', pages))) == 4


@pytest.mark.parametrize(
    ("path", "form", "cause"),
    [
        ("buy", {"amount": "1000.01"}, "purse holds only 1,000.00"),
        ("buy", {"amount": "0.01"}, "buy no chips"),
        ("buy", {"amount": "<b>"}, "“&lt;b&gt;” is not a number"),
        ("buy", {"amount": ""}, "Type an amount"),
        ("buy", {"amount": "5", "key": ""}, "key is missing"),
        ("buy", {"amount": "5", "rate": "1.50"}, "commission is now 2.00%"),
        ("cash-out", {"amount": "0.01"}, "only 0.00 in chips"),
        ("cash-out", {"amount": "-5"}, "cannot be negative"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(ana, client, path, form, cause):
    assert cause in client.post(f"/cashier/{path}/", {"key": "k1", **form}).text
    assert wallet_of(ana.pk) == (1_000_00, 0)
    assert not DayRate.objects.exists()


def test_a_table_page_buys_without_leaving(ana, client):
    form, accept = {"amount": "100", "key": "k1"}, {"Accept": "application/json"}
    answer = client.post("/cashier/buy/", form, headers=accept).json()
    assert (answer["purse"], answer["chips"], answer["rate"]) == ("900.00", "98.00", "2.00")


def test_the_statement_is_ones_own_newest_first_and_in_pages(ana, client):
    joined("Bo", buys="777")
    for key in range(30):
        buy(client, "10", key)
    first = client.get("/cashier/statement/").context["page"]
    second = client.get("/cashier/statement/", {"before": first.older}).context["page"]
    lines = first.lines + second.lines
    assert (len(first.lines), len(lines), second.older) == (50, 61, None)
    assert (lines[0].purse, lines[1].chips) == ((-20, 700_00), (9_80, 294_00))
    assert sum(line.purse.change for line in lines) == 700_00


def test_a_visitor_is_sent_to_log_in(house, client):
    assert client.get("/cashier/statement/").url == "/login/?next=/cashier/statement/"
    assert buy(client, "5").url.startswith("/login/")


def test_the_lobby_offers_a_first_purchase_in_one_tap(ana, client):
    page = client.get("/").text
    assert "€100.00 buys 98.00 in chips, after a commission of 2.00 (2.00%)" in page
    form = dict(re.findall(r'name="(key|rate|amount|then)" value="([^"]+)"', page))
    assert client.post("/cashier/buy/", form).url == "/"
    assert wallet_of(ana.pk) == (900_00, 98_00)
