import csv
import io
import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from openpyxl import load_workbook

from accounts.audit_trail import Attribution
from accounts.login import PASSWORD_BACKEND
from accounts.models import StaffAction, User
from cashier.ledger import open_ledger
from cashier.models import BANK, OWNER, ClosedDay, Transfer
from games.models import Round, Table
from games.voiding import void_round
from tests.support.house import joined

PAGE, CSV, XLSX = "/reports/earnings/", "/reports/earnings.csv", "/reports/earnings.xlsx"
CLOSE = "/reports/earnings/close/"
FRIDAY = {"date": "2026-07-10", "reason": "A quiet night"}


def clerk(*permissions):
    user, client = (
        User.objects.create_user("-".join(["clerk", *permissions]), is_staff=True),
        Client(),
    )
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client.force_login(user, PASSWORD_BACKEND)
    return client


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


@pytest.fixture
def odd_texts(evening):
    Table.objects.filter(slug="wheel").update(name="=1+1")
    with open_ledger() as ledger:
        reason = "@SUM(A1)\x07<b>"
        ledger.post(Transfer.Kind.ADJUSTMENT, BANK, OWNER, 1_00, key="odd", reason=reason)


def test_the_page_leads_with_the_three_figures(evening, staff):
    page = staff.get(PAGE).text
    figures = re.findall(r'data-figure="(\w+)"[^>]*>([^<]+)', page)
    assert figures == [("commissions", "3.00"), ("bets", "−26.00"), ("total", "−23.00")]
    assert page.count('<svg class="chart"') == 2
    assert "style=" not in page


def test_the_open_day_is_provisional_until_it_ends(evening, staff, clock):
    assert 'data-status="open">provisional' in staff.get(PAGE).text
    clock.shift(timedelta(days=1))
    assert "provisional" not in staff.get(PAGE, {"date": "2026-07-10"}).text


def test_each_chart_has_its_figures_as_text(evening, staff):
    page = words(staff.get(PAGE))
    assert "2026-07-10 provisional 3.00 −26.00 −23.00" in page
    assert "21:00 3.00 −26.00 −23.00" in page


def test_a_long_range_is_charted_by_week(evening, staff):
    page = words(staff.get(PAGE, {"from": "2026-04-04"}))
    assert "By week" in page
    assert "2026-07-04 – 2026-07-10 provisional 3.00 −26.00 −23.00" in page


def test_a_day_without_play_says_so(staff):
    assert "No play so far" in staff.get(PAGE).text
    assert "before the casino opened" in staff.get(PAGE, {"date": "1900-01-01"}).text


def test_a_voided_round_is_shown_apart_from_the_stakes(evening, staff):
    void_round(Round.objects.get(pk="european-1"), Attribution(None, "A fault"))
    assert "European roulette 0.00 – – – 0 0.00 0.00 1 (5.00) – –" in words(staff.get(PAGE))


@pytest.mark.parametrize("path", [PAGE, CSV, XLSX])
def test_it_takes_staff_with_the_permission(house, client, path):
    assert client.get(path).status_code == 302
    client.force_login(joined("Cy").user, PASSWORD_BACKEND)
    assert client.get(path).status_code == 302
    assert clerk().get(path).status_code == 403
    assert clerk("view_closedday").get(path).status_code == 200


class TestTexts:
    def test_they_stay_text_on_the_page(self, odd_texts, staff):
        assert "&lt;b&gt;" in staff.get(PAGE).text

    def test_they_stay_text_in_csv(self, odd_texts, staff):
        response = staff.get(CSV, {"from": "2026-07-09"})
        assert "earnings-2026-07-09-to-2026-07-10.csv" in response["Content-Disposition"]
        rows = list(csv.reader(io.StringIO(response.text)))
        assert ["Total", "-23.00"] in rows
        assert ["Roulette", "'=1+1", "1", "11.00", "37.00", "-26.00"] in [row[:6] for row in rows]
        assert ["-1.00", "'@SUM(A1)\x07<b>"] in [row[-2:] for row in rows]

    def test_they_stay_text_in_a_workbook(self, odd_texts, staff):
        book = load_workbook(io.BytesIO(staff.get(XLSX).content))
        name = book["By game and table"]["B2"]
        assert (name.value, name.data_type) == ("=1+1", "s")
        assert book["Staff corrections"]["F2"].value == "@SUM(A1)<b>"
        assert list(book["By day"].values)[1][:4] == (
            datetime.fromisoformat("2026-07-10"),
            3,
            -26,
            -23,
        )


class TestTheCloseButton:
    def test_it_closes_the_day_that_it_names_once(self, evening, staff):
        assert 'name="date" value="2026-07-10"' in staff.get(PAGE).text
        assert "The day is closed" in staff.post(CLOSE, FRIDAY, follow=True).text
        assert "already closed" in staff.post(CLOSE, FRIDAY, follow=True).text
        assert ClosedDay.objects.get().total == -23_00
        assert StaffAction.objects.get(reason="A quiet night").staff.username == "manager"
        assert CLOSE not in staff.get(PAGE).text  # Saturday has not begun

    @pytest.mark.parametrize(
        ("change", "cause"),
        [
            ({"reason": " "}, "a reason"),
            ({"date": "x"}, "its date"),
            ({"date": "9999-12-31"}, "not begun"),
        ],
    )
    def test_a_wrong_request_closes_nothing(self, staff, change, cause):
        assert cause in staff.post(CLOSE, FRIDAY | change, follow=True).text
        assert not ClosedDay.objects.exists()

    def test_it_takes_its_own_permission(self, house):
        reader = clerk("view_closedday")
        assert CLOSE not in reader.get(PAGE).text
        assert reader.post(CLOSE, FRIDAY).status_code == 403
        assert clerk("close_day").post(CLOSE, FRIDAY).status_code == 302
        assert ClosedDay.objects.exists()
