"""The host's pages are where they were released, whatever their models are now called."""

import re
from collections import Counter

from django.apps import apps

from accounts.audit_trail import audit_name_of
from accounts.models import StaffAction
from games.models import Table
from nights.models import Hosting, Projector
from tests.support.back_office import do, member_of


def test_the_section_keeps_its_place_name_and_address(staff):
    sections = staff.get("/admin/").context["app_list"]
    assert [(each["name"], each["app_url"]) for each in sections] == [
        ("Door", "/admin/accounts/"),
        ("Cashier", "/admin/cashier/"),
        ("The night", "/admin/casino/"),
        ("Games", "/admin/games/"),
    ]
    (section,) = staff.get("/admin/casino/").context["app_list"]
    assert [each["admin_url"] for each in section["models"]] == [
        "/admin/nights/night/",
        "/admin/casino/projector/",
        "/admin/nights/ticket/",
    ]


def test_bookmarks_open_and_no_link_leads_elsewhere(house):
    manager, link = member_of("manager"), Projector.objects.create(table=Table.objects.first())
    for address in (
        "",
        "casino/",
        "casino/night/do/announce/",
        "casino/projector/?o=-2",
        f"casino/projector/{link.pk}/change/?_changelist_filters=o%3D-2",
        f"casino/projector/do/turn/?ids={link.pk}",
    ):
        page = manager.get(f"/admin/{address}")
        assert page.status_code == 200, address
        released = re.findall(r'"/admin/(casino|nights)/(?!night/add|night/"|ticket/)', page.text)
        assert set(released) == {"casino"}, address


def test_a_form_sent_to_its_released_address_is_done_once(staff):
    form = {"table": Table.objects.get(slug="wheel").pk, "why": "Because", "once": "left-open"}
    answers = {staff.post("/admin/casino/projector/do/make_link/", form).url for _ in range(2)}
    assert answers == {f"/admin/casino/projector/{Projector.objects.get().pk}/change/"}


def test_the_history_has_the_entries_from_before_and_after_the_move(staff):
    earlier = StaffAction.objects.create(action="Made an announcement", subject="night 1")
    do(staff, "casino/night/announce", words="Cake")
    assert Hosting.current().announcement == "Cake"
    history = staff.get("/admin/casino/night/1/history/", follow=True).context["cl"].result_list
    assert set(history) == {earlier, StaffAction.objects.latest("pk")}


def test_no_two_models_share_a_name_in_the_audit_trail():
    names = Counter(map(audit_name_of, apps.get_models()))
    assert [name for name, count in names.items() if count > 1] == []
