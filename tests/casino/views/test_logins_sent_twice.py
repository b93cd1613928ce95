"""Every form that logs someone in, sent again: with its answer lost, and with only its cookies."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.login import PASSWORD_BACKEND
from accounts.models import DoorEntry, DoorPolicy, Player, User
from cashier.models import Transfer
from casino.setup.first_staff import setup_path
from tests.support.people import PASSWORD, registration

pytestmark = pytest.mark.usefixtures("house")

NEW = {"new_password1": "another-green-baize", "new_password2": "another-green-baize"}
HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')


class Phone(Client):
    def __init__(self, user=None):
        super().__init__(enforce_csrf_checks=True)
        if user:
            self.force_login(user, PASSWORD_BACKEND)

    def fill(self, path, **typed):
        """Gives the way to send the page's own form."""
        page = self.get(path, follow=True)
        path = page.redirect_chain[-1][0] if page.redirect_chain else path
        forms = re.findall(r"<form(?![^>]*action=\"/(?:language|admin/logout|logout|leave)).*?</form>", page.text, re.DOTALL)  # fmt: skip # noqa: E501
        form = dict(HIDDEN.findall(forms[-1])) | typed
        return lambda: self.post(path, form)

    @property
    def name(self):
        return get_user(self).get_username()

    def answer(self, response):
        assert response.status_code == 302, response.text
        page = self.get(response.url)
        return response.url, [str(each) for each in page.context["messages"]], self.name


def ana():
    assert Client().post("/register/", registration("Ana")).status_code == 302
    return User.objects.get(username="Ana")


def boss():
    return User.objects.create_superuser("boss", password=PASSWORD)


def registering():
    phone = Phone()
    return phone, phone.fill("/register/?next=/tables/wheel/", **registration("D’Arcy"))


def registering_at_a_party():
    DoorPolicy.objects.update(party_door=True)
    return registering()


def staff_registering():
    phone = Phone(boss())
    return phone, phone.fill("/register/?next=/cashier/", **registration("Playing"))


def logging_in():
    phone = Phone()
    return phone, phone.fill("/login/?next=/cashier/", username=ana().username, password=PASSWORD)


def staff_logging_in():
    phone = Phone()
    return phone, phone.fill("/admin/", username=boss().username, password=PASSWORD)


def setting_up():
    phone = Phone()
    return phone, phone.fill(setup_path(), username="boss", password1=PASSWORD, password2=PASSWORD)


def changing_a_password():
    phone = Phone(ana())
    return phone, phone.fill("/password/", old_password=PASSWORD, **NEW)


def staff_changing_a_password():
    phone = Phone(boss())
    return phone, phone.fill("/admin/password_change/", old_password=PASSWORD, **NEW)


def using_a_login_link():
    phone, user = Phone(), ana()
    parts = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    return phone, phone.fill(reverse("login-link", args=parts), **NEW)


WITH_A_KEY = [setting_up, changing_a_password, staff_changing_a_password, using_a_login_link]
FORMS = [
    registering, registering_at_a_party, staff_registering, logging_in, staff_logging_in,
    *WITH_A_KEY,
]  # fmt: skip


def all_that_was_done():
    rows = [model.objects.count() for model in (Player, DoorEntry, Transfer)]
    return rows, list(User.objects.order_by("pk").values_list("password"))


@pytest.mark.parametrize("cookies_arrive", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_it_is_done_once_and_answered_alike(form, cookies_arrive):
    phone, send = form()
    before = deepcopy(phone.cookies)
    first, done = phone.answer(send()), all_that_was_done()
    if not cookies_arrive:
        phone.cookies = before
    assert phone.answer(send()) == first
    assert phone.name
    assert all_that_was_done() == done


@pytest.mark.parametrize("form", [registering, *WITH_A_KEY])
@pytest.mark.parametrize("change", [{"password": "!"}, {"is_active": False}])
def test_a_repeat_lets_nobody_in_whom_a_login_would_not(form, change):
    phone, send = form()
    before = deepcopy(phone.cookies)
    send()
    User.objects.update(**change)
    phone.cookies = before
    send()
    assert phone.name == ""


def test_a_forged_copy_of_someones_own_form_logs_no_other_browser_in():
    phone, send = changing_a_password()
    send()
    for victim, name in [(Phone(), ""), (Phone(boss()), "boss")]:
        phone.cookies = victim.cookies
        assert (send().status_code, phone.name) == (403, name)


def test_an_old_form_for_another_account_is_not_taken_for_a_repeat():
    phone, send = logging_in()
    phone.fill("/login/", username=boss().username, password=PASSWORD)()
    assert (send().status_code, phone.name) == (403, "boss")


def refusal_of(form):
    client = Client()
    page = client.post("/register/", form)
    assert (page.status_code, "sessionid" in client.cookies) == (200, False)
    return page.context["form"].errors.get_json_data()


def test_anyone_else_is_refused_alike_however_near_they_come():
    Client().post("/register/", first := registration("Ana"))
    strangers = refusal_of(registration("Ana", password1="x" * 12, password2="x" * 12))
    for change in [
        {"password1": "x" * 12, "password2": "x" * 12},
        {"document_number": registration("")["document_number"]},
        {"birth_date": "1990-05-18"},
        {"first_name": "Anna"},
        {"address": "Elsewhere 2"},
    ]:
        assert refusal_of(first | change) == strangers
    assert "nickname" not in refusal_of(first | {"nickname": "Another"})
    assert Player.objects.count() == 1


def test_guessing_a_password_at_the_door_meets_the_lockout_but_a_namesake_does_not(settings):
    Client().post("/register/", first := registration("Ana"))
    for _ in range(settings.AXES_FAILURE_LIMIT):
        taken = refusal_of(registration("Ana"))
    assert Client().post("/register/", first).status_code == 302
    for guess in range(settings.AXES_FAILURE_LIMIT):
        refusal_of(first | dict.fromkeys(["password1", "password2"], f"a-wild-guess-{guess}"))
    assert refusal_of(first) == taken


def test_taps_that_overlap_make_one_guest_and_change_a_password_once(casino):
    casino.start()
    phones, form = [casino.visitor() for _ in range(4)], registration("Ana")
    with ThreadPoolExecutor() as taps:
        answers = taps.map(lambda phone: phone.post("/register/", **form), phones)
        assert [each.status_code for each in answers] == [302] * 4
        assert casino.sql("SELECT nickname FROM accounts_player") == [("Ana",)]
        for phone in phones[1:]:
            phone.http.cookies = dict(phones[0].http.cookies)
        change = {"once": "k", "old_password": PASSWORD, **NEW}
        answers = taps.map(lambda phone: phone.post("/password/", **change), phones)
        assert [each.headers["location"] for each in answers] == ["/"] * 4
    assert [phone.get("/door/").json()["presence"] for phone in phones] == ["inside"] * 4
