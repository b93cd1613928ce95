"""The news that comes with a guest's bulletin. Sockets send the same as `/bulletin/` gives."""

from datetime import timedelta

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.last_orders import set_last_orders
from games.live.protocol.messages import milliseconds
from nights import course
from nights.door.tickets import replace_ticket
from nights.guest.news import NightNews
from nights.guest.stubs import COOKIE
from nights.scoring import raffle
from tests.support import shapes
from tests.support.house import Worker, guest
from tests.support.nights import HOST, arrived, ended, spin


def phone_of(caller):
    client = caller.client()
    client.get("/door/")
    return client


def heard(client):
    answer = client.get("/bulletin/")
    shapes.check(answer.text, ())
    return answer.json()


def test_the_stage_is_the_nights_for_its_guests_and_the_houses_for_others(night, marta):
    phone = phone_of(marta)
    set_last_orders(called=True)
    assert (heard(phone)["stage"], heard(phone)["guest"]["house_stage"]) == ("open", "over")
    set_last_orders(called=False)
    Worker("spring-roulette").do(marta, "bet", spot="red", stake="1")
    course.call_last_orders(night, HOST)
    assert heard(phone)["stage"] == "last-orders"
    assert heard(Client()) == {"type": "bulletin", "stage": "open", "announcement": "", "number": 0}


def test_the_end_follows_the_host(night, marta):
    phone, later = phone_of(marta), night.ends_at + timedelta(minutes=10)
    course.move_the_end(night, later, HOST)
    news = heard(phone)
    assert news["guest"]["ends_at"] == milliseconds(later) == news["now"] + 70 * 60_000


def test_a_result_changes_nothing_until_it_is_shown(marta, clock):
    phone, wheel = phone_of(marta), Worker("spring-roulette")
    before = heard(phone)["guest"]
    spin(wheel, clock, 1, (marta, "red", "10"), shown=False)
    assert heard(phone)["guest"] == before
    clock.move_to(wheel.row.deadline)
    assert heard(phone)["guest"] == before | {"place": 1, "placed": 1}


def test_winners_are_told_no_sooner_than_the_room(night, clock):
    guests = [arrived(night, name) for name in ("Ana", "Bea", "Cai", "Dan")]
    bets = [(each, "red", stake) for each, stake in zip(guests, "9551", strict=True)]
    spin(Worker("spring-roulette"), clock, 1, *bets)
    phones = [phone_of(each) for each in guests]

    def wins():
        return [heard(phone)["guest"]["wins"] for phone in phones]

    ended(night)
    assert wins() == [[], [], [], []]
    clock.shift(timedelta(minutes=1))
    second = [{"place": 2, "prize": "A cheese", "shared": True}]
    podium = [[{"place": 1, "prize": "A ham", "shared": False}], second, second, []]
    raffle.draw(night, "", HOST)
    assert wins() == podium
    raffle.reveal(night, 1)
    [winner] = raffle.revealed_wins(raffle.raffle_of(night))
    won = {winner.winner.nickname: [{"place": None, "prize": "A bicycle", "shared": False}]}
    names = [each.player.nickname for each in guests]
    assert wins() == [own + won.get(name, []) for name, own in zip(names, podium, strict=True)]


def test_a_player_who_is_back_in_the_house_hears_of_prizes_for_a_day(night, clock):
    phone = phone_of(arrived(night, account=guest("Bo").player))
    raffle.draw(ended(night), "", HOST), raffle.reveal(night, 1)
    assert heard(phone)["stage"] == "open"
    assert "A bicycle" in phone.get("/cashier/").text
    clock.shift(timedelta(hours=25))
    assert "A bicycle" not in phone.get("/cashier/").text
    assert "guest" not in heard(phone)


def test_a_phone_whose_ticket_was_replaced_is_told_just_that(marta):
    phone = phone_of(marta)
    replace_ticket(marta.ticket, 0, HOST)
    assert heard(phone)["guest"]["replaced"] == 1
    for path in ("/", "/tables/spring-roulette/", "/my-code/"):
        page = phone.get(path, follow=True).text
        assert "Your ticket has been replaced" in page
        assert marta.ticket.code not in page
    assert 'name="password"' in phone.get("/login/").text


def test_logging_out_or_a_spoilt_stub_ends_the_news(marta):
    phone, other = phone_of(marta), Client()
    other.cookies[COOKIE] = phone.cookies[COOKIE].value[1:]
    phone.post("/logout/")
    for client in (phone, other):
        assert "guest" not in heard(client)
        assert "replaced" not in client.get("/").text


def test_one_reading_serves_any_number_of_guests(night, marta):
    def queries(players):
        with CaptureQueriesContext(connection) as made:
            news = NightNews.current(night.pk)
            assert all(news.about(each.player.pk) for each in players)
        return len(made)

    for_one = queries([marta])
    assert queries([marta, *(arrived(night, f"Guest{n}") for n in range(10))]) == for_one
