import pytest
from django.utils.html import escape

from games.models import Table
from tests.support.house import Worker, guest, set_floor
from tests.support.server import roulette

pytestmark = pytest.mark.usefixtures("house")


def test_a_round_shows_its_secret_only_when_it_is_over(client, staff):
    table, ana = Worker("wheel"), guest("Ana")
    table.do(ana, "bet", spot="17", stake="2", seed=table.seed_for_pocket(17))
    for path in ("/rounds/wheel-1/", "/rounds/wheel-1.json"):
        page = staff.get(path)
        assert (page.status_code, table.row.secret in page.text) == (404, False)
    table.do(ana, "ready")
    page = client.get("/rounds/wheel-1/").text
    assert all(shown in page for shown in (table.row.secret, table.row.commitment, "Ana", "+72.00"))
    assert "Ejemplo" not in page
    assert client.get("/rounds/wheel-1.json").json()["net"] == ["72.00"]


def test_a_voided_round_says_why(client):
    table = Worker("wheel")
    set_floor({"slug": "wheel", "open": False})
    table.tick()
    page = client.get("/rounds/wheel-1/").text
    assert "The table was closed." in page
    assert "voided with nothing at stake" in page


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        ("house", ["36:1", "returns 100.00%", "bank wins every bet"], ["Street", "Call bets"]),
        ("house-00", ["38 pockets", "37/38"], ["Six line"]),
        ("european", ["35:1", "97.30%", "Voisins"], ["half its stake", "bank wins"]),
        ("french", ["half its stake back", "98.65%"], ["Top line"]),
        ("american", ["Top line", "6:1", "92.11%", "94.74%"], ["Call bets"]),
    ],
)
def test_the_rules_page_is_drawn_from_the_rule_set(client, rules, said, unsaid):
    set_floor(roulette("t", rules=rules))
    page = client.get("/tables/t/rules/").text
    assert [text for text in said + unsaid if text in page] == said


def test_every_starting_table_has_its_rules_page(client):
    for table in Table.objects.all():
        assert escape(table.name) in client.get(f"/tables/{table.slug}/rules/").text


def test_the_lobby_keeps_a_number_back_until_the_ball_has_stopped(client, clock):
    table, ana = Worker("wheel"), guest("Ana")
    table.do(ana, "bet", spot="red", stake="1", seed=table.seed_for_pocket(17))
    table.do(ana, "ready")
    assert ">17<" not in client.get("/").text
    clock.shift(5)
    assert ">17<" in client.get("/").text


def test_a_tables_name_stays_text(client):
    set_floor(roulette("t", name="<script>alert(1)</script>"))
    assert "<script>alert" not in client.get("/").text + client.get("/tables/t/rules/").text
