"""Which names may be chosen, and which count as the same, wherever a name is typed."""

from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from threading import Barrier

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client
from hypothesis import example, given
from hypothesis import strategies as st

from accounts.lookalikes import look_alike, look_key
from accounts.models import Player, User
from accounts.names import nickname_key
from accounts.nicknames import read_nickname
from casino.actions.joining import join
from casino.demo.people import new_guest
from casino.setup.first_staff import FirstStaffForm, create_first_staff, setup_path
from core.refusals import Refusal
from tests.support.house import joined, newcomer
from tests.support.people import PASSWORD, registration

CYRILLIC_PERE = "P\u0435re"
PERSIAN = "علی\u200cرضا"
WELCOME = [
    "সুমিত্রা", "র\u200d্যাব", "प्रिया", "लक्ष्\u200dमी", "น้ำผึ้ง", "مُحَمَّد", PERSIAN, "山田はなコ",
    "ジョン・スミス", "佐々木", "김민준", "Gal·la", "Nguyễn", "Наташа", "Νίκος", "שָׂרָה", "தமிழ்",
    "ශ්\u200dරී", "Ken太", "Sasha Саша", "Kaʻiulani", "_ana.b-2@x+y",
]  # fmt: skip


def refusal_of(nickname):
    page = Client().post("/register/", registration("Ana") | {"nickname": nickname})
    return "" if page.status_code == 302 else page.context["form"].errors.as_data()["nickname"][0]


def log_in(name, password=PASSWORD, page="/login/"):
    """The account that it opens, or else the status of the answer."""
    client = Client()
    answer = client.post(page, {"username": name, "password": password})
    return get_user(client).get_username() or answer.status_code


def test_every_script_is_welcome_and_logs_in(house):
    for name in WELCOME:
        assert not refusal_of(name), name
        assert log_in(name) == read_nickname(name)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((blank, "blank") for blank in ["\u3164", "\uffa0 \u115f", "\u2800", "\u200b", "\u200c"]),
        *((f"A{char}na", "invisible") for char in "\u3164\u200b\u200c\u200d\xad\u202e\ufe0f\u2800"),
        ("\u0301", "letters, digits"),
        ("#12", "letters, digits"),
        ("Ana （bot）", "letters, digits"),
        ("ﬃ" * 11, "up to 30"),
        ("Ax\u0301\u0301", "too many marks"),
        ("Ax\u0301\u0302\u0303\u0304\u0305", "too many marks"),
        ("عـلي", "cannot have"),
    ],
)
def test_an_unfit_name_is_refused_with_the_cause(name, cause):
    with pytest.raises(Refusal, match=cause):
        read_nickname(name)


@pytest.mark.parametrize(
    ("taken", "wanted", "cause"),
    [
        ("D'Arcy", "d’arcy", "name is taken."),
        ("D’Arcy", "D'Arcy", "name is taken."),
        ("D'Arcy", "D´Arcy", "name is taken."),
        ("Gal·la", "Gaŀla", "name is taken."),
        ("José", "Jose\u0301", "name is taken."),
        ("Ana", "Ana\u3164", "only by an invisible"),
        (PERSIAN, PERSIAN.replace("\u200c", ""), "only by an invisible"),
        ("Pere", CYRILLIC_PERE, "looks too much"),
        (CYRILLIC_PERE, "PERE", "looks too much"),
        ("Coco", "\u0421\u043e\u0441\u043e", "looks too much"),
        ("Anna", "\u0391NNA", "looks too much"),
        ("Paul", "PauI", "looks too much"),
        ("Bob", "B0b", "looks too much"),
        ("カナ", "力ナ", "looks too much"),
    ],
)
def test_a_name_that_passes_for_a_taken_one_is_refused(house, taken, wanted, cause):
    joined(taken)
    assert cause in refusal_of(wanted).message
    assert Player.objects.count() == 1


def test_names_that_can_be_told_apart_stand_together(house):
    for name in [
        "Jose",
        "José",
        "Elia",
        "Ella",
        "Darcy",
        "D'Arcy",
        "Gal·la",
        "Galla",
        "কমল",
        "কোমল",
    ]:
        assert joined(name).pk


@given(st.lists(st.text("IiLl1|İıΙι\u0406\u0456O0oο", max_size=2), min_size=2, max_size=2))
def test_the_database_finds_every_name_that_looks_alike(pair):
    assert look_key(pair[0]) == look_key(pair[1]) or not look_alike(*pair)


@given(st.text(max_size=8) | st.text("aIß'’´ \u0301\u200cع", max_size=8))
@example("0 ´")
def test_a_name_that_is_accepted_is_found_as_it_was_typed(typed):
    try:
        shown = read_nickname(typed)
    except Refusal:
        return
    assert nickname_key(shown) == nickname_key(typed)


@pytest.mark.usefixtures("house")
class TestApostrophes:
    @pytest.mark.parametrize("chosen", ["D'Arcy", "D’Arcy"])
    def test_any_of_them_logs_in(self, chosen):
        assert not refusal_of(chosen)
        assert {log_in(f"d{mark}arcy") for mark in "'’‘ʼ´`"} == {chosen}

    def test_staff_too(self):
        User.objects.create_superuser("L'Amo", password=PASSWORD)
        assert log_in("L’Amo", page="/admin/login/") == "L'Amo"

    def test_wrong_passwords_count_together(self):
        assert not refusal_of("D'Arcy")
        for name in ["D'Arcy", "D’Arcy", "DʼArcy", "D‘Arcy", "D'Ar\u200bcy"] * 2:
            log_in(name, "wrong")
        assert {log_in("D'Arcy"), log_in("D’Arcy")} == {429}

    def test_a_registration_sent_again_with_the_other_logs_in(self, client):
        form = registration("D'Arcy")
        Client().post("/register/", form)
        client.post("/register/", form | {"nickname": "D’Arcy"})
        assert get_user(client).get_username() == "D'Arcy"


def test_a_lookalike_is_no_way_to_log_in(house, client):
    form = registration("Pere")
    Client().post("/register/", form)
    assert "looks too much" in client.post("/register/", form | {"nickname": CYRILLIC_PERE}).text
    assert log_in(CYRILLIC_PERE) == 200


class TestAtOnce:
    def test_the_door_decides_what_two_forms_both_allowed(self, house):
        first, second = newcomer("Pere"), newcomer(CYRILLIC_PERE)
        assert (join(first), join(second).code) == (None, "nickname_alike")
        assert User.objects.count() == 1

    def test_one_of_a_crowd_of_lookalikes_gets_in(self, casino):
        names = ["Pepa", "P\u0435pa", "Pe\u0440a", "Pep\u0430", "\u0420epa", "\u03a1epa"]
        casino.start()
        phones, together = [casino.visitor() for _ in names], Barrier(len(names))

        def register(phone, name):
            together.wait()
            return phone.post("/register/", **registration(name))

        with ThreadPoolExecutor(len(names)) as pool:
            answers = list(pool.map(register, phones, names))
        assert sum("looks too much" in each.text for each in answers) == len(names) - 1
        assert len(casino.sql("SELECT id FROM accounts_player")) == 1

    def test_a_guest_is_quicker_than_the_first_staff(self, house):
        form = FirstStaffForm({"username": "Pere", "password1": PASSWORD, "password2": PASSWORD})
        assert form.is_valid()
        joined(CYRILLIC_PERE)
        assert create_first_staff(form) is None
        assert "looks too much" in form.errors["username"][0]


@pytest.mark.parametrize(
    ("name", "cause"),
    [(CYRILLIC_PERE, "looks too much"), ("\u3164", "blank"), ("Bo\u200bss", "invisible")],
)
class TestEverywhere:
    @pytest.fixture(autouse=True)
    def _pere(self, house):
        joined("Pere")

    def test_the_first_staff(self, client, name, cause):
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert cause in client.post(setup_path(), form).text

    def test_a_staff_account_that_is_added_or_renamed(self, staff, name, cause):
        form = {"username": name, "password1": PASSWORD, "why": "New"}
        for page in ("add", f"{get_user(staff).pk}/change"):
            assert cause in staff.post(f"/admin/accounts/user/{page}/", form).text

    def test_staff_who_come_to_play(self, staff, name, cause):
        assert cause in staff.post("/register/", registration("Ana") | {"nickname": name}).text

    def test_the_command(self, name, cause):
        with pytest.raises(CommandError, match=cause):
            call_command("createsuperuser", username=name, interactive=False)


def test_the_command_takes_a_long_name(house):
    name = "the.owner+casino@a-rather-long-name.example"
    call_command("createsuperuser", username=name, interactive=False, stdout=StringIO())
    assert User.objects.get().username == name


def test_a_guest_cannot_pass_for_staff(staff):
    assert "looks too much" in refusal_of("m\u0430nager").message


def test_the_demo_skips_a_number_that_a_guest_has_imitated(house):
    joined("Guest l")
    assert new_guest().nickname == "Guest 2"
