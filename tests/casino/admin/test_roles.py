import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.db import IntegrityError, transaction
from django.test import Client

from accounts.models import Exclusion, StaffAction, User
from cashier.models import BrentPrice
from casino.setup.roles import ROLES
from tests.support import nights
from tests.support.back_office import do, last_action, member_of
from tests.support.house import Worker, guest
from tests.support.people import PASSWORD

DOOR = {"player", "exclusion", "doorentry", "chatline", "ticket"}
CASHIER = {"purse", "transfer", "brentprice"}
MANAGER = DOOR | CASHIER | {"table", "round", "user", "staffaction", "doorpolicy", "cashierpolicy"}
MANAGER |= {"hosting", "projector", "night"}
DOOR_TASKS = {"confirm", "check_out", "exclude_players", "login_link", "lift", "mute", "unmute"}
DOOR_TASKS |= {"set_passport_apart", "let_through"}
CASHIER_TASKS = {"adjust", "correct", "capital", "takings", "rate", "remove"}
MANAGER_TASKS = DOOR_TASKS | CASHIER_TASKS | {"erase_player", "close", "reopen", "restart", "void"}
MANAGER_TASKS |= {"announce", "take_down", "last_orders", "reopen_casino", "clear_standings"}
MANAGER_TASKS |= {"make_link", "turn", "revoke", "choose_address", "resume"}
MANAGER_TASKS |= {"run_again", "rehearse", "make", "replace"}


@pytest.fixture
def evening(staff):
    table, ana = Worker("wheel"), guest("Ana")
    table.do(ana, "bet", spot="red", stake="1"), table.do(ana, "ready")
    table.do(ana, "say", text="Hello")
    Exclusion.objects.create(document="12345678Z", reason="other")
    BrentPrice.objects.create(date="2026-07-10", price=80_00)
    do(staff, "cashier/transfer/rate", rate="1")
    nights.ticket_for(nights.planned(), hold="age")
    do(staff, "casino/night/announce", words="Welcome")
    do(staff, "casino/projector/make_link", table=table.table.pk)


def lists():
    return {each.opts.model_name: each for each in admin.site._registry.values()}


def test_every_permission_of_a_role_exists(house):
    for name, codenames in ROLES.items():
        granted = Permission.objects.filter(group__name=name).values_list("codename", flat=True)
        assert set(granted) == codenames


@pytest.mark.parametrize(
    ("role", "may_see", "may_do"),
    [
        ("door", DOOR, DOOR_TASKS),
        ("cashier", CASHIER, CASHIER_TASKS),
        ("desk", set(), set()),  # its work is all at /desk/
        ("manager", MANAGER, MANAGER_TASKS),
    ],
)
def test_each_role_can_do_its_own_job_and_no_other(evening, role, may_see, may_do):
    desk, seen, offered = member_of(role), set(), set()
    assert set(lists()) == MANAGER
    for name, listing in lists().items():
        row = listing.model._default_manager.order_by("pk").last()
        pages = [listing.url_of("changelist"), listing.url_of("change", row.pk)]
        statuses = {desk.get(page, follow=True).status_code for page in pages}
        assert statuses == {200} or 200 not in statuses, name
        seen |= {name} if 200 in statuses else set()
        for task in listing.tasks:
            status = desk.post(listing.url_of("task", task), {"ids": row.pk}).status_code
            offered |= {task} if status != 403 else set()
    assert (seen, offered) == (may_see, may_do)
    sees_earnings = role in {"cashier", "manager"}
    assert ("earnings" in desk.get("/admin/").context) == sees_earnings
    assert (desk.get("/reports/earnings/").status_code == 200) == sees_earnings


def test_the_cashier_cannot_get_at_personal_data(evening):
    desk = member_of("cashier")
    assert "Ejemplo" not in desk.get("/admin/cashier/purse/1/change/", follow=True).text
    assert desk.get("/admin/cashier/purse/", {"document__startswith": "4"}).status_code == 400


def test_not_even_a_superuser_can_change_or_delete_history(evening, staff):
    for name in ("transfer", "round", "staffaction", "doorentry"):
        listing = lists()[name]
        row = listing.model._default_manager.first()
        for page in (
            listing.url_of("change", row.pk),
            listing.url_of("delete", row.pk),
            listing.url_of("add"),
        ):
            assert staff.post(page, {"post": "yes"}).status_code == 403
    with pytest.raises(IntegrityError), transaction.atomic():
        StaffAction.objects.update(reason="")


def test_a_manager_makes_staff_accounts_but_cannot_touch_the_owners(staff):
    desk, door = member_of("manager"), Group.objects.get(name="door")
    form = {"username": "Pau", "password1": PASSWORD, "groups": door.pk, "is_active": "on"}
    desk.post("/admin/accounts/user/add/", form | {"why": "Tonight", "is_superuser": "on"})
    assert last_action()[2] == {
        "username": "•••",
        "password1": "•••",
        "groups": ["door"],
        "is_active": True,
    }
    pau = Client()
    pau.post("/admin/login/", {"username": "pau", "password": PASSWORD})
    assert [
        pau.get(f"/admin/{each}/").status_code for each in ("accounts/player", "games/table")
    ] == [200, 403]
    owner = User.objects.get(is_superuser=True)
    desk.post(
        f"/admin/accounts/user/{owner.pk}/change/", form | {"username": "Mine", "why": "Coup"}
    )
    assert User.objects.get(is_superuser=True).password == owner.password


@pytest.mark.parametrize(
    "address",
    [
        "cashier/transfer/?kind__regex=(",
        "cashier/transfer/?day__year=99999",
        "cashier/transfer/?kind__exact=%00",
        "cashier/brentprice/?date__year=9999",
        pytest.param(  # PostgreSQL can count back that far
            "accounts/doorentry/?at__gte=0001-01-01T00:00:00%2B14:00",
            marks=pytest.mark.own_database,
        ),
        "games/round/%00/change/",
        "accounts/exclusion/do/lift/?ids=" + ",".join(map(str, range(501))),
    ],
    ids=lambda address: address[:40],
)
def test_a_damaged_address_is_refused_in_words(evening, staff, address):
    page = staff.get(f"/admin/{address}")
    assert (page.status_code, "cannot be read" in page.text) == (400, True)


def test_a_task_takes_at_most_500_entries(staff):
    Exclusion.objects.bulk_create(
        Exclusion(document=f"AB{n:04}", reason="other") for n in range(501)
    )
    everything = {"action": "lift", "select_across": 1, "index": 0, "_selected_action": 1}
    assert "at most 500" in staff.post("/admin/accounts/exclusion/", everything, follow=True).text
