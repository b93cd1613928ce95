"""What a night's guest finds on the casino's ordinary pages."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils.html import strip_tags

from accounts import door, protection
from accounts.login import PASSWORD_BACKEND
from cashier.models import Limit, Transfer
from casino.lobby import room_of
from games.models import Table
from nights import overflow
from nights.planning.tables import party_floor
from tests.support.house import Worker, guest, new_id
from tests.support.nights import arrived, ended, planned, spin

MONEY_WORDS = {
    "en": r"purse|commission|\boil\b|brent|\bbuy|bought|purchas|\bcash",
    "es": r"monedero|comisi[oó]n|petr[oó]leo|brent|\bcompra|\bcaja\b|canje",
    "ca": r"moneder|comissi[oó]|petroli|brent|\bcompr[ae]|\bcaixa\b|bescanvi",
}
PARTS = ["credit-line", "credit", "door", "limits", "invitation", "welcome"]
TABLES = [f"spring-{table['slug']}" for table in party_floor()]
PAGES = [
    *["/", "/history/", "/limits/", "/limits/?house", "/my-code/", "/standings/", "/cashier/"],
    *["/cashier/statement/", "/nights/spring/me/", "/tables/wheel/", "/nowhere/"],
    *(f"/tables/{slug}/{tail}" for slug in TABLES for tail in ("", "rules/")),
]


def words_on(page):
    """With those that only a screen reader or a pointer brings out."""
    labels = re.findall(r'(?:title|alt|aria-label)="([^"]*)"', page.text)
    return " ".join([strip_tags(re.sub(r"(?s)<script.*?</script>", "", page.text)), *labels])


def chips_on(page):
    return re.search(r"<span data-chips>(.*?)<", page.text)[1]


def own(client, page="/", *parts):
    return client.get("/own/", {"page": page, "part": parts}).json()


def money_words_for(client, language, pages=PAGES):
    client.cookies["django_language"] = language
    texts = {path: words_on(client.get(path, follow=True)) for path in pages}
    texts["/own/"] = strip_tags(" ".join(own(client, "/", *PARTS)["parts"].values()))
    found = {
        path: re.findall(MONEY_WORDS[language], text, re.IGNORECASE) for path, text in texts.items()
    }
    return {path: words for path, words in found.items() if words}


@pytest.mark.parametrize("language", MONEY_WORDS)
def test_a_guest_never_meets_the_houses_money(night, marta, clock, language):
    client, few = marta.client(), ["/", "/limits/", "/history/"]
    spin(Worker("spring-roulette"), clock, 1, (marta, "red", "10"))
    Worker("spring-fruit").do(marta, "insert", amount="20")
    assert money_words_for(client, language, [*PAGES, "/rounds/spring-roulette-1/"]) == {}
    assert not re.search(
        MONEY_WORDS[language], words_on(client.post("/leave/", follow=True)), re.IGNORECASE
    )
    protection.take_a_break(marta.player, timedelta(hours=1))
    assert money_words_for(client, language, few) == {}
    protection.exclude_oneself(marta.player, None)
    assert money_words_for(client, language, few) == {}
    ended(night)
    assert money_words_for(client, language, few) == {}

    ordinary = Client()  # which shows that the search would notice
    ordinary.force_login(guest("Bo").player.user, PASSWORD_BACKEND)
    assert money_words_for(ordinary, language, few).keys() >= set(few)


def test_the_lobby_has_only_the_tables_of_ones_own_floor(marta):
    def tables_for(client):
        return set(re.findall(r'"/tables/([\w-]+)/rules/', client.get("/").text))

    assert tables_for(marta.client()) == set(TABLES)
    assert tables_for(Client()) == set(Table.objects.of_the_house().values_list("slug", flat=True))


def test_tables_that_overflow_are_one_card_with_one_button(night, marta):
    table = Worker("spring-blackjack")
    for number in range(table.table.rules.seats):
        table.do(arrived(night, f"Guest{number}"), "sit")
    overflow.keep_enough_tables()
    client = marta.client()
    lobby, way = client.get("/").text, "/tables/spring-blackjack/free-seat/"
    assert (lobby.count('class="table-card"'), lobby.count(way)) == (len(TABLES), 1)
    assert f"{table.table.rules.seats} players at 2 tables" in lobby
    assert way in client.get("/tables/spring-blackjack/").text
    assert client.get(way).url == "/tables/spring-blackjack-2/"


def test_a_spare_table_leads_back_to_its_originals_room(night, marta, monkeypatch):
    monkeypatch.setattr("casino.lobby.TABLES_IN_A_ROOM", 2)
    table = Worker("spring-blackjack")
    for number in range(table.table.rules.seats):
        table.do(arrived(night, f"Guest{number}"), "sit")
    overflow.keep_enough_tables()
    *own, spare = map(room_of, night.tables.all())
    assert (own[:3], spare) == ([1, 1, 2], 1)


def test_every_page_has_the_nights_name_colour_place_and_chips(night, marta, clock):
    spin(Worker("spring-roulette"), clock, 1, (marta, "red", "10"))
    client = marta.client()
    for path in ("/", "/history/", "/limits/", "/my-code/", "/tables/spring-fruit/rules/"):
        page = client.get(path)
        assert chips_on(page) == "510.00"
        for sign in ("<b>Spring night</b>", night.stylesheet, "Place 1 of 1", "spring-raffle"):
            assert sign in page.text, path
    assert "/rounds/spring-roulette-1/" in client.get("/history/").text
    assert client.get("/standings/").url == "/nights/spring/"


def test_credit_in_a_nights_machine_is_shown_and_collected(marta):
    Worker("spring-fruit").do(marta, "insert", amount="20")
    client = marta.client()
    assert "20.00 of credit" in own(client, "/", "credit")["parts"]["credit"]
    lobby = client.post("/cashier/collect/", follow=True)
    assert "20.00 of credit has gone" in lobby.text
    assert chips_on(lobby) == "500.00"


def test_one_who_came_by_ticket_cannot_use_the_cashier_or_set_daily_limits(marta):
    client, before = marta.client(), Transfer.objects.count()
    for path in ("/cashier/buy/", "/cashier/cash-out/"):
        assert client.post(path, {"amount": "1", "key": new_id()}).url == "/"
    client.post("/limits/", {"form": "limits", "losses": "1"})
    assert (Transfer.objects.count(), Limit.objects.count()) == (before, 0)


def test_a_house_player_with_a_ticket_sees_one_set_of_books_on_each_page(night):
    bo = guest("Bo")
    Worker("harvest").do(bo, "insert", amount="8")
    bo = arrived(night, account=bo.player)
    Worker("spring-fruit").do(bo, "insert", amount="20")
    client = bo.client()
    for path in ("/", "/history/", "/limits/"):
        assert chips_on(client.get(path)) == own(client, path)["chips"] == "480.00"
    for path in ("/cashier/", "/cashier/statement/", "/limits/?house"):
        page = client.get(path)
        assert chips_on(page) == own(client, path)["chips"] == "90.00"
        assert "8.00 of credit" in page.text
        assert "night-strip" not in page.text
    assert "Buy chips" in client.get("/tables/wheel/").text
    assert "Buy chips" not in client.get("/tables/spring-roulette/").text
    collected = client.post("/cashier/collect/", {"house": ""}, follow=True)
    assert "8.00 of credit has gone" in collected.text

    ended(night)
    lobby = client.get("/")
    assert chips_on(lobby) == "98.00"
    assert "/tables/wheel/" in lobby.text
    assert 'Spring night is over. <a href="/nights/spring/me/">' in lobby.text


def test_a_table_that_one_may_not_use_says_why(night, marta):
    def why(slug):
        page = client.get(f"/tables/{slug}/")
        assert page.status_code == 403
        return page.text

    client, _later = marta.client(), planned("autumn")
    assert "the house's own" in why("wheel")
    assert "only for the guests of a night" in why("autumn-roulette")
    ended(night)
    assert "its night is over" in why("spring-roulette")


@pytest.mark.parametrize("has_top_ups", [True, False])
def test_a_guest_who_has_run_out_is_told_what_they_can_do(night, clock, has_top_ups):
    def welcome():
        return own(client, "/", "welcome")["parts"]["welcome"]

    if not has_top_ups:
        night.offers = []
        night.save()
    pau, wheel = arrived(night, "Pau", chips=10_00), Worker("spring-roulette")
    client = pau.client()
    spin(wheel, clock, 2, (pau, "red", "10"), shown=False)
    assert "out of chips" not in welcome()  # which would give the result away
    clock.move_to(wheel.row.deadline)
    told = welcome()
    assert "out of chips" in told
    for sign in ("A small stack", "5.00 €", "/my-code/"):
        assert (sign in told) == has_top_ups
    assert ("You can still watch" in told) != has_top_ups


def test_the_code_names_its_guest_and_is_not_their_ticket(marta):
    page = marta.client().get("/my-code/")
    assert page.context["link"].url.endswith(f"/desk/guests/{marta.ticket.pk}/")
    assert "<h1>Marta</h1>" in page.text
    assert marta.ticket.code not in page.text


def test_afterwards_the_lobby_has_the_result_and_the_ways_on(night, marta, clock):
    spin(Worker("spring-roulette"), clock, 1, (marta, "red", "10"))
    ended(night)
    clock.shift(timedelta(minutes=1))
    door.check_out_past_guests()
    client = marta.client()
    lobby = client.get("/").text
    for sign in ("Place 1 of 1", "+10.00", "A ham", "/keep/", "/register/", "/nights/spring/me/"):
        assert sign in lobby
    assert "table-card" not in lobby
    assert "You are outside" not in lobby + client.get("/limits/").text
