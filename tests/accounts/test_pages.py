import pytest
from django.test import Client

from accounts.models import Exclusion, Player, User
from cashier.ledger import wallet_of
from tests.support.house import joined, presence, set_floor
from tests.support.people import PASSWORD, registration

pytestmark = pytest.mark.usefixtures("house")


def register(client, nickname="Ana", **changes):
    assert client.post("/register/", registration(nickname, **changes)).status_code == 302
    return Player.objects.get(nickname=nickname)


def log_in(nickname="Ana", password=PASSWORD):
    client = Client()
    return client, client.post("/login/", {"username": nickname, "password": password})


def test_registering_logs_in_admits_and_fills_the_purse(client):
    ana = register(client)
    assert client.get("/door/").json() == {"presence": "inside", "place": None}
    assert wallet_of(ana.pk) == (1_000_00, 0)


def test_the_form_says_why_it_asks(client):
    assert "Why we ask" in client.get("/register/").text


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"document_number": "12345678A"}, "check letter"),
        ({"document_type": "other", "document_number": "AB1"}, "4 to 20"),
        ({"document_type": "visa"}, "valid choice"),
        ({"birth_date": "2026-07-11"}, "in the future"),
        ({"birth_date": "1906-07-09"}, "over 120 years ago"),
        ({"birth_date": "2008-07-11"}, "18 or over"),
        ({"birth_date": "2001-02-29"}, "real date"),
        ({"password2": "something-else"}, "passwords differ"),
        ({"password1": "password", "password2": "password"}, "too common"),
        ({"nickname": "<b>Ana</b>"}, "letters, digits"),
        ({"nickname": "ＢＯ"}, "name is taken"),
        ({"address": ""}, "required"),
        ({"first_name": "A\x00"}, "Null characters"),
    ],
)
def test_a_refusal_shows_the_form_again_with_the_cause(client, changes, cause):
    joined("Bo")
    page = client.post("/register/", registration("Ana") | changes)
    assert page.status_code == 200
    assert cause in page.text
    assert 'value="Ejemplo"' in page.text
    assert User.objects.count() == Player.objects.count() == 1


def test_exactly_120_years_is_believed(client):
    assert register(client, birth_date="1906-07-10").presence == "inside"


def test_staff_register_as_a_player_and_keep_their_login(staff):
    boss = register(staff, "Lucky", password1="", password2="")
    assert (boss.user.username, boss.presence) == ("manager", "inside")
    assert staff.get("/admin/").status_code == 200
    assert "name is taken" in Client().post("/register/", registration("lucky")).text


def test_staff_who_are_refused_see_the_form_again(staff):
    page = staff.post("/register/", registration("Lucky", birth_date="2020-01-01"))
    assert "18 or over" in page.text


def test_logout_frees_the_place_and_login_takes_one_again(client):
    ana = register(client)
    assert client.get("/logout/").status_code == 405
    client.post("/logout/")
    assert presence(ana) == "away"
    assert log_in("aNA")[1].status_code == 302
    assert presence(ana) == "inside"


def test_an_excluded_player_can_log_in_cash_out_and_read_but_not_buy_or_play(client):
    ana = register(client)
    client.post("/cashier/buy/", {"amount": "100", "key": "a"})
    Exclusion.objects.create(document=ana.document, reason="cheat")
    assert (
        "only while you are inside"
        in client.post("/cashier/buy/", {"amount": "1", "key": "b"}).text
    )
    client.post("/logout/")
    client, _response = log_in()
    assert "please see the staff" in client.get("/").text
    assert client.get("/tables/wheel/").url == "/"
    assert client.get("/cashier/statement/").status_code == 200
    client.post("/cashier/cash-out/", {"amount": "98", "key": "c"})
    assert wallet_of(ana.pk) == (998_00, 0)


def test_leaving_offers_to_cash_out_and_entering_comes_back(client):
    ana = register(client)
    client.post("/cashier/buy/", {"amount": "100", "key": "a"})
    page = client.post("/leave/", follow=True)
    assert "Would you like to cash out" in page.text
    assert 'value="98.00"' in page.text
    assert presence(ana) == "outside"
    client.post("/enter/")
    assert presence(ana) == "inside"


def test_someone_in_line_sees_their_place(client):
    set_floor(capacity=1)
    joined("Bo"), joined("Cy")
    register(client)
    assert "<span data-place>2</span> in line" in client.get("/").text
    assert client.get("/door/").json() == {"presence": "waiting", "place": 2}


def test_a_new_password_ends_other_logins(client):
    register(client)
    phone, _response = log_in()
    new = "ivory-and-brass-36"
    client.post(
        "/password/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    )
    assert client.get("/door/").json()["presence"] == "inside"
    assert phone.get("/door/").json()["presence"] == "anonymous"
    assert (log_in()[1].status_code, log_in(password=new)[1].status_code) == (200, 302)


def test_wrong_passwords_lock_one_account_for_a_while_and_not_the_whole_router(client, clock):
    register(client), register(Client(), "Bo")
    for nickname in ["Ana", "ANA"] * 5:
        log_in(nickname, "wrong")
    assert (log_in("Ana")[1].status_code, log_in("Bo")[1].status_code) == (429, 302)
    clock.shift(301)
    assert log_in("Ana")[1].status_code == 302


@pytest.mark.parametrize(
    ("wanted", "landed"), [("/tables/french/", "/tables/french/"), ("//elsewhere.example/", "/")]
)
def test_a_visitor_who_chose_a_table_lands_at_it_after_registering(client, wanted, landed):
    assert "/register/?next=" in client.get("/login/", {"next": wanted}).text
    assert client.post(f"/register/?next={wanted}", registration("Ana")).url == landed
