import re
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from accounts.models import StaffAction
from casino.models import Receipt
from nights.desk.forms import value_of
from nights.desk.top_ups import give_top_up
from nights.models import Ticket, TopUp
from tests.support.back_office import member_of
from tests.support.forms import errors_on, forms_on
from tests.support.nights import arrived, ended, opened, planned, ticket_for
from tests.support.volunteers import LARGE, SMALL, form_to, on_duty, phone_of, words_on


@pytest.fixture
def phone(pau):
    return phone_of(pau)


def page_of(ticket, tail=""):
    return f"/desk/guests/{ticket.pk}/{tail}"


def listed(phone, **query):
    return [str(ticket) for ticket in phone.get("/desk/", query).context["page"]]


def after(answer):
    assert answer.status_code == 302, errors_on(answer)
    return words_on(answer.client.get(answer.url))


def test_a_guest_is_found_by_any_part_of_their_name_or_nickname(night, marta, phone):
    arrived(night, "Ás de Picas", name="Ana Martí")
    hearts = arrived(night, "♥♥", name="")
    ticket_for(planned("summer"), "Marta Muñoz")
    assert listed(phone, q="MUNOZ mar") == ["Marta Muñoz"]
    assert listed(phone, q="as de pi") == ["Ana Martí"]
    assert listed(phone, q="mart") == ["Marta Muñoz", "Ana Martí"]  # the one that begins so, first
    assert listed(phone, q="♥♥") == listed(phone, q=f"#{hearts.ticket.pk}") == ["♥♥"]
    for nothing in ("%", "_", '"', "9" * 200, "x" * 5000):
        assert listed(phone, q=nothing) == []


def test_the_lists_say_who_has_come_and_tell_namesakes_apart(night, marta, phone):
    private = {"document": "12345678Z", "birth_date": date(2011, 3, 9)}
    other = ticket_for(night, "MARTA MUNOZ", hold=Ticket.Hold.AGE, **private)
    ticket_for(night, "<b>Bo</b>")
    assert listed(phone, show="arrived") == ["Marta Muñoz"]
    assert listed(phone, show="awaited") == ["<b>Bo</b>", "MARTA MUNOZ"]
    assert "<b>Bo</b>" not in phone.get("/desk/", {"show": "awaited"}).text
    found = phone.get("/desk/", {"q": "marta"})
    assert (
        f"Marta Muñoz Marta No. {marta.ticket.pk} Arrived at 21:00 Has a namesake "
        f"MARTA MUNOZ No. {other.pk} Waits for staff Has a namesake"
    ) in words_on(found)
    for page in (found, *(phone.get(page_of(other, tail)) for tail in ("", "replace/"))):
        hidden = ("12345678Z", "2011", "Under age", other.code, other.printed_code)
        assert not [each for each in hidden if each in page.text]


def test_queries_do_not_grow_with_the_guests(night, marta, pau, phone):
    def counts():
        found = []
        for address in ("/desk/", "/desk/?q=a", "/desk/?show=arrived", page_of(marta.ticket)):
            with CaptureQueriesContext(connection) as queries:
                assert phone.get(address).status_code == 200
            found.append(len(queries))
        return found

    give_top_up(marta.ticket, SMALL, "first", pau.user)
    few = counts()
    for name in ("Ana", "Alba", "Aina"):
        give_top_up(arrived(night, name).ticket, SMALL, name, pau.user)
        give_top_up(marta.ticket, SMALL, f"by {name}", on_duty(night, name).user)
    assert counts() == few


def test_a_tap_gives_once_and_the_next_page_can_give_again(marta, phone):
    tap = form_to(phone.get(page_of(marta.ticket)), "top-up/")
    for offer in (SMALL, SMALL, LARGE):
        assert "Given: 200.00 chips to Marta. Take 5.00 €" in after(tap.send(offer=value_of(offer)))
    assert marta.chips == 700_00
    again = form_to(phone.get(page_of(marta.ticket)), "top-up/")
    assert "Take 20.00 €" in after(again.send(offer=value_of(LARGE)))
    assert "Donations 25.00 € Top-ups 2" in words_on(phone.get("/desk/"))


def test_a_lost_answer_is_told_by_the_next_page_and_not_by_a_refresh(marta, phone):
    tap, cookies = form_to(phone.get(page_of(marta.ticket)), "top-up/"), set(phone.cookies)
    tap.send(offer=value_of(SMALL))
    for lost in set(phone.cookies) - cookies:
        del phone.cookies[lost]
    assert "Given" not in phone.get("/desk/", headers={"X-Refresh": "1"}).text
    assert "Given: 200.00 chips to Marta." in words_on(phone.get("/desk/"))


@pytest.mark.parametrize(
    ("sent", "said"),
    [
        ({"offer": value_of(SMALL._replace(chips=900_00))}, "The top-ups have changed"),
        ({"offer": "9" * 5000 + ":0:Small"}, "Tap one of the top-ups."),
        ({"offer": value_of(SMALL), "key": "k" * 101}, "key is missing or damaged"),
    ],
)
def test_a_tap_that_is_not_on_offer_is_refused_in_words(marta, phone, sent, said):
    assert said in after(form_to(phone.get(page_of(marta.ticket)), "top-up/").send(**sent))
    assert marta.chips == 500_00


def test_another_volunteer_sees_it_and_may_undo_it(night, marta, pau, phone):
    give_top_up(marta.ticket, SMALL, "tap", pau.user)
    page = phone_of(on_duty(night, "Quim")).get(page_of(marta.ticket))
    assert "700.00 chips in hand Pau gave “Small” at 21:00." in words_on(page)
    late = form_to(phone.get(page_of(marta.ticket)), "undo/")
    assert "taken back from Marta. Give back 5.00 €" in after(form_to(page, "undo/").send())
    assert "had been undone already" in after(late.send())
    assert "Donations 0.00 € Top-ups 0" in words_on(phone.get("/desk/"))


def test_a_top_up_does_not_hide_what_another_has_just_given(night, marta, phone, clock):
    tap = form_to(phone.get(page_of(marta.ticket)), "top-up/")
    give_top_up(marta.ticket, LARGE, "tap", on_duty(night, "Quim").user)
    said = after(tap.send(offer=value_of(SMALL)))
    assert "You gave “Small” at 21:00. Quim gave “Large” at 21:00." in said
    clock.shift(timedelta(minutes=6))
    assert " gave " not in words_on(phone.get(page_of(marta.ticket)))


def test_ones_own_page_has_nothing_to_tap_and_takes_nothing(night, marta, pau):
    give_top_up(marta.ticket, SMALL, "tap", pau.user)
    own, code = phone_of(on_duty(night, "Marta", marta.ticket)), marta.ticket.code
    page = own.get(page_of(marta.ticket))
    assert not re.search('name="offer"|/undo/|/replace/', page.text)
    assert "your own ticket" in after(own.post(page_of(marta.ticket, "replace/"), {"seen": 0}))
    assert Ticket.objects.get(pk=marta.ticket.pk).code == code


def test_a_ticket_is_made_once_and_its_code_is_kept_nowhere(night, phone):
    form = form_to(phone.get("/desk/guests/new/?name=Bo++Prova"), "new/")
    answers = [form.send(), form.send()]
    ticket = night.tickets.get()
    assert (ticket.name, answers[0].url) == ("Bo Prova", answers[1].url)
    assert ticket.printed_code in after(answers[1])
    kept = f"{list(Receipt.objects.values())} {list(StaffAction.objects.values())}"
    assert not [each for each in (ticket.code, ticket.printed_code, "Prova") if each in kept]


def test_a_second_ticket_for_a_name_is_asked_about(night, marta, phone):
    asked = form_to(phone.get("/desk/guests/new/"), "new/").send(name="marta munoz")
    assert "has a ticket already" in errors_on(asked)
    assert night.tickets.count() == 1
    after(form_to(asked, "new/").send(namesake_of="marta munoz"))
    assert night.tickets.count() == 2


def test_a_code_is_shown_only_to_its_maker_and_not_for_long(night, marta, phone, clock):
    def shows(client, address):
        return client.get(address).status_code == 200

    def make(name):
        return form_to(phone.get("/desk/guests/new/"), "new/").send(name=name).url

    used, waiting = make("Bo"), make("Cy")
    assert [shows(phone, used), shows(member_of("manager"), used)] == [True, False]
    assert not shows(phone, page_of(marta.ticket, "code/?" + used.partition("?")[2]))
    arrived(night, "Bo", ticket=night.tickets.get(name="Bo"))
    assert [shows(phone, used), shows(phone, waiting)] == [False, True]
    clock.shift(timedelta(minutes=16))
    assert not shows(phone, waiting)


def test_a_ticket_is_replaced_once_by_two_taps_and_two_volunteers(night, marta, phone):
    lost, address = marta.client(), page_of(marta.ticket, "replace/")
    mine = form_to(phone.get(address), "replace/")
    theirs = form_to(phone_of(on_duty(night, "Quim")).get(address), "replace/")
    mine.send()
    assert "has just been replaced, so nothing was done" in after(theirs.send())
    ticket = Ticket.objects.get(pk=marta.ticket.pk)
    assert ticket.printed_code in after(mine.send())
    assert [each.code for each in ticket.replaced_codes.all()] == [marta.ticket.code]
    assert lost.get("/door/").json()["presence"] == "anonymous"


def test_a_guests_code_shows_others_nothing(night, marta):
    for client in (Client(), arrived(night, "Bo").client(), marta.client(), member_of("door")):
        real, made_up = client.get(page_of(marta.ticket)), client.get("/desk/guests/0/")
        assert (real.status_code, strip_tags(real.text)) == (403, strip_tags(made_up.text))


def test_a_volunteer_has_nothing_of_another_night(marta, pau):
    top_up = give_top_up(marta.ticket, SMALL, "tap", pau.user)
    summer = planned("summer")
    ticket_for(summer, "Marta Estiu")
    early = phone_of(on_duty(summer, "Quim"))
    assert listed(early, q="marta") == ["Marta Estiu"]
    for address in (page_of(marta.ticket, "replace/"), f"/desk/top-ups/{top_up.pk}/undo/"):
        assert early.post(address, {"seen": 0}).status_code == 404


def test_afterwards_there_is_only_ones_own_total(night, marta, phone):
    staff = member_of("desk")
    taps = [form_to(each.get(page_of(marta.ticket)), "top-up/") for each in (phone, staff)]
    taps[0].send(offer=value_of(SMALL)), taps[1].send(offer=value_of(LARGE))
    phone.get("/desk/")
    late = form_to(phone.get(page_of(marta.ticket)), "top-up/")
    ended(night)
    assert "Donations 20.00 €" in words_on(staff.get("/desk/"))
    ana = arrived(opened("summer", offers=[SMALL]), "Ana")
    assert listed(staff, q="ana") == ["Ana Exemple"]
    assert "was not done" in late.send(offer=value_of(SMALL)).text
    for address in ("/desk/?q=a", page_of(marta.ticket), page_of(ana.ticket), "/desk/guests/new/"):
        page = phone.get(address)
        assert "Donations 5.00 € Top-ups 1" in words_on(page)
        assert not re.search("Marta|Ana", words_on(page))
        assert not [form for form in forms_on(page) if "desk" in form.action]
    assert TopUp.objects.count() == 2
