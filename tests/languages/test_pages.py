"""Pages follow the browser's language or the switch, and write numbers as their reader does."""

import html
import re
from datetime import date

import pytest
from django.template import Context, Template
from django.test import Client
from django.utils import translation

from accounts.login import PASSWORD_BACKEND
from cashier.templatetags.amounts import amount
from core.money import parse_typed_amount
from games.models import Table
from tests.support.house import Worker, guest, set_floor


def text_of(client, path, language):
    response = client.get(path, headers={"Accept-Language": language})
    assert response.status_code == 200, path
    return html.unescape(response.text)


@pytest.fixture
def ana(house, client):
    ana = guest("Ana")
    client.force_login(ana.player.user, PASSWORD_BACKEND)
    return ana


@pytest.fixture
def played(ana, clock):
    """A round of roulette, settled and shown."""
    table = Worker("european")
    table.do(ana, "bet", spot="dozen-2", stake="1.50")
    round_id = table.round
    table.do(ana, "ready")
    clock.shift(60)
    table.tick()
    return round_id


@pytest.mark.parametrize(
    ("asked", "spoken", "words"),
    [
        ("es-MX,es;q=0.9,en;q=0.5", "es", "Ruleta de la casa"),
        ("ca-ES-valencia", "ca", "Les taules"),
        ("de,ca;q=0.8,es;q=0.7", "ca", "Les taules"),
        ("en-US,es;q=0.5", "en-gb", "The tables"),
        ("de", "en-gb", "The tables"),
    ],
)
def test_a_page_is_in_the_browsers_language(house, client, asked, spoken, words):
    page = text_of(client, "/", asked)
    assert f'<html lang="{spoken}"' in page
    assert words in page


def test_the_switch_returns_to_the_page_and_outranks_the_browser(house, client):
    page = text_of(client, "/register/", "es")
    back = re.search(r'class="languages".*?name="next" value="(.*?)"', page, re.DOTALL)[1]
    response = client.post("/language/", {"language": "ca", "next": back})
    assert response.url == "/register/"
    assert response.cookies["django_language"]["max-age"] > 0
    assert "Data de naixement" in text_of(client, "/register/", "es")


def test_visitors_players_and_staff_all_have_the_switch(ana, client, staff):
    pages = [(Client(), "/login/"), (client, "/tables/wheel/"), (staff, "/admin/")]
    for who, path in pages:
        assert 'lang="en-gb">English</button>' in text_of(who, path, "ca"), path


def test_a_name_that_staff_gave_a_table_is_not_translated(house):
    set_floor({"slug": "wheel", "name": "Roulette"})
    with translation.override("es"):
        assert Table.objects.get(slug="wheel").title == "Roulette"
        assert Table.objects.get(slug="orchard").title == "El Huerto"


def test_the_scripts_catalogue_is_kept_by_language_and_holds_only_their_texts(house, client):
    address = re.search(r'src="(/language/[^"]+)"', text_of(client, "/", "ca"))[1]
    response = client.get(address, headers={"Accept-Language": "es"})
    assert "immutable" in response["Cache-Control"]
    assert "Facin joc" in response.text
    assert "Available %s" not in response.text  # the admin's
    assert "Earnings report" not in response.text  # the server's
    assert client.get("/language/de.js").status_code == 404


@pytest.mark.parametrize(
    ("language", "thousand", "day"),
    [
        ("en-gb", "1,234.50", "Friday 10 April 2026"),
        ("es", "1.234,50", "viernes, 10 de abril de 2026"),
        ("ca", "1.234,50", "Divendres, 10 d’abril de 2026"),
    ],
)
def test_numbers_and_dates_are_local_and_amounts_can_be_typed_back(language, thousand, day):
    dated = Template('{{ day|date:"WEEKDAY_DATE_FORMAT" }}')
    with translation.override(language):
        assert dated.render(Context({"day": date(2026, 4, 10)})) == day
        assert amount(1234_50) == thousand
        for hundredths in (5, 999_99, 1000_00, 1_000_000_00):
            assert parse_typed_amount(amount(hundredths)) == hundredths


def test_the_cashier_takes_back_the_amount_that_it_shows(ana, client):
    page = text_of(client, "/cashier/", "es")
    assert "900,00\xa0€" in page
    assert ">98,00<" in page
    assert 'value="98.00"' in page
    client.post("/cashier/cash-out/", {"amount": "98,00", "key": "k" * 32})
    assert ana.chips == 0


def test_what_programs_read_in_a_page_is_the_same_in_every_language(played, client, staff):
    for_programs = re.compile(r' (?:href|id|data-[\w-]+|c?[xy]\d?|d|width|height|points)="[^"]*"')
    pages = [(staff, "/reports/earnings/"), (client, f"/rounds/{played}/"), (client, "/history/")]
    pages += [(client, f"/tables/{slug}/") for slug in ("french", "classic", "orchard")]
    for who, path in pages:
        english, spanish = (for_programs.findall(text_of(who, path, each)) for each in ("en", "es"))
        assert english == spanish, path


def test_the_story_of_a_round_is_in_the_staffs_language(played, staff):
    story = text_of(staff, f"/admin/games/round/{played}/change/", "es")
    assert "Apostó 1,50 a 2.ª docena" in story


def test_downloads_are_the_same_in_every_language(played, staff):
    def download(path, language):
        return staff.get(path, headers={"Accept-Language": language}).getvalue()

    for path in ("/reports/earnings.csv", "/admin/files/export/ledger/"):
        assert b"1.50" in download(path, "en")
        assert download(path, "ca") == download(path, "en")
