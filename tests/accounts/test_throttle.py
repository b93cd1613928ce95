"""Logins and registrations from one address."""

import pytest
from django.test import Client

from accounts.login import PasswordHasher
from accounts.models import Attempts, Player
from accounts.throttle import forget_old_attempts
from tests.support.people import PASSWORD, registration

pytestmark = pytest.mark.usefixtures("house")


@pytest.fixture
def three_each(settings):
    settings.ATTEMPTS_PER_ADDRESS = 3


def log_in(nickname="Ana", password="wrong", path="/login/", address="127.0.0.1"):
    return Client(REMOTE_ADDR=address).post(path, {"username": nickname, "password": password})


def register(nickname, **changes):
    return Client().post("/register/", registration(nickname, **changes))


def test_the_limit_leaves_ten_tries_each_for_150_guests(settings):
    log_in(), register("Ana", password2="mistyped")
    assert list(Attempts.objects.values_list("count", flat=True)) == [1, 1]
    Attempts.objects.update(count=150 * 10 - 1)
    assert (register("Ana").status_code, log_in("Ana", PASSWORD).status_code) == (302, 302)
    assert (register("Bo").status_code, log_in("Ana", PASSWORD).status_code) == (429, 429)


def test_one_address_cannot_go_on_trying_accounts(three_each, clock, monkeypatch):
    assert [log_in(name).status_code for name in "ABC"] == [200] * 3
    assert log_in(address="127.0.0.2").status_code == 200
    clock.shift(170)
    with monkeypatch.context() as patch:
        patch.setattr(PasswordHasher, "encode", lambda *_: pytest.fail("a hash was made"))
        refused = log_in("D")
    assert (refused.status_code, refused["Retry-After"]) == (429, "130")
    assert "Try again in 3 minutes." in refused.text
    assert Client().get("/login/").status_code == 200
    clock.shift(130)
    assert [log_in(name).status_code for name in "EFGH"] == [200, 200, 200, 429]


@pytest.mark.parametrize("path", ["/admin/login/", "/password/", "/admin/password_change/"])
def test_every_page_that_checks_a_password_shares_the_count(three_each, staff, path):
    for name in "ABC":
        log_in(name)
    assert (staff.post(path).status_code, staff.put(path).status_code) == (429, 429)


def test_a_refused_registration_does_nothing_and_leaves_logins_open(three_each):
    assert [register(name).status_code for name in "ABCD"] == [302, 302, 302, 429]
    assert Player.objects.count() == 3
    assert log_in("A", PASSWORD).status_code == 302


@pytest.mark.parametrize(
    ("one", "same", "other"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1"),
        ("192.0.2.1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"),
    ],
)
def test_what_counts_as_one_address(settings, one, same, other):
    settings.ATTEMPTS_PER_ADDRESS = 1
    assert [log_in(address=each).status_code for each in (one, same, other)] == [200, 429, 200]


def test_addresses_are_not_kept(clock):
    log_in()
    clock.shift(200)
    log_in(address="127.0.0.2")
    clock.shift(100)
    forget_old_attempts()
    assert Attempts.objects.get().address == "127.0.0.2"
