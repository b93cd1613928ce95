"""Passports with one name, and numbers that read as a DNI or NIE without its right letter."""

import re
from datetime import date, timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client

from accounts import door, excluding, passports
from accounts.audit_trail import Attribution
from accounts.models import DoorEntry, Exclusion, Player, SeenPassport, StaffAction
from casino.actions.audit import audit
from casino.actions.erasing import erase
from casino.serving.housekeeping import CHORES
from tests.support.back_office import do, last_action, member_of
from tests.support.files import imported
from tests.support.house import joined, presence
from tests.support.people import registration

pytestmark = pytest.mark.usefixtures("house")

DNI, NIE, BORN = "12345678Z", "X1234567L", "1990-05-17"
SEE_THE_STAFF = {"__all__": ["We cannot admit you: please see the staff."]}
ATTRIBUTION = Attribution(None, "Because")
SLIPS = [
    (DNI, "12345678"), (DNI, "12345678A"), ("01234567L", "es 1.234.567-t"),
    (NIE, "X1234567"), (NIE, "x-01234567-a"), ("Y0123456Y", "Y123456"),
    (DNI, "DNI 12345678Z"), (DNI, "nif es12345678"), (NIE, "NIE X1234567L"), (DNI, "12345678ZZ"),
]  # fmt: skip
in_both_orders = pytest.mark.parametrize(
    ("first", "second"), [*SLIPS, *(pair[::-1] for pair in SLIPS), ("12345678A", "12345678B")]
)


def passport(nickname, number, **changes):
    return registration(nickname, document_type="other", document_number=number, **changes)


def errors_of(form):
    page = Client().post("/register/", form)
    return {} if page.status_code == 302 else page.context["form"].errors


def exclude(player):
    excluding.exclude(player, "cheat", None, ATTRIBUTION)


def is_let_in(player):
    door.enter(player)
    return presence(player) == "inside" and player in Player.objects.admitted()


@pytest.fixture
def desk():
    return member_of("door")


def set_apart(desk, number, born=BORN):
    return do(desk, "accounts/player/set_passport_apart", document=number, birth_date=born)


class TestASingleName:
    @pytest.mark.parametrize("empty", ["first_name", "last_name"])
    def test_it_registers_twice_over_and_staff_can_edit_it(self, client, desk, empty):
        form = passport("Sari", "C7654321", **{empty: ""})
        assert not errors_of(form)
        client.post("/register/", form)
        sari = get_user(client).player

        edited = form | {"address": "Jalan Baru 2", "why": "Moved"}
        page = f"/admin/accounts/player/{sari.pk}/change/"
        assert desk.post(page, edited).status_code == 302
        assert "required" in desk.post(page, edited | {"first_name": "", "last_name": ""}).text
        assert Player.objects.get().address == "Jalan Baru 2"

    def test_one_is_needed(self):
        form = passport("Sari", "C7654321", first_name="", last_name=" ")
        assert list(errors_of(form)) == ["first_name"]

    def test_a_dni_needs_both_whatever_it_is_called(self):
        assert list(errors_of(passport("Ana", DNI, last_name=""))) == ["last_name"]

    def test_the_other_box_is_no_way_past_the_namesake_check(self):
        exclude(joined("Sari", document="C7654321", name=("Sari", "")))
        assert joined("Again", document="C1111111", name=("", "Sari")).awaits_name_check


@in_both_orders
class TestALetterDroppedOrWrong:
    def test_gives_no_second_account(self, first, second):
        holder = joined("Ana", document=first)
        assert errors_of(passport("Bo", second)) == SEE_THE_STAFF
        entry = DoorEntry.objects.latest("pk")
        assert (entry.event, entry.player, Player.objects.count()) == ("duplicate", holder, 1)

    def test_is_still_excluded_after_erasing(self, first, second):
        exclude(ana := joined("Ana", document=first))
        erase(ana, ATTRIBUTION)
        assert errors_of(passport("Bo", second)) == SEE_THE_STAFF
        assert DoorEntry.objects.latest("pk").event == "excluded"


@pytest.mark.parametrize(("listed", "shown"), [*SLIPS, (SLIPS[3][1], NIE), (SLIPS[0][1], DNI)])
def test_an_imported_list_bars_a_player_and_a_newcomer(listed, shown):
    ana = joined("Ana", document=shown)
    assert imported("exclusions", f"document\n{listed}\n").status == 0
    assert presence(ana) == "outside"
    erase(ana, ATTRIBUTION)
    assert errors_of(passport("Bo", shown)) == SEE_THE_STAFF


def test_other_passports_that_differ_by_a_letter_are_different_people():
    for number in ["AB123456", "AB123456C", "A1234567", NIE, "123456789", DNI, "X12345678"]:
        assert joined(f"Guest {number}", document=number).pk


def test_staff_can_list_and_edit_a_players_passport_with_a_dnis_shape(desk):
    form = {"document": "12345678A", "reason": "cheat", "why": "Seen"}
    assert "check letter" in desk.post("/admin/accounts/exclusion/add/", form).text
    ana = joined("Ana", document="12345678A")
    desk.post("/admin/accounts/exclusion/add/", form)
    erase(ana, ATTRIBUTION)
    page = f"/admin/accounts/exclusion/{Exclusion.objects.get().pk}/change/"
    desk.post(page, form | {"reason": "other"})
    assert Exclusion.objects.get().reason == "other"


class TestSettingApart:
    def test_a_refused_guest_gets_in_and_the_trail_says_who_saw_it(self, client, desk):
        joined("Ana", document=NIE)
        form = passport("Bo", "X1234567")
        assert errors_of(form) == SEE_THE_STAFF
        assert not set_apart(desk, "x 1234567")
        assert last_action() == ("Told a passport from a DNI or NIE", {}, {"document": "•••"})

        assert errors_of(form | {"birth_date": "1990-05-18"}) == SEE_THE_STAFF
        assert not errors_of(form)
        client.post("/register/", form)
        assert is_let_in(bo := get_user(client).player)
        assert StaffAction.objects.get(subject=f"player {bo.pk}").staff == get_user(desk)
        assert DoorEntry.objects.filter(player=bo, event="set_apart").count() == 1
        assert errors_of(passport("Cy", "X1234567")) == SEE_THE_STAFF
        assert audit().first_difference is None

    def test_a_passport_that_came_first_makes_room_for_the_dni(self, desk):
        joined("Bo", document="12345678")
        assert not set_apart(desk, "12345678")
        assert is_let_in(joined("Ana", document=DNI))
        found = desk.get("/admin/accounts/player/", {"q": "12345678"}).context["cl"].result_list
        assert {each.nickname for each in found} == {"Ana", "Bo"}

    def test_the_dnis_exclusion_stays_and_no_longer_bars_the_passport(self, desk):
        bo = joined("Bo", document="12345678A")
        Exclusion.objects.create(document=DNI, reason="cheat")
        door.make_rounds()
        assert not is_let_in(bo)
        set_apart(desk, "12345678A")
        assert is_let_in(bo)
        for number in (DNI, "12345678", "12345678B"):
            assert errors_of(passport("Ana", number)) == SEE_THE_STAFF

    @pytest.mark.parametrize("when", ["before", "after", "before and after"])
    def test_the_passports_exclusion_bars_only_the_passport(self, desk, clock, when):
        bo = joined("Bo", document="12345678")
        if "before" in when:
            excluding.exclude(bo, "cheat", date(2026, 7, 10), ATTRIBUTION)
        clock.shift(timedelta(days="and" in when))
        assert not set_apart(desk, "12345678")
        bo.refresh_from_db()
        if "after" in when:
            exclude(bo)
        assert not is_let_in(bo)
        erase(bo, ATTRIBUTION)
        assert is_let_in(joined("Ana", document=DNI))
        assert errors_of(passport("Bo", "12345678")) == SEE_THE_STAFF

    def test_its_very_number_on_an_imported_list_still_bars_it(self, desk):
        set_apart(desk, "X1234567")
        bo = joined("Bo", document="X1234567")
        imported("exclusions", "document\nX1234567\n")
        assert not is_let_in(bo)
        erase(bo, ATTRIBUTION)
        assert "on the exclusion list" in set_apart(desk, "X1234567")
        assert joined("Bo", document="C7654321").awaits_name_check

    @pytest.mark.parametrize(
        ("number", "born", "cause"),
        [
            (DNI, BORN, "Only a number that reads as"),
            ("AB123456", BORN, "Only a number that reads as"),
            ("12/34", BORN, "4 to 20"),
            ("X1234567", "2090-01-01", "in the future"),
            ("X1234567", "1980-01-01", "Bo has this very number"),
            ("X1234567", BORN, "already set apart"),
            ("Y1234567", BORN, "on the exclusion list"),
        ],
    )
    def test_a_refusal_names_the_cause_and_does_nothing(self, desk, number, born, cause):
        passports.set_apart(
            joined("Bo", document="X1234567").document, date(1990, 5, 17), ATTRIBUTION
        )
        Exclusion.objects.create(document="Y1234567", reason="cheat")
        assert cause in set_apart(desk, number, born)
        assert (StaffAction.objects.count(), SeenPassport.objects.count()) == (1, 0)

    def test_the_form_sent_twice_is_done_once(self, desk):
        joined("Bo", document="X1234567")
        page = "/admin/accounts/player/do/set_passport_apart/"
        key = re.search(r'name="once" value="([^"]+)"', desk.get(page).text)[1]
        form = {"once": key, "document": "X1234567", "birth_date": BORN, "why": "Seen"}
        for _ in range(2):
            assert "passport is set apart" in desk.post(page, form, follow=True).text
        assert StaffAction.objects.count() == 1

    def test_one_that_is_not_used_in_a_day_is_forgotten(self, desk, clock):
        joined("Ana", document=NIE)
        set_apart(desk, "X1234567")
        assert "1234567" not in str(SeenPassport.objects.values().get())
        clock.shift(timedelta(hours=24))
        assert errors_of(passport("Bo", "X1234567")) == SEE_THE_STAFF
        assert passports.forget_unused_passports in CHORES
        passports.forget_unused_passports()
        assert not SeenPassport.objects.exists()

    def test_erasing_leaves_nothing_of_it(self, desk):
        set_apart(desk, "X1234567")
        erase(joined("Bo", document="X1234567"), ATTRIBUTION)
        kept = [list(each.objects.values()) for each in (Player, DoorEntry, StaffAction)]
        assert not re.search("X123|•567|'is_set_apart': True", str(kept))
        assert not SeenPassport.objects.exists()


@pytest.mark.parametrize(
    ("document", "key", "listed", "listed_key", "name", "is_admitted"),
    [
        ("X1234567", "X1234567", NIE, NIE, "Someone Else", True),
        (NIE, NIE, "X1234567", "X1234567", "", True),
        (DNI, "12345678", "12345678A", "12345678A", "", True),
        ("X1234567", "X1234567", NIE, NIE, "EJEMPLO, Aná", False),
        ("12345678", "12345678", DNI, "12345678", "", False),
        (NIE, NIE, NIE, NIE, "", False),
    ],
)
def test_the_upgrade_shuts_out_only_who_was_barred_or_is_named(
    document, key, listed, listed_key, name, is_admitted
):
    """The keys are those that release 0.1.0 stored."""
    assert errors_of(passport("Ana", document)) == {}
    Player.objects.update(exclusion_key=key)
    Exclusion.objects.create(document=listed, name=name, reason="cheat")
    Exclusion.objects.update(key=listed_key)
    migration = import_module("accounts.migrations.0007_lookalike_keys")
    migration.key_documents(apps, SimpleNamespace(connection=connection))
    assert is_let_in(Player.objects.get()) == is_admitted
    assert errors_of(passport("Listed", listed)) == SEE_THE_STAFF
