"""Staff are told what really happened, and a form that is sent twice is done once."""

from copy import deepcopy

import pytest
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts import door
from accounts.models import Exclusion, Player, StaffAction, User
from cashier.models import BrentPrice, Transfer
from games.models import Round, Table
from nights.models import Hosting, Projector
from tests.support import nights
from tests.support.back_office import do
from tests.support.forms import errors_on, form_on, forms_on, opened, told
from tests.support.house import Worker, guest, joined, set_floor
from tests.support.people import PASSWORD

GONE = "1 entry is no longer there, so nothing was done to it."


def task_page(staff, task, *rows):
    ids = ",".join(str(getattr(row, "pk", row)) for row in rows)
    return opened(staff, "/admin/{}/{}/do/{}/?ids=".format(*task.split("/")) + ids)


def said_after(staff, task, *rows, **typed):
    return told(task_page(staff, task, *rows).send(why="Because", **typed))


def ana(**state):
    Player.objects.filter(pk=(player := joined("Ana")).pk).update(**state)
    return [player]


def held():
    set_floor(photo_check=True)
    return ana()


def line(**state):
    Worker("wheel").do(speaker := guest("Ana"), "say", text="Hello")
    Player.objects.update(**state)
    return speaker.player.chatline_set.all()


def table(slug="wheel", **state):
    (tables := Table.objects.filter(slug=slug)).update(**state)
    return tables


def round_in_play():
    (wheel := Worker("wheel")).do(guest("Ana"), "bet", spot="red", stake="1")
    return [wheel.round]


def projector():
    return [Projector.objects.create(table=table().get())]


def chosen_address():
    Hosting.objects.create(lan_address="192.0.2.7")
    return []


def exclusion():
    return [Exclusion.objects.create(document="X1234567L", reason="other")]


def price():
    return [BrentPrice.objects.create(date="2026-07-10", price=80_00)]


def night():
    return [nights.planned()]


def ticket(**state):
    return [nights.ticket_for(nights.planned(), **state)]


def case(rows, first, again=None, after=None, **typed):
    """`again` is said to a colleague whose page was open too. Without it, theirs is done anew."""
    return rows, first, again, after, typed


MUTED = "Muted 1 player: Ana.", "1 player was already muted: Ana."
UNMUTED = "Unmuted 1 player: Ana.", "1 player was not muted: Ana."
TASKS = {
    "accounts/player/confirm": case(
        held, "Confirmed 1 guest, who is inside: Ana.", "1 guest had nothing to be checked: Ana."
    ),
    "accounts/player/check_out": case(
        ana, "Checked out 1 player: Ana.", "1 player was already outside: Ana."
    ),
    "accounts/player/exclude_players": case(
        ana, "Excluded 1 player (with no end): Ana.", "1 player was already excluded"
    ),
    "accounts/player/erase_player": case(
        ana, "Erased their personal data.", "1 player had already been erased"
    ),
    "accounts/player/set_passport_apart": case(
        list,
        "The passport is set apart.",
        document="X1234567",
        birth_date="1990-05-17",
    ),
    "accounts/player/mute": case(ana, *MUTED),
    "accounts/player/unmute": case(lambda: ana(is_muted=True), *UNMUTED),
    "games/chatline/mute": case(line, *MUTED),
    "games/chatline/unmute": case(lambda: line(is_muted=True), *UNMUTED),
    "accounts/exclusion/lift": case(exclusion, "Lifted 1 exclusion", GONE),
    "cashier/brentprice/remove": case(price, "Removed 1 price", GONE),
    "cashier/purse/adjust": case(ana, "Added 5.00 to 1 purse: Ana.", amount="5"),
    "cashier/purse/correct": case(ana, "The chips of Ana: added 5.00, which makes", amount="5"),
    "cashier/transfer/capital": case(list, "capital: took away 5.00", amount="5", direction=-1),
    "cashier/transfer/takings": case(
        list, "Harvest: added 5.00, which makes 205.00.", amount="5", machine="harvest"
    ),
    "cashier/transfer/rate": case(list, "Today's rate is now 3.00%.", "Nothing was", rate="3"),
    "games/table/close": case(
        table, "Closed 1 table: House roulette.", "1 table was already closed: House roulette."
    ),
    "games/table/reopen": case(
        lambda: table(is_open=False), "Reopened 1 table", "1 table was already open"
    ),
    "games/table/restart": case(
        lambda: table("harvest", stopped_on="2026-07-10"), "Restarted 1", "1 had not stopped"
    ),
    "games/table/resume": case(
        lambda: table(fault="A fault"), "Resumed 1 table", "1 table was not halted"
    ),
    "games/round/void": case(round_in_play, "Voided 1 round, and gave back", "1 was refused"),
    "casino/night/announce": case(list, "is showing", "Nothing was done", words="Cake"),
    "casino/night/take_down": case(list, "taken down", "Nothing was done", after="announce"),
    "casino/night/last_orders": case(list, "Last orders have been called.", "called already"),
    "casino/night/reopen_casino": case(list, "open again", "open already", after="last_orders"),
    "casino/night/clear_standings": case(list, "start afresh", "Nothing was done"),
    "casino/night/choose_address": case(chosen_address, "now join at", "Nothing was done"),
    "casino/projector/make_link": case(list, "Made a projector link for House roulette."),
    "casino/projector/turn": case(
        projector, "now shows French roulette", "Nothing was done", table="french"
    ),
    "casino/projector/revoke": case(projector, "Revoked 1 link", GONE),
    "nights/night/run_again": case(night, "Spring night 2 is planned."),
    "nights/night/rehearse": case(night, "Rehearsal: Spring night is planned."),
    "nights/ticket/make": case(night, "The ticket is made.", name="Ana"),
    "nights/ticket/replace": case(ticket, "This is the new ticket.", "Nothing was done"),
    "nights/ticket/let_through": case(
        lambda: ticket(hold="age"), "waits no longer", "was not waiting", birth_date="1990-05-17"
    ),
    "nights/ticket/remove": case(ticket, "Removed 1 ticket.", GONE),
}


def all_that_was_done():
    return [each.objects.count() for each in (StaffAction, Transfer, Projector, Table, Round)]


def test_every_task_is_tried():
    tasks = {
        f"{each.url_prefix}/{name}" for each in admin.site._registry.values() for name in each.tasks
    }
    assert tasks == {*TASKS, "accounts/player/login_link"}


@pytest.mark.parametrize("task", TASKS)
def test_a_task_is_done_once_and_says_what_it_did(staff, task):
    make, first, again, after, typed = TASKS[task]
    if after:
        do(staff, f"casino/night/{after}", words="Cake")
    slugs = {name: table(typed[name]).get().pk for name in {"table", "machine"} & typed.keys()}
    rows, typed = list(make()), typed | slugs | {"why": "Because"}
    mine, theirs = task_page(staff, task, *rows), task_page(staff, task, *rows)
    recorded = StaffAction.objects.count()
    (said,), done = told(answer := mine.send(**typed)), all_that_was_done()
    assert first in said
    assert StaffAction.objects.count() == recorded + 1

    repeat = mine.send(**typed)
    assert (repeat.url, told(repeat)) == (answer.url, [said])
    assert all_that_was_done() == done

    late = theirs.send(**typed)
    assert (again or first[:20]) in (errors_on(late) or " ".join(told(late)))
    assert (all_that_was_done() == done) == bool(again)


def test_a_login_link_that_is_asked_for_twice_is_the_same_link(staff, clock):
    form = task_page(staff, "accounts/player/login_link", *ana())
    first = form.send().context["link"]
    clock.shift(5)
    assert (form.send().context["link"], StaffAction.objects.count()) == (first, 1)


@pytest.mark.parametrize(
    ("address", "typed"),
    [
        ("accounts/exclusion/add/", {"document": "X1234567L", "reason": "cheat"}),
        ("accounts/user/add/", {"username": "clerk", "password1": PASSWORD}),
        ("cashier/brentprice/add/", {"price": "80"}),
        ("games/table/add/?game=roulette", {"name": "La Rueda", "rules": "french"}),
    ],
)
def test_an_entry_that_is_sent_twice_is_added_once(staff, address, typed):
    form = opened(staff, f"/admin/{address}")
    first = told(form.send(why="Because", **typed))
    assert told(form.send(why="Because", **typed)) == first
    assert StaffAction.objects.count() == 1


def test_an_import_that_is_confirmed_twice_is_done_once(staff):
    file = SimpleUploadedFile("prices.csv", b"date,price\n2026-06-12,80.25\n")
    form = form_on(staff.post("/admin/files/import/brent/", {"file": file}))
    answers = [told(form.send(confirm="", reason="Because")) for _ in range(2)]
    assert answers == [["Brent prices. Added 1, changed 0; 0 already on file."]] * 2
    assert StaffAction.objects.count() == 1


def test_a_day_is_closed_once_and_a_colleague_is_told_that_it_was(staff):
    mine, theirs = (opened(staff, "/reports/earnings/") for _ in range(2))
    first = told(mine.send(reason="Because"))
    assert "The day is closed" in first[0]
    assert told(mine.send(reason="Because")) == first
    assert "was already closed, so nothing changed" in told(theirs.send(reason="Because"))[0]
    assert StaffAction.objects.count() == 1


def test_an_edit_of_ones_own_account_whose_answer_is_lost_keeps_the_login(staff):
    form = opened(staff, f"/admin/accounts/user/{User.objects.get().pk}/change/")
    assert "password1" not in form.fields
    cookies, first = deepcopy(staff.cookies), told(form.send(username="boss", why="Because"))
    staff.cookies = cookies
    assert told(form.send(username="boss", why="Because")) == first
    assert first == ["boss: saved 1 change (Username)."]


def test_logging_out_twice_leads_to_the_same_page(staff):
    (form, _language) = forms_on(staff.get("/admin/password_change/done/"))
    assert [form.send().url for _ in range(2)] == ["/", "/"]


def test_each_guest_is_counted_under_what_became_of_them(staff):
    inside = joined("Ana")
    set_floor(photo_check=True, capacity=2)
    guests = [joined(name) for name in ("Bo", "Cy", "Di")]
    assert said_after(staff, "accounts/player/confirm", inside, *guests, 999_999) == [
        "Confirmed 1 guest, who is inside: Bo.",
        "Confirmed 2 guests, who are in line for a place: Cy, Di.",
        "1 guest had nothing to be checked: Ana.",
        GONE,
    ]
    assert StaffAction.objects.count() == 3


def test_a_long_list_is_counted_whole_and_named_in_part(staff):
    players = [joined(f"Guest{number}") for number in range(13)]
    door.check_out(players[0])
    done, skipped = said_after(staff, "accounts/player/check_out", *players)
    assert done.startswith("Checked out 12 players: Guest1, ")
    assert done.endswith("Guest10 and 2 more.")
    assert skipped == "1 player was already outside: Guest0."


def test_a_round_that_cannot_be_voided_does_not_keep_the_others_from_it(staff):
    (open_round,), french, bo = round_in_play(), Worker("french"), guest("Bo")
    french.do(bo, "bet", spot="red", stake="1")
    finished = french.round
    french.do(bo, "ready")
    done, refused = said_after(staff, "games/round/void", open_round, finished)
    assert done == f"Voided 1 round, and gave back its stakes: {open_round}."
    assert refused.startswith("1 was refused")
    assert finished in refused
    assert StaffAction.objects.count() == 1


def test_choosing_what_is_already_so_is_said_and_not_recorded(staff):
    said_after(staff, "cashier/transfer/rate", rate="3")
    assert said_after(staff, "cashier/transfer/rate", rate="3") == [
        "Today's rate was already 3.00%."
    ]
    assert said_after(staff, "casino/projector/turn", *projector(), table=table().get().pk) == [
        "The projector was already showing House roulette."
    ]
    assert StaffAction.objects.count() == 1
