from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.login import PASSWORD_BACKEND
from accounts.models import DoorPolicy, Player, Presence
from accounts.protection import take_a_break
from casino.actions.erasing import erase
from nights import course
from nights.door import guessing, steps, views
from nights.door.tickets import let_through, replace_ticket
from nights.door.watching import Doors
from nights.models import Night, Ticket
from nights.planning.copying import run_again
from tests.support.house import joined, presence
from tests.support.nights import ADULT, HOST, arrived, ended, opened, planned, ticket_for
from tests.support.people import PASSWORD

pytestmark = pytest.mark.usefixtures("house")

MARTA = {"nickname": "Marta", "birth_date": "1990-05-17"}
EVA = MARTA | {"nickname": "Eva"}
CHILD = MARTA | {"birth_date": "2015-01-01"}


def playing(client):
    user = get_user(client)
    return user.player.nickname if user.is_authenticated else None


def with_password(player):
    player.user.set_password(PASSWORD)
    player.user.save()
    return player


def logged_in(player):
    client = Client()
    client.force_login(player.user, PASSWORD_BACKEND)
    return client


def is_still_waiting(page):
    ticket = page.context["ticket"]
    return Doors.current().state_of(ticket.night_id, ticket.pk) == page.context["watch"].state


def poster_of(night):
    return f"/join/{night.door_code}/"


def test_a_listed_birth_date_leaves_one_field_and_the_page_names_nobody(client):
    ticket = ticket_for(opened(), birth_date=ADULT)
    page = client.get(f"/join/{ticket.printed_code.lower()}/")
    assert list(page.context["form"].fields) == ["nickname"]
    assert not [each for each in (ticket.name, "1990", ticket.code) if each in page.text]
    assert not Player.objects.exists()
    assert client.post(ticket.path, {"nickname": "Marta"}).url == "/"
    assert (playing(client), client.get(ticket.path).url) == ("Marta", "/")


@pytest.mark.parametrize(
    ("sent", "said"),
    [
        ({}, "required"),
        ({"nickname": "Marta"}, "required"),
        (MARTA | {"birth_date": "17/05/1990"}, "written like 1990-12-31"),
        (MARTA | {"nickname": "ANA"}, "That name is taken"),
    ],
)
def test_a_mistake_is_named_and_spends_nothing(client, sent, said):
    joined("Ana")
    ticket = ticket_for(opened())
    assert said in client.post(ticket.path, sent).text
    assert not Ticket.objects.arrived()


def test_a_typed_code_leads_to_its_ticket_or_says_what_is_wrong(client):
    ticket = ticket_for(planned())
    typed = f" {ticket.printed_code.lower().replace('-', ' ')}"
    assert client.post("/join/", {"code": typed}).url == ticket.path
    for code, said in {
        "ACDE": "this has 4",
        "0" * 12: "No code has “0”",
        "A" * 12: "No ticket",
    }.items():
        assert said in client.post("/join/", {"code": code}).text


def test_before_it_opens_the_page_says_when(client):
    night = planned(opens_at=timezone.now() + timedelta(hours=1), door="open")
    ticket = ticket_for(night)
    pages = [client.post(ticket.path, MARTA), client.get(poster_of(night))]
    for page in pages:
        assert "Doors open on Friday, 10 July" in page.text
        assert is_still_waiting(page)
    course.open_night(night, HOST)
    assert not any(map(is_still_waiting, pages))


def test_at_last_orders_and_afterwards_only_a_used_ticket_goes_on(client):
    night = opened()
    used, unused = arrived(night, "Marta").ticket, ticket_for(night)
    Night.objects.update(stage="last-orders")
    assert "nobody else can come in" in client.post(unused.path, EVA).text
    course.keep_time()
    assert 'href="/nights/spring/"' in client.post(unused.path, EVA).text
    assert client.post(used.path).url == "/nights/spring/me/"
    assert playing(client) == "Marta"


def test_a_used_ticket_continues_in_any_browser_with_the_one_stack(client):
    marta = arrived(opened(), "Marta")
    marta.client().post("/leave/")
    assert "Continue as Marta" in client.get(marta.ticket.path).text
    assert playing(client) is None
    assert client.post(marta.ticket.path).url == "/"
    assert (playing(client), presence(marta.player), marta.chips) == ("Marta", "inside", 500_00)


def test_a_form_sent_again_ends_inside_whether_or_not_its_answer_came():
    ticket, answered, lost = ticket_for(opened()), Client(enforce_csrf_checks=True), Client()
    form = MARTA | {"csrfmiddlewaretoken": str(answered.get(ticket.path).context["csrf_token"])}
    for client in (answered, answered, lost):
        assert client.post(ticket.path, form).url == "/"
        assert playing(client) == "Marta"
    assert answered.post(ticket_for(ticket.night).path, form).status_code == 403
    assert Player.objects.count() == 1


@pytest.mark.parametrize("by_poster", [False, True])
@pytest.mark.parametrize("sent", [MARTA, EVA])
def test_of_two_forms_at_once_the_slower_continues(client, monkeypatch, sent, by_poster):
    night, find = opened(door="open"), views.find

    def overtaken(request, code):
        monkeypatch.setattr(views, "find", find)
        found = find(request, code)
        arrived(night, "Marta", ticket=find(request, code).ticket)
        return found

    monkeypatch.setattr(views, "find", overtaken)
    page = client.post(poster_of(night) if by_poster else ticket_for(night).path, sent, follow=True)
    assert (playing(client), night.guests.count(), night.tickets.count()) == ("Marta", 1, 1)
    assert ("so you continue as Marta" in page.text) == (sent is EVA)


def test_a_ticket_replaced_while_its_form_is_on_its_way_opens_nothing(client, monkeypatch):
    ticket, admit = ticket_for(opened()), steps.admit
    path = ticket.path

    def overtaken(*arguments):
        replace_ticket(ticket, 0, HOST)
        arrived(ticket.night, "Eva", ticket=ticket)
        return admit(*arguments)

    monkeypatch.setattr(steps, "admit", overtaken)
    page = client.post(path, MARTA)
    assert (page.status_code, playing(client)) == (410, None)
    assert "has been replaced" in page.text


def test_an_erased_guests_ticket_opens_nothing(client):
    marta = arrived(opened(), "Marta")
    path = marta.ticket.path
    erase(marta.player, HOST)
    assert client.post(path).status_code != 302
    assert playing(client) is None


def test_an_account_takes_one_ticket_which_then_asks_for_its_password(client):
    ana, night = with_password(joined("Ana")), opened()
    hers, ticket = logged_in(ana), ticket_for(night)
    assert "Go in as Ana" in hers.get(ticket.path).text
    assert hers.post(ticket.path).url == "/"
    assert "another ticket" in hers.post(ticket_for(night).path).text
    assert night.guests.get().player == ana
    for sent in ({}, MARTA, {"password": "not hers"}):
        assert 'type="password"' in client.post(ticket.path, sent).text
    assert playing(client) is None
    assert AccessAttempt.objects.get().path_info == "/join/***/"
    assert client.post(ticket.path, {"password": PASSWORD}).url == "/"
    assert playing(client) == "Ana"


def test_wrong_passwords_at_a_ticket_lock_the_account_as_at_the_login(client, settings):
    settings.AXES_FAILURE_LIMIT = 2
    path = arrived(opened(), account=with_password(joined("Ana"))).ticket.path
    client.post("/login/", {"username": "Ana", "password": "wrong"})
    client.post(path, {"password": "wrong"})
    assert client.post(path, {"password": PASSWORD}).status_code == 429


def test_one_who_is_logged_out_logs_in_and_takes_the_ticket_in_one_step(client):
    ana, ticket = with_password(joined("Ana")), ticket_for(opened())
    sent = {"username": "ana", "password": PASSWORD}
    assert client.post(f"{ticket.path}?as=account", sent).url == "/"
    assert ticket.night.guests.get().player == ana


def test_a_guest_takes_a_second_ticket_only_for_someone_else():
    marta = arrived(opened(), "Marta")
    phone, other = marta.client(), ticket_for(marta.ticket.night)
    assert "You already have one" in phone.post(other.path, EVA).text
    assert "This logs Marta out" in phone.get(f"{other.path}?as=new").text
    phone.post(f"{other.path}?as=new", EVA)
    assert (playing(phone), presence(marta.player)) == ("Eva", Presence.AWAY)


def test_staff_are_told_that_a_ticket_would_log_them_out(staff):
    used = arrived(opened(), "Marta").ticket
    assert "would log you out" in staff.post(ticket_for(used.night).path, EVA).text
    assert "logs you out" in staff.get(used.path).text
    assert get_user(staff).is_staff


def test_last_nights_browser_is_offered_its_nickname_and_keeps_its_break():
    marta = arrived(opened(), "Marta")
    phone = marta.client()
    take_a_break(marta.player, timedelta(days=7))
    ended(marta.ticket.night)
    ticket = ticket_for(opened("summer"), marta.ticket.name)
    page = phone.get(ticket.path).text
    assert ('value="Marta"' in page, "I am not Marta" in page) == (True, True)
    assert "on a break until 17 Jul, 21:00" in phone.post(ticket.path, EVA).text
    lent = ticket_for(ticket.night, "Eva Exemple")
    assert "17 Jul" not in phone.post(f"{lent.path}?as=new", EVA).text
    assert Ticket.objects.get(pk=lent.pk).hold == "phone"


def test_a_carried_over_ticket_knows_its_guest_better_than_a_lent_phone(client):
    night = opened()
    marta, eva, ana = (arrived(night, name) for name in ("Marta", "Eva", "Ana"))
    with_password(ana.player)
    again = run_again(ended(night), "Summer", HOST, same_guests=True)
    course.open_night(again, HOST)
    hers, anas = (again.tickets.get(person=each.ticket.person) for each in (marta, ana))
    assert 'value="Marta"' in client.get(hers.path).text
    eva.client().post(hers.path, MARTA)
    hers.refresh_from_db()
    assert (hers.person, hers.player.exclusion_key) == (
        marta.ticket.person,
        marta.player.exclusion_key,
    )
    assert "Ana has an account" in client.get(anas.path).text
    assert client.post(anas.path, {"password": PASSWORD}).url == "/"
    assert Ticket.objects.get(pk=anas.pk).player == ana.player


def test_a_held_ticket_goes_on_once_staff_let_it_through(client):
    ticket = ticket_for(opened())
    page = client.post(ticket.path, CHILD)
    assert "18 or over" in page.text
    assert "waits for the staff" in client.post(ticket.path, MARTA).text
    assert is_still_waiting(page)
    let_through(ticket, ADULT, HOST)
    assert not is_still_waiting(page)
    assert 'value="Marta"' in client.get(ticket.path).text


def test_a_full_house_shows_the_line(client):
    DoorPolicy.objects.update(capacity=1)
    night = arrived(opened(), "Eva").ticket.night
    assert "in line" in client.post(ticket_for(night).path, MARTA, follow=True).text


def test_the_posters_code_works_only_at_an_open_door(client):
    assert client.post(poster_of(opened()), MARTA).status_code == 404


def test_the_open_door_gives_a_browser_one_stack_even_after_logging_out(client):
    path = poster_of(opened(door="open"))
    client.get(path), client.post(path, {"nickname": "Marta"})
    assert not Ticket.objects.exists()
    client.post(path, MARTA), client.post("/logout/")
    assert "Continue as Marta" in client.get(path).text
    client.post(f"{path}?as=new", EVA)
    assert (playing(client), Ticket.objects.get().source) == ("Marta", "poster")
    Client().post(path, EVA)
    assert Ticket.objects.count() == 2


def test_a_guest_who_scans_the_poster_just_goes_on():
    marta = arrived(opened(door="open"), "Marta")
    assert marta.client().post(poster_of(marta.ticket.night), EVA).url == "/"
    assert Ticket.objects.count() == 1


def test_a_refusal_for_age_sticks_to_the_browser(client):
    path = poster_of(opened(door="open"))
    client.post(path, CHILD)
    del client.cookies["csrftoken"]
    assert "waits for the staff" in client.post(path, MARTA).text
    assert Ticket.objects.get().hold == "age"


def test_a_break_follows_a_logged_out_browser_to_the_next_open_door(client):
    night = opened(door="open")
    client.post(poster_of(night), MARTA)
    take_a_break(Player.objects.get(), timedelta(days=7))
    client.post("/logout/")
    ended(night)
    assert "on a break" in client.post(poster_of(opened("summer", door="open")), EVA).text
    assert Ticket.objects.count() == 1


def test_the_open_door_is_bounded(settings, monkeypatch):
    settings.ATTEMPTS_PER_ADDRESS, path = 2, poster_of(opened(door="open"))
    monkeypatch.setattr("nights.door.tickets.MOST_TICKETS_A_NIGHT", 1)
    Client().post(path, MARTA)
    assert "at most 1 tickets" in Client().post(path, EVA).text
    assert Client().post(path, EVA).status_code == 429


def test_wrong_codes_are_bounded_and_right_ones_never_count(client, settings, clock, monkeypatch):
    monkeypatch.setattr(guessing, "SLIPS", 2)
    settings.ATTEMPTS_PER_ADDRESS, wrong, right = (
        4,
        "/join/AAAAAAAAAAAA/",
        ticket_for(planned()).path,
    )
    assert {client.get(right).status_code for _ in range(5)} == {200}
    assert [client.get(wrong).status_code for _ in range(2)] == [404, 404]
    assert client.post("/join/", {"code": "A" * 12})["Retry-After"] == "300"
    assert Client().get(right).status_code == 200
    assert client.get(wrong).status_code == 429
    assert Client().get(right).status_code == 429
    assert Client().post("/join/", {"code": right.split("/")[2]}).status_code == 429
    assert (
        client.get(right).status_code
        == Client(REMOTE_ADDR="192.0.2.1").get(right).status_code
        == 200
    )
    clock.shift(timedelta(minutes=5))
    assert Client().get(right).status_code == 200


def test_visitors_are_offered_the_way_in_while_a_night_is_planned_or_on(client):
    ended(opened("winter"))
    assert "I have a ticket" not in client.get("/").text
    planned()
    assert "I have a ticket" in client.get("/").text


def test_a_guest_who_has_lost_their_login_is_told_to_scan_their_ticket_again(client):
    assert "Scan it again" not in client.get("/login/").text
    opened()
    assert "Scan it again" in client.get("/tables/spring-roulette/", follow=True).text


def test_namesakes_paper_tickets_differ_in_more_than_their_codes(staff):
    night = opened()
    arrived(night, "Pepe", name="José Ejemplo", chips=1000_00)
    ticket_for(night, "José Ejemplo")
    again = run_again(ended(night), "Summer", HOST, same_guests=True)
    first, second = again.tickets.all()
    page = staff.get(f"/nights/{again.slug}/tickets/").text
    assert f"No. {first.pk} · 1,000.00 in chips · <bdi>Pepe</bdi></p>" in page
    assert f"No. {second.pk} · 500.00 in chips</p>" in page
