"""A guest is told where they stand and where their chips are, and a repeat changes nothing."""

import re
from datetime import date, timedelta

import pytest
from django.test import Client
from django.utils.html import strip_tags

from accounts import door
from accounts.login import PASSWORD_BACKEND
from accounts.models import DoorEntry, Exclusion, Player
from cashier.models import Limit, Transfer
from tests.support.house import Worker, guest, joined, presence, set_floor
from tests.support.people import PASSWORD

A_YEAR = {"form": "exclusion", "days": 365, "understood": "on"}
AN_HOUR = {"form": "break", "minutes": 60}
SEE_THE_STAFF = "We cannot admit you: please see the staff."


@pytest.fixture
def ana(house, client):
    caller = guest("Ana")
    client.force_login(caller.player.user, PASSWORD_BACKEND)
    return caller


def words_of(response):
    return " ".join(strip_tags(response.text).split())


def read(client, path="/"):
    return words_of(client.get(path, follow=True))


def send(client, path, **form):
    return words_of(client.post(path, form, follow=True))


def spin(table, caller, stake, pocket):
    table.do(caller, "bet", spot="red", stake=stake, seed=table.seed_for_pocket(pocket))
    table.do(caller, "ready")


class TestStoppedByThemselves:
    @pytest.mark.parametrize(
        ("form", "begun", "until"),
        [
            (A_YEAR, "Your self-exclusion has begun", "until the end of 10 July 2027."),
            (A_YEAR | {"days": 0}, "Your self-exclusion has begun", "It has no end."),
            (AN_HOUR, "Your break has begun", "22:00. Nobody can shorten it."),
        ],
    )
    def test_every_way_in_says_that_it_began_until_when_and_how_to_cash_out(
        self, ana, client, form, begun, until
    ):
        ana.player.user.set_password(PASSWORD)
        ana.player.user.save()
        client.force_login(ana.player.user, PASSWORD_BACKEND)
        pages = [send(client, "/limits/", **form), send(client, "/enter/")]
        pages += [read(client, path) for path in ("/tables/wheel/", "/cashier/", "/limits/")]
        pages.append(send(Client(), "/login/", username="Ana", password=PASSWORD))
        for page in pages:
            assert begun in page
            assert until in page
            assert re.search("You can cash out (here|at the cashier)", page)
            assert SEE_THE_STAFF not in page
        assert "98.00 went into your purse" in send(
            client, "/cashier/cash-out/", amount="98", key="all"
        )

    def test_a_guest_of_the_party_door_is_told_too(self, ana, client):
        set_floor(party_door=True)
        Player.objects.update(document=None)
        assert "until the end of 10 July 2027" in send(client, "/limits/", **A_YEAR)

    def test_the_end_of_a_break_is_told_as_it_comes(self, ana, client, clock):
        send(client, "/limits/", **AN_HOUR)
        clock.shift(3590)
        assert client.get("/own/").json()["again_in"] == 10
        assert "Go back in" not in read(client)
        clock.shift(10)
        assert re.search("Your break is over .* Go back in", read(client))

    def test_what_staff_decided_is_never_told_nor_promised_away(self, ana, client):
        Exclusion.objects.create(
            document=ana.player.document, reason="self_excluded", until=date(2031, 1, 1)
        )
        door.make_rounds()
        page = read(client)
        assert SEE_THE_STAFF in page
        assert "Your 98.00 in chips are kept for you" in page
        assert not re.search("self-exclusion|2031|One moment", page)
        page = send(client, "/limits/", **A_YEAR)
        assert ("10 July 2027" in page, SEE_THE_STAFF in page, "2031" in page) == (
            True,
            True,
            False,
        )


class TestLimits:
    def test_saving_says_what_is_in_force_and_when_a_rise_comes(self, ana, client):
        said = send(client, "/limits/", form="limits", losses="20")
        assert "Your limit on losses is in force: 20.00 a day." in said
        said = send(client, "/limits/", form="limits", losses="50")
        assert re.search(r"20.00 a day. Its rise to 50.00 takes effect on 11 Jul\S* 21:00", said)

    def test_a_box_that_was_left_alone_keeps_what_another_tab_set(self, ana, client):
        send(client, "/limits/", form="limits", losses="20")
        drawn = {"initial-losses": "", "initial-purchases": ""}
        send(client, "/limits/", form="limits", losses="", purchases="200", **drawn)
        assert not Limit.objects.filter(loosens_at__isnull=False)

    def test_one_that_is_reached_says_until_when_and_how_to_cash_out(self, ana, client, clock):
        send(client, "/limits/", form="limits", losses="10", purchases="100")
        spin(wheel := Worker("wheel"), ana, "10", pocket=0)
        clock.shift(8)
        wheel.tick()
        afresh = r"starts afresh on 11 Jul\S* 06:00"
        for path in ("/", "/cashier/", "/limits/"):
            for limit in ("losses, 10.00", "purchases, 100.00"):
                told = rf"daily limit on {limit}\. The count {afresh}\. You can cash out"
                assert re.search(told, read(client, path))
        refusal = wheel.ask(ana, "bet", spot="red", stake="1")["message"]
        assert re.search(rf"{afresh}\. You can always cash out", refusal)
        assert re.search(f"leaves 0.00 .* {afresh}", send(client, "/cashier/buy/", amount=5, key=1))
        clock.shift(timedelta(hours=9))
        assert "You have reached" not in read(client)


class TestOtherwiseOutside:
    def test_checked_out_by_staff(self, ana, client):
        door.check_out(ana.player)
        assert re.search("The staff have checked you out.* Go back in", read(client))

    def test_in_line_the_cashier_says_why_it_sells_nothing(self, ana, client):
        set_floor(capacity=1)
        door.leave(ana.player)
        joined("Bea")
        door.enter(ana.player)
        page = read(client, "/cashier/")
        assert re.search("You are number 1 in line.* buy chips only inside.* Leave the line", page)

    def test_waiting_for_staff_to_see_a_document(self, house, client):
        set_floor(photo_check=True)
        client.force_login(joined("Bea").user, PASSWORD_BACKEND)
        for path in ("/tables/wheel/", "/cashier/"):
            assert "One moment, please Please show your document" in read(client, path)


class TestCredit:
    @pytest.fixture(autouse=True)
    def inserted(self, ana):
        Worker("harvest").do(ana, "insert", amount="30")

    @pytest.mark.parametrize(
        "path", ["/", "/cashier/", "/cashier/statement/", "/history/", "/limits/"]
    )
    def test_it_is_named_and_can_be_collected_wherever_chips_are(self, ana, client, path):
        page = client.get(path)
        assert "68.00 +30.00 in The Harvest" in words_of(page)
        assert re.search(r"machines\. The Harvest 30\.00 .* Collect it", words_of(page))
        back = re.search(r'name="next" value="([^"]*)">\s*<div>', page.text)[1]
        after = client.post("/cashier/collect/", {"next": back}, follow=True)
        assert (after.request["PATH_INFO"], ana.chips) == (path, 98_00)
        assert "30.00 of credit has gone from the machines back" in words_of(after)
        assert "Collect it" not in words_of(after)

    def test_a_table_names_all_but_its_own(self, ana, client):
        Worker("orchard").do(ana, "insert", amount="5")
        assert "+35.00 in machines" in read(client, "/tables/wheel/")
        assert "+5.00 in The Orchard" in read(client, "/tables/harvest/")

    @pytest.mark.parametrize(
        ("path", "form"), [("/leave/", {}), ("/limits/", AN_HOUR), ("/limits/", A_YEAR)]
    )
    def test_leaving_collects_it_and_says_so(self, ana, client, path, form):
        assert "30.00 of credit has gone from the machines back" in send(client, path, **form)
        assert ana.chips == 98_00


def test_the_headers_chips_change_at_the_reveal_and_not_before(ana, client, clock):
    spin(table := Worker("european"), ana, "10", pocket=1)
    assert ana.chips == 108_00
    clock.move_to(table.row.reveal_at - timedelta(seconds=1))
    waiting = client.get("/own/").json()
    assert (waiting["chips"], waiting["again_in"]) == ("88.00", 1)
    assert "108" not in read(client) + read(client, "/cashier/")
    clock.shift(1)
    assert client.get("/own/").json()["chips"] == "108.00"


def all_that_can_change():
    return [
        list(model.objects.order_by("pk").values_list(*fields))
        for model, fields in [
            (Transfer, ["pk"]),
            (DoorEntry, ["pk"]),
            (Exclusion, []),
            (Limit, []),
            (Player, ["presence", "break_until"]),
        ]
    ]


def form_on(client, page, button):
    """Where the form with this button goes, and what it sends unless more is typed."""
    forms = re.findall(r"(?s)<form\b.*?</form>", client.get(page).text)
    form = next(each for each in forms if re.search(rf">\s*{button}[^<]*</button>", each))
    action = re.match(r'<form[^>]* action="([^"]+)"', form)
    hidden = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', form)
    return action[1] if action else page, dict(hidden)


@pytest.mark.parametrize(
    ("page", "button", "typed"),
    [
        ("/limits/", "Save my limits", {"form": "limits", "losses": "20"}),
        ("/limits/", "Start my break", AN_HOUR),
        ("/limits/", "Exclude myself", A_YEAR),
        ("/", "Leave the casino", {}),
        ("/", "Go back in", {}),
        ("/", "Collect it", {}),
        ("/cashier/", "Buy chips", {"amount": "50"}),
        ("/cashier/", "Cash out", {"amount": "50"}),
    ],
)
def test_a_form_sent_again_does_nothing_and_gets_the_same_answer(
    ana, client, clock, page, button, typed
):
    Worker("harvest").do(ana, "insert", amount="30")
    if button == "Go back in":
        door.leave(ana.player)
    action, fields = form_on(client, page, button)
    before = all_that_can_change()
    answer = send(client, action, **fields, **typed)
    done = all_that_can_change()
    assert done != before
    clock.shift(5)
    assert send(client, action, **fields, **typed) == answer
    client.post(action, fields | typed)  # a double tap, whose first answer is never drawn
    assert send(client, action, **fields, **typed) == answer
    assert all_that_can_change() == done


def test_a_late_repeat_of_leaving_does_not_show_out_one_who_has_come_back(ana, client):
    action, fields = form_on(client, "/", "Leave the casino")
    send(client, action, **fields)
    door.enter(ana.player)
    send(client, action, **fields)
    assert presence(ana.player) == "inside"


@pytest.mark.parametrize("path", ["/cashier/buy/", "/cashier/cash-out/", "/leave/", "/logout/"])
def test_a_tab_reopened_where_a_form_is_sent_gets_words_and_a_way_on(ana, client, path):
    before, page = all_that_can_change(), client.get(path)
    assert page.status_code == 405
    assert "Opening it has changed nothing. To the lobby" in words_of(page)
    assert all_that_can_change() == before
