"""A form that was left open while a colleague changed the same thing."""

import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from accounts.backoffice.editing import EditableAdmin
from accounts.models import DoorPolicy, Exclusion, Player, StaffAction, User
from cashier.models import BrentPrice, CashierPolicy
from games.models import Table
from nights.models import Hosting, Projector
from tests.support.back_office import do, last_action, member_of
from tests.support.files import imported
from tests.support.forms import errors_on, form_on, opened, told
from tests.support.house import joined, set_floor
from tests.support.people import PASSWORD

CLASH = "Someone else has changed this, so nothing was saved."
DOOR = "/admin/accounts/doorpolicy/1/change/"


@pytest.fixture
def colleague(house):
    return member_of("manager")


def address_of(row):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/change/"


def save(form, **typed):
    return form.send(why="Because", **typed)


def meanwhile(page):
    section = re.search(r'<section class="meanwhile".*?<dl>(.*?)</dl>', page.text, re.DOTALL)
    return " ".join(unescape(strip_tags(section[1])).split())


def wheel():
    return Table.objects.get(slug="wheel")


def clerk():
    return User.objects.create_user("clerk", password=PASSWORD, is_staff=True)


def exclusion():
    return Exclusion.objects.create(document="X1234567L", reason="other")


def price():
    return BrentPrice.objects.create(date="2026-07-10", price=80_00)


# For each: an entry, one field with two values, and another field with one.
ENTRIES = {
    Player: (lambda: joined("Ana"), "address", "Here 1", "There 2", {"first_name": "Anna"}),
    Exclusion: (exclusion, "name", "Ana", "Bo", {"reason": "cheat"}),
    User: (clerk, "username", "ana", "bo", {"is_active": None}),
    DoorPolicy: (DoorPolicy.current, "capacity", "20", "30", {"photo_check": "on"}),
    BrentPrice: (price, "price", "81.00", "82.00", {"date": "09/07/2026"}),
    CashierPolicy: (
        CashierPolicy.current, "brent_factor", "0.03", "0.04", {"loss_limit": "50.00"},
    ),
    Table: (wheel, "min_stake", "1.00", "2.00", {"name": "La Rueda"}),
}  # fmt: skip
each_entry = pytest.mark.parametrize(
    ("make", "field", "theirs", "mine", "other"),
    ENTRIES.values(),
    ids=[model.__name__ for model in ENTRIES],
)


def test_every_list_that_can_be_edited_is_tried():
    registered = admin.site._registry.items()
    editable = {model for model, each in registered if isinstance(each, EditableAdmin)}
    assert editable | {Table} == ENTRIES.keys()


@each_entry
def test_changes_to_different_fields_are_both_kept(
    staff, colleague, make, field, theirs, mine, other
):
    ((name, value),), address = other.items(), address_of(make())
    forms = opened(staff, address), opened(colleague, address)
    told(save(forms[1], **other))
    said = " ".join(told(save(forms[0], **{field: mine})))
    assert "saved 1 change" in said
    assert "1 change that someone else made meanwhile was kept" in said
    now = opened(staff, address)
    assert (now[field], now.fields.get(name)) == (mine, value and [value])
    _action, before, after = last_action()
    assert (list(before), list(after)) == ([field], [field])


@each_entry
def test_a_clash_is_refused_once_with_what_changed_and_what_was_typed(
    staff, colleague, make, field, theirs, mine, other
):
    ((name, value),), address = other.items(), address_of(make())
    form = opened(staff, address)
    told(save(opened(colleague, address), **{field: theirs}))
    page = save(form, **{field: mine}, **other)
    assert CLASH in errors_on(page)
    assert f"is now {theirs}" in meanwhile(page)
    assert (opened(staff, address)[field], StaffAction.objects.count()) == (theirs, 1)
    again = form_on(page)
    assert (again[field], again.fields.get(name)) == (mine, value and [value])
    assert "saved 2 changes" in told(again.send())[0]
    assert opened(staff, address)[field] == mine


@each_entry
def test_saving_what_is_already_so_is_said_and_not_recorded(
    staff, colleague, make, field, theirs, mine, other
):
    address = address_of(make())
    untouched, alike = opened(staff, address), opened(staff, address)
    told(save(opened(colleague, address), **{field: theirs}))
    assert "nothing was saved" in told(save(untouched))[0]
    assert "nothing was saved" in told(save(alike, **{field: theirs}))[0]
    assert (opened(staff, address)[field], StaffAction.objects.count()) == (theirs, 1)


@each_entry
def test_a_form_that_does_not_say_what_it_showed_replaces_what_is_stored(
    staff, colleague, make, field, theirs, mine, other
):
    form = opened(staff, address := address_of(make()))
    told(save(opened(colleague, address), **{field: theirs}))
    told(save(form, seen=None, once=None, **{field: mine}))
    assert opened(staff, address)[field] == mine


@each_entry
def test_a_repeat_is_answered_alike_and_undoes_no_later_change(
    staff, colleague, make, field, theirs, mine, other
):
    form = opened(staff, address := address_of(make()))
    first = told(save(form, **{field: mine}))
    told(save(opened(colleague, address), **{field: theirs}))
    assert told(save(form, **{field: mine})) == first
    assert (opened(staff, address)[field], StaffAction.objects.count()) == (theirs, 2)


def test_the_trail_has_what_was_really_replaced(staff):
    form = opened(staff, DOOR)
    set_floor(capacity=20)
    form_on(save(form, capacity=30)).send()
    assert last_action() == ("Changed", {"capacity": 20}, {"capacity": 30})


def test_a_second_change_during_the_question_is_asked_about_too(staff):
    form = opened(staff, DOOR)
    set_floor(capacity=20)
    again = form_on(save(form, capacity=30))
    set_floor(capacity=25)
    assert meanwhile(again.send()) == "Capacity was 20, is now 25"


def test_a_mistake_in_the_form_loses_neither_change(staff):
    form = opened(staff, DOOR)
    set_floor(capacity=20)
    told(form_on(save(form, idle_minutes="soon")).send(idle_minutes=5))
    assert DoorPolicy.objects.values_list("capacity", "idle_minutes").get() == (20, 5)


@pytest.mark.parametrize(
    ("make", "theirs", "mine", "cause"),
    [
        (wheel, {"max_stake": "5"}, {"min_stake": "10"}, "more than “Largest stake”"),
        (CashierPolicy.current, {"max_rate": "2"}, {"min_rate": "2.5"}, "rate"),
    ],
)
def test_two_changes_that_do_not_go_together_are_refused(
    staff, colleague, make, theirs, mine, cause
):
    form = opened(staff, address := address_of(make()))
    told(save(opened(colleague, address), **theirs))
    page = save(form, **mine)
    assert cause in errors_on(page)
    assert "is now" in meanwhile(page)
    assert StaffAction.objects.count() == 1


def test_a_table_that_was_closed_meanwhile_stays_closed(staff, colleague):
    form = opened(staff, address_of(wheel()))
    do(colleague, "games/table/close", wheel())
    told(save(form, name="La Rueda"))
    assert (wheel().name, wheel().is_open) == ("La Rueda", False)


def test_a_machine_changed_after_its_return_was_shown_shows_it_again(staff, colleague):
    address = address_of(machine := Table.objects.get(slug="harvest"))
    previewed = form_on(save(opened(staff, address), price="0.50"))
    prizes = {"prizes-amount": ["15.00", "10.00", ""]}
    told(form_on(save(opened(colleague, address), **prizes)).send())
    page = previewed.send()
    assert "Nothing is saved yet" in page.text
    assert "is now strawberry-strawberry-strawberry 15.00" in meanwhile(page)
    told(form_on(page).send())
    machine.refresh_from_db()
    assert (machine.settings["price"], machine.settings["prizes"][0]["amount"]) == ("0.50", "15.00")


def test_a_role_and_a_password_that_were_changed_meanwhile_stay(staff, colleague):
    (user := clerk()).groups.add(Group.objects.get(name="manager"))
    form = opened(staff, address_of(user))
    told(save(opened(colleague, address_of(user)), groups=None, password1="another-green-baize"))
    told(save(form, username="renamed"))
    user.refresh_from_db()
    assert (user.groups.count(), user.check_password("another-green-baize")) == (0, True)
    assert CLASH in errors_on(save(form, username="renamed", password1="yet-another-baize"))


def test_another_language_or_spelling_is_no_change(staff):
    staff.cookies["django_language"] = "es"
    form = opened(staff, address_of(price()))
    staff.cookies["django_language"] = "en"
    assert "nothing was saved" in told(save(form, price="80,0", date="2026-07-10"))[0]


@pytest.mark.parametrize(
    ("make", "task"),
    [
        (exclusion, "accounts/exclusion/lift"),
        (lambda: joined("Ana"), "accounts/player/erase_player"),
    ],
)
def test_what_was_removed_or_erased_meanwhile_is_not_brought_back(staff, colleague, make, task):
    form = opened(staff, address_of(row := make()))
    do(colleague, task, row)
    assert told(save(form)) == ["Nothing was saved: that was removed while the page was open."]
    assert StaffAction.objects.count() == 1


def test_a_damaged_form_is_shown_again(staff):
    page = save(opened(staff, DOOR), seen="nonsense", capacity=30)
    assert "This page was damaged" in errors_on(page)
    assert "saved 1 change" in told(form_on(page).send())[0]


def lifting(colleague):
    row = exclusion()
    yield f"accounts/exclusion/do/lift/?ids={row.pk}", {}
    told(save(opened(colleague, address_of(row)), reason="cheat"))
    yield "is now Cheat"


def removing_a_price(colleague):
    row = price()
    yield f"cashier/brentprice/do/remove/?ids={row.pk}", {}
    told(save(opened(colleague, address_of(row)), price="90"))
    yield "is now 90.00"


def overriding_the_rate(colleague):
    yield "cashier/transfer/do/rate/", {"rate": "1"}
    do(colleague, "cashier/transfer/rate", rate="3")
    yield "Rate was 2.00%, is now 3.00%"


def announcing(colleague):
    yield "casino/night/do/announce/", {"words": "Cake"}
    do(colleague, "casino/night/announce", words="Fire drill")
    yield "is now Fire drill"


def taking_down(colleague):
    do(colleague, "casino/night/announce", words="Cake")
    yield "casino/night/do/take_down/", {}
    do(colleague, "casino/night/announce", words="Fire drill")
    yield "was Cake, is now Fire drill"
    assert Hosting.current().announcement == ""


def clearing_the_standings(colleague):
    yield "casino/night/do/clear_standings/", {}
    do(colleague, "casino/night/clear_standings")
    yield "Last cleared was –, is now 10 Jul"


def choosing_the_address(colleague):
    Hosting.objects.create(lan_address="192.0.2.7")
    yield "casino/night/do/choose_address/", {}
    Hosting.objects.update(lan_address="192.0.2.8")
    yield "was 192.0.2.7, is now 192.0.2.8"


def turning_a_projector(colleague):
    row, tables = Projector.objects.create(table=wheel()), Table.objects.in_bulk(field_name="slug")
    yield f"casino/projector/do/turn/?ids={row.pk}", {"table": tables["french"].pk}
    do(colleague, "casino/projector/turn", row, table=tables["european"].pk)
    yield "is now European roulette"


@pytest.mark.parametrize(
    "story",
    [
        lifting, removing_a_price, overriding_the_rate, announcing, taking_down,
        clearing_the_standings, choosing_the_address, turning_a_projector,
    ],
)  # fmt: skip
def test_a_task_asks_again_if_what_it_showed_has_changed(staff, colleague, story):
    address, typed = next(steps := story(colleague))
    form = opened(staff, f"/admin/{address}")
    change, recorded = next(steps), StaffAction.objects.count()
    page = save(form, **typed)
    assert change in meanwhile(page)
    assert "Nothing was done" in errors_on(page)
    assert StaffAction.objects.count() == recorded
    told(form_on(page).send())
    assert StaffAction.objects.count() == recorded + 1
    next(steps, None)


def test_an_import_whose_preview_is_out_of_date_is_previewed_again(staff):
    file = SimpleUploadedFile("prices.csv", b"date,price\n2026-06-12,80.25\n")
    form = form_on(staff.post("/admin/files/import/brent/", {"file": file}))
    imported("brent", b"date,price\n2026-06-12,70.00\n")
    page = form.send(confirm="", reason="Because")
    assert "Nothing was imported" in page.text
    assert BrentPrice.objects.get().price == 70_00
    assert "changed 1" in told(form_on(page).send(confirm=""))[0]


def test_saves_that_overlap_keep_every_change(casino):
    staff = casino.start().staff()
    page = staff.get(DOOR).text
    shown = dict(re.findall(r'<input[^>]* name="(\w+)" value="([^"]*)"', page))
    changes = {"capacity": 77, "minimum_age": 21, "idle_minutes": 7, "reminder_minutes": 45}
    with ThreadPoolExecutor() as taps:
        sent = [shown | {"why": "Because", name: value} for name, value in changes.items()]
        answers = taps.map(lambda form: staff.post(DOOR, **form).status_code, sent)
        assert list(answers) == [302] * len(changes)
    stored = casino.sql(f"SELECT {', '.join(changes)} FROM accounts_doorpolicy")
    assert stored == [tuple(changes.values())]
