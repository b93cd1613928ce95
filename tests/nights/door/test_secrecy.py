import io
import logging

import pytest
from daphne.access import AccessLogGenerator
from django.test import Client

from casino.serving.logs import WithoutSecrets
from casino.serving.secret_pages import clean_the_access_log
from core.secret_addresses import without_secrets
from tests.support.nights import arrived, opened, ticket_for

CODE = "ACDEFHJKMNPQ"


@pytest.mark.parametrize(
    "address",
    [
        f"/join/{CODE}/",
        f"/join/{CODE}",
        "/join/ACDE FHJK MNPQ/",
        f"/desk/join/{CODE}/",
        f"/ws/show/{CODE}/",
        f"https://casino.test/JOIN/{CODE}/",
        f"/login/?next=%2Fshow%2F{CODE}%2F",
    ],
)
def test_a_secret_is_taken_out_of_a_text(address):
    assert "MNPQ" not in without_secrets(f"Forbidden: {address}")


def test_a_traceback_keeps_its_files():
    line = 'File "/opt/casino/nights/show/views.py", line 3, while at /join/ and /tables/wheel/'
    assert without_secrets(line) == line


def test_a_fault_at_a_ticket_is_logged_without_its_code(house, monkeypatch):
    def fail(request, code):
        raise ValueError(request)

    (handler,) = (
        each for each in logging.root.handlers if isinstance(each.formatter, WithoutSecrets)
    )
    monkeypatch.setattr(handler, "stream", log := io.StringIO())
    monkeypatch.setattr("nights.door.views.find", fail)
    page = Client(raise_request_exception=False).get(f"/join/{CODE}/")
    assert (page.status_code, page["Referrer-Policy"]) == (500, "strict-origin")
    assert log.getvalue().count("/join/***/") == 2
    assert CODE not in log.getvalue()


def test_daphnes_access_log_has_no_code(monkeypatch):
    monkeypatch.setattr(AccessLogGenerator, "__call__", AccessLogGenerator.__call__)
    clean_the_access_log()
    asked = {"client": "::1", "method": "GET", "path": f"/join/{CODE}/", "status": 200, "size": 1}
    AccessLogGenerator(log := io.StringIO())("http", "complete", asked)
    assert '"GET /join/***/" 200' in log.getvalue()


@pytest.mark.parametrize("address", ["/join/{}/", "/join/{}/x/", "/desk/join/{}/", "/show/{}/"])
def test_a_secret_page_passes_its_address_on_to_nothing(house, address):
    marta = arrived(opened(), "Marta")
    code = ticket_for(marta.ticket.night).code
    page = marta.client().get(address.format(code))
    assert (page["Referrer-Policy"], "no-store" in page["Cache-Control"]) == ("strict-origin", True)
    assert code not in page.text


def test_the_language_is_changed_at_the_ticket_itself(house, client):
    ticket = ticket_for(opened())
    assert client.post(ticket.path, {"language": "es", "next": "/"}).url == ticket.path
    assert '<html lang="es">' in client.get(ticket.path).text
    assert Client(enforce_csrf_checks=True).post(ticket.path, {"language": "es"}).status_code == 403
