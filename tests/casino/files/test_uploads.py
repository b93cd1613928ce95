"""The staff's page for imports and exports."""

import re
import time

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts.login import PASSWORD_BACKEND
from accounts.models import DoorPolicy, Exclusion, StaffAction, User
from casino.files.text_files import LARGEST
from casino.files.uploads import MINUTES_KEPT, discard_old_uploads
from tests.support.files import exported, sample
from tests.support.systems import is_private

CLEAN = sample("exclusions/clean.csv")
PERMISSIONS = {
    "add_exclusion": "import/exclusions", "view_exclusion": "export/exclusions",
    "add_brentprice": "import/brent", "view_brentprice": "export/brent",
    "add_closedday": "import/earnings", "view_closedday": "export/earnings",
    "change_table": "import/floor", "view_table": "export/floor",
    "view_transfer": "export/ledger", "view_round": "export/rounds",
}  # fmt: skip


@pytest.fixture(autouse=True)
def kept(tmp_path, monkeypatch):
    """Lists the uploads that are on disk."""
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path))
    return lambda: list(tmp_path.glob("uploads/*"))


def upload(client, kind, content):
    file = SimpleUploadedFile("list.csv", content)
    return client.post(f"/admin/files/import/{kind}/", {"file": file})


def answer(client, page, path=None, **fields):
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))
    return client.post(path or page.request["PATH_INFO"], hidden | fields, follow=True)


def member_of_staff(*codenames):
    user, client = User.objects.create_user("colleague", is_staff=True), Client()
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    client.force_login(user, PASSWORD_BACKEND)
    return client


def test_a_preview_masks_documents_and_changes_nothing(staff):
    page = upload(staff, "exclusions", CLEAN)
    assert "••••••78Z" in page.text
    assert "Muñoz Ejemplo" in page.text
    assert "1234567" not in page.text
    assert not Exclusion.objects.exists()


def test_confirming_imports_the_file_that_was_previewed(staff, kept):
    page, other = upload(staff, "exclusions", CLEAN), upload(staff, "exclusions", b"87654321X")
    assert "Added 3" in answer(staff, page, confirm="", reason="The region's list").text
    assert exported("exclusions") == CLEAN.decode()
    action = StaffAction.objects.get()
    assert (action.staff.username, action.reason) == ("manager", "The region's list")
    answer(staff, other, cancel="")
    assert (Exclusion.objects.count(), kept()) == (3, [])
    assert "no longer here" in answer(staff, page, confirm="", reason="Again").text


def test_confirming_needs_a_reason(staff):
    page = answer(staff, upload(staff, "exclusions", CLEAN), confirm="", reason=" ")
    assert "This field is required" in page.text
    assert not Exclusion.objects.exists()
    assert "Added 3" in answer(staff, page, confirm="", reason="Now with one").text


def test_an_unclear_date_is_asked_about(staff):
    question = upload(staff, "brent", b"date,price\n01/02/2026,80")
    assert "1 February 2026" in question.text
    assert "2 January 2026" in question.text
    answer(staff, answer(staff, question, dates="mdy"), confirm="", reason="Prices")
    assert exported("brent") == "date,price\n2026-01-02,80.00\n"


def test_a_floor_shows_each_setting_before_and_after(staff):
    page = upload(staff, "floor", b"[house]\ncapacity = 200")
    assert "<td>capacity</td><td>500</td><td>200</td>" in page.text
    assert DoorPolicy.current().capacity == 500
    answer(staff, page, confirm="", reason="A smaller room")
    assert DoorPolicy.current().capacity == 200
    action = StaffAction.objects.get()
    assert (action.before, action.after) == ({"[house] capacity": 500}, {"[house] capacity": 200})


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: sample("exclusions/wrong-letter.csv"), "Line 3: The check letter"),
        (lambda: b"", "The file is empty."),
        (lambda: b"1" * (LARGEST + 1), "<li>The file is larger than 20 MB."),
        (lambda: b"document,name\n", "This file would change nothing."),
    ],
)
def test_a_file_that_leads_nowhere_is_not_kept(staff, kept, make, words):
    assert words in upload(staff, "exclusions", make()).text
    assert kept() == []


def test_a_form_without_a_file_says_so(staff):
    assert "Choose a file first." in staff.post("/admin/files/import/brent/").text


def test_a_preview_that_is_left_open_expires(staff, kept, clock):
    upload(staff, "exclusions", CLEAN)
    (file,) = kept()
    assert is_private(file)
    clock.shift(file.stat().st_mtime - time.time() + MINUTES_KEPT * 60 - 1)
    discard_old_uploads()
    assert kept() == [file]
    clock.shift(2)
    discard_old_uploads()
    assert kept() == []


def test_an_upload_serves_only_its_sender_and_its_kind(staff):
    page, confirmed = upload(staff, "exclusions", CLEAN), {"confirm": "", "reason": "Mine"}
    assert "no longer here" in answer(member_of_staff("add_exclusion"), page, **confirmed).text
    assert "no longer here" in answer(staff, page, "/admin/files/import/brent/", **confirmed).text
    assert not Exclusion.objects.exists()


@pytest.mark.parametrize(("codename", "allowed"), PERMISSIONS.items())
def test_each_kind_has_its_own_permission(house, codename, allowed):
    client = member_of_staff(codename)
    allowed = {allowed, "export/bets"} if codename == "view_round" else {allowed}
    assert {*re.findall(r"/admin/files/(\w+/\w+)/", client.get("/admin/files/").text)} == allowed
    for path in [*PERMISSIONS.values(), "export/bets"]:
        send = client.post if path.startswith("import") else client.get
        assert send(f"/admin/files/{path}/").status_code == (200 if path in allowed else 403)


def test_the_page_is_for_staff_with_some_use_for_it(house, client):
    assert client.get("/admin/files/export/exclusions/").status_code == 302
    assert member_of_staff().get("/admin/files/").status_code == 403
