import re
from datetime import date

import pytest
from django.db import connection
from django.test import Client

from accounts.models import Exclusion, StaffAction
from casino.actions.audit import audit
from core.refusals import Refusal
from tests.support.back_office import do, last_action, member_of
from tests.support.forms import errors_on, opened, told
from tests.support.house import Worker, guest, joined, presence, set_floor
from tests.support.people import PASSWORD, registration


@pytest.fixture
def desk(house):
    return member_of("door")


@pytest.mark.parametrize("typed", ["1.234.567-l", "ES01234567L", "1234567", "nunez jose", "LUCK"])
def test_a_player_is_found_by_name_nickname_or_document_and_listed_masked(desk, typed):
    joined("Lucky", document="01234567L", name=("José", "Núñez Ejemplo")), joined("Bo")
    page = desk.get("/admin/accounts/player/", {"q": typed})
    assert [player.nickname for player in page.context["cl"].result_list] == ["Lucky"]
    assert "••••••67L" in page.text
    assert typed == "ES01234567L" or "01234567L" not in page.text


def test_the_front_page_leads_to_those_who_wait_for_a_photo_check(desk):
    joined("Bo"), set_floor(photo_check=True)
    ana = joined("Ana")
    (matter,) = desk.get("/admin/").context["matters"]
    assert list(desk.get(matter.url).context["cl"].result_list) == [ana]
    ask = {"action": "confirm", "_selected_action": ana.pk, "index": 0}
    assert "Document and face match" in desk.post(matter.url, ask).text
    assert presence(ana) == "away"
    do(desk, "accounts/player/confirm", ana)
    assert (presence(ana), desk.get("/admin/").context["matters"]) == ("inside", [])


def test_an_action_needs_a_reason_and_records_who_when_why_and_what_changed(desk, clock):
    ana = joined("Ana")
    assert "required" in do(desk, "accounts/player/check_out", ana, why=" ")
    assert presence(ana) == "inside"
    do(desk, "accounts/player/check_out", ana, why="Went home")
    action = StaffAction.objects.get()
    assert (action.staff.username, action.at.hour, action.reason) == ("door-staff", 19, "Went home")
    assert (action.before["presence"], action.after["presence"]) == ("inside", "outside")
    assert action.subject == f"player {ana.pk}"


def test_excluding_acts_at_once_never_shortens_and_can_be_lifted(desk):
    ana = joined("Ana")
    do(desk, "accounts/player/exclude_players", ana, reason="cheat", until="2027-01-01")
    do(desk, "accounts/player/exclude_players", ana, reason="other", until="2026-08-01")
    exclusion = Exclusion.objects.get()
    assert (presence(ana), exclusion.reason, exclusion.until) == (
        "outside",
        "cheat",
        date(2027, 1, 1),
    )
    do(desk, "accounts/exclusion/lift", exclusion)
    assert not Exclusion.objects.exists()
    assert last_action()[1]["until"] == "2027-01-01"


def test_a_document_typed_onto_the_list_acts_at_once_and_stays_out_of_the_trail(desk):
    ana = joined("Ana", document="01234567L")
    form = {"document": "1.234.567-l", "name": "Ana Ejemplo", "reason": "cheat", "why": "Seen"}
    desk.post("/admin/accounts/exclusion/add/", form)
    assert (Exclusion.objects.get().document, presence(ana)) == ("01234567L", "outside")
    assert last_action()[2] == {"document": "•••", "name": "•••", "reason": "cheat", "until": None}
    assert "exists" in desk.post("/admin/accounts/exclusion/add/", form).text
    mistyped = form | {"document": "12345678A"}
    assert "check letter" in desk.post("/admin/accounts/exclusion/add/", mistyped).text


@pytest.mark.parametrize("until", ["", "2027-01-01"])
def test_excluding_again_for_as_long_keeps_the_reason_and_says_so(desk, until):
    ana = joined("Ana")
    do(desk, "accounts/player/exclude_players", ana, reason="cheat", until=until)
    again = opened(desk, f"/admin/accounts/player/do/exclude_players/?ids={ana.pk}")
    assert told(again.send(reason="other", until=until, why="Again")) == [
        "1 player was already excluded for as long or longer: Ana."
    ]
    assert Exclusion.objects.get().reason == "cheat"


def test_an_exclusion_that_has_ended_is_called_so_and_a_new_one_leads_to_it(desk):
    def add(until):
        typed = {"document": "01234567L", "reason": "cheat", "until": until, "why": "Seen"}
        return opened(desk, "/admin/accounts/exclusion/add/").send(**typed)

    assert "Its last day, 1 Jan 2020, has passed, so it keeps nobody out." in told(
        add("2020-01-01")
    )
    link = f"/admin/accounts/exclusion/{Exclusion.objects.get().pk}/change/"
    assert errors_on(add("")) == (
        "An exclusion of this document exists, but has ended (Cheat · 1 Jan 2020). "
        f'<a href="{link}">Change that entry</a>'
    )


def test_a_date_of_birth_corrected_to_under_age_checks_the_player_out(desk):
    kid, bo = joined("kid"), joined("Bo")
    form = opened(desk, f"/admin/accounts/player/{kid.pk}/change/")
    page = desk.get(form.send(birth_date="2015-01-01", why="Saw it").url).text
    assert ">kid: saved 1 change" in page
    assert "1 player is under 18, and has been checked out: kid." in page
    assert (presence(kid), presence(bo)) == ("outside", "inside")


def test_a_corrected_address_is_named_in_the_trail_but_not_shown(desk):
    ana = joined("Ana")
    form = {"first_name": "Ana", "last_name": "Ejemplo", "birth_date": "1990-05-17", "why": "Typo"}
    desk.post(f"/admin/accounts/player/{ana.pk}/change/", form | {"address": "Calle Nueva 2"})
    ana.refresh_from_db()
    assert (ana.address, last_action()) == ("Calle Nueva 2", ("Changed", *[{"address": "•••"}] * 2))


class TestLoginLink:
    def link_for(self, desk, player):
        page = desk.post("/admin/accounts/player/do/login_link/", {"ids": player.pk, "why": "Lost"})
        return link.url if (link := page.context.get("link")) else None

    def use(self, link):
        phone, form = Client(), {"new_password1": PASSWORD, "new_password2": PASSWORD}
        phone.post(phone.get(link, follow=True).request["PATH_INFO"], form)
        return phone.get("/door/").json()["presence"]

    def test_it_works_once(self, desk):
        link = self.link_for(desk, joined("Ana"))
        assert (self.use(link), self.use(link)) == ("inside", "anonymous")
        assert (
            Client().post("/login/", {"username": "Ana", "password": PASSWORD}).status_code == 302
        )

    def test_it_lasts_an_hour(self, desk, clock):
        link = self.link_for(desk, joined("Ana"))
        clock.shift(3601)
        assert self.use(link) == "anonymous"

    def test_it_is_no_way_into_a_staff_account(self, desk, staff):
        staff.post("/register/", registration("Boss"))
        assert self.link_for(desk, staff.get("/").context["player"]) is None


class TestErasing:
    def everything_stored(self):
        with connection.cursor() as cursor:
            rows = []
            for table in connection.introspection.table_names():
                cursor.execute(f"SELECT * FROM {table}")
                rows += cursor.fetchall()
        return repr(rows).lower()

    def test_it_leaves_whole_books_and_no_trace(self, staff, clock):
        zoe = guest("Zoraida", document="12345678Z", name=("Eulalia", "Quintanilla"))
        table = Worker("wheel")
        table.do(zoe, "bet", spot="17", stake="1", seed=table.seed_for_pocket(17))
        assert "not over" in do(staff, "accounts/player/erase_player", zoe.player)
        table.do(zoe, "ready")
        clock.shift(8)
        Client().post("/register/", registration("Twin", document_number="12345678Z"))
        Client().post("/login/", {"username": "Zoraida", "password": "wrong"})
        traces = "zoraida|eulalia|quintanilla|12345678|••78z|inventada|date.1990"
        assert len(set(re.findall(traces, self.everything_stored()))) == 7
        assert do(staff, "accounts/player/erase_player", zoe.player) == ""
        assert not re.findall(traces, self.everything_stored())
        assert (zoe.chips, audit().first_difference) == (134_00, None)
        assert f"#{zoe.player.pk}" in staff.get("/rounds/wheel-1/").text
        assert "Zoraida" not in repr(table.snapshot(guest("Bo")))
        assert table.ask(zoe, "sit")["error"] == "not_admitted"
        assert staff.get(f"/admin/accounts/player/{zoe.player.pk}/change/").status_code == 200

    def test_an_exclusion_stays_in_force(self, staff):
        ana = joined("Ana", document="12345678Z")
        do(staff, "accounts/player/exclude_players", ana, reason="cheat")
        do(staff, "accounts/player/erase_player", ana)
        with pytest.raises(Refusal, match="see the staff"):
            joined("Ana", document="12345678Z")
        assert joined("Ana").awaits_name_check

    @pytest.mark.own_database
    def test_nothing_lingers_in_the_files_of_a_running_casino(self, casino):
        casino.start().guest("Ana", last_name="Quintanilla").at_table("wheel")
        files = list((casino.folder / "data").glob("casino.sqlite3*"))
        assert b"Quintanilla" in b"".join(file.read_bytes() for file in files)
        casino.staff().post("/admin/accounts/player/do/erase_player/", ids=1, why="Asked")
        assert b"Quintanilla" not in b"".join(file.read_bytes() for file in files)

    def test_staff_who_played_keep_their_login(self, staff):
        staff.post("/register/", registration("Boss"))
        do(staff, "accounts/player/erase_player", staff.get("/").context["player"])
        assert (staff.get("/admin/").status_code, staff.get("/").context["player"]) == (200, None)
