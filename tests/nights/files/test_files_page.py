"""A night's files in the back office."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import StaffAction
from casino.files.kinds import EXPORTS
from nights.models import Night
from tests.support.files import exported, sample
from tests.support.nights import arrived, opened, planned, ticket_for

GUESTS = "/admin/files/import/guests/?night=spring"


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path))


def sent(client, address, content):
    return client.post(address, {"file": SimpleUploadedFile("file", content)})


def confirmed(client, address, preview):
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', preview.text))
    return client.post(address, hidden | {"confirm": "", "reason": "For the night"})


def test_a_night_file_is_previewed_and_leads_to_its_night(staff):
    address = "/admin/files/import/night/"
    preview = sent(staff, address, sample("night.toml"))
    assert "<td>[night]</td><td>minutes</td><td></td><td>150</td>" in preview.text
    assert not Night.objects.exists()
    assert confirmed(staff, address, preview).url == "/nights/spring/host/"
    action = StaffAction.objects.get()
    assert (action.staff.username, action.action) == ("manager", "Planned a night")


def test_a_guest_list_is_previewed_and_added_once(staff):
    night = planned()
    assert f'action="{GUESTS}"' in staff.get(GUESTS).text
    preview = sent(staff, GUESTS, b"name,dni\n<b>Ana,12345678Z")
    assert "<td>&lt;b&gt;Ana</td><td>500.00</td><td></td><td>••••••78Z</td>" in preview.text
    assert not night.tickets.exists()
    assert [confirmed(staff, GUESTS, preview).url for _tap in range(2)] == [
        "/nights/spring/host/"
    ] * 2
    assert night.tickets.get().document == "12345678Z"


def test_a_preview_that_has_gone_stale_is_shown_again(staff):
    night = planned()
    preview = sent(staff, GUESTS, b"Ana\nEva")
    ticket_for(night, "Eva")
    assert "changed while the preview was open" in confirmed(staff, GUESTS, preview).text
    assert night.tickets.count() == 1


def test_a_refused_list_can_be_tried_again_for_the_same_night(staff):
    planned()
    page = sent(staff, GUESTS, b"name,chips\nAna,lots").text
    assert ("Line 2: “lots”" in page, f'action="{GUESTS}"' in page) == (True, True)


def test_each_download_is_what_the_command_writes(staff):
    arrived(opened(), "Ana")
    for kind in (name for name in EXPORTS if EXPORTS[name].of_a_night):
        response = staff.get(f"/admin/files/export/{kind}/?night=spring")
        assert response.getvalue().decode() == exported(kind, "--night", "spring")
        assert f'filename="{kind}-spring.' in response["Content-Disposition"]
        assert StaffAction.objects.get(subject=kind).after == {"night": "spring"}


def test_the_page_offers_the_night_that_is_on_or_the_one_chosen(staff):
    def offered(query=""):
        return set(re.findall(r"/\?night=(\w+)", staff.get(f"/admin/files/{query}").text))

    assert offered() == set()
    opened(), planned("summer")
    assert (offered(), offered("?night=summer")) == ({"spring"}, {"summer"})


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("export/tickets/", "That file belongs to a night."),
        ("import/guests/?night=%07", "There is no night “?”."),
        ("export/ledger/?night=spring", "That kind of file takes no night."),
    ],
)
def test_an_address_with_the_wrong_night_says_so(staff, address, said):
    planned()
    assert said in staff.get(f"/admin/files/{address}", follow=True).text
    assert not StaffAction.objects.exists()
