from copy import deepcopy
from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Player, StaffAction, User
from core.refusals import Refusal
from nights.desk import volunteers
from nights.desk.top_ups import give_top_up
from nights.models import Volunteer
from nights.scoring.donations import by_volunteer
from tests.support.back_office import member_of
from tests.support.forms import errors_on
from tests.support.nights import HOST, arrived, ended, planned, ticket_for
from tests.support.people import registration
from tests.support.volunteers import SMALL, form_to, on_duty, phone_of, words_on

ROSTER = "/nights/spring/volunteers/"


@pytest.fixture
def host(house):
    return member_of("manager")


def invitation(volunteer):
    return f"/desk/join/{Volunteer.objects.get(pk=volunteer.pk).token}/"


def scanned(volunteer, client=None):
    client = client or Client(enforce_csrf_checks=True)
    return form_to(client.get(invitation(volunteer)), invitation(volunteer))


def is_at_the_desk(client):
    return client.get("/desk/").status_code == 200


def test_the_host_shows_a_code_and_sees_it_taken_up(host):
    planned()
    form = form_to(host.get(ROSTER), ROSTER)
    address = {form.send(name=" Pau ").url for _tap in range(2)}.pop()
    pau = Volunteer.objects.get()
    assert invitation(pau) in host.get(address).text
    joining = scanned(pau)
    assert not Volunteer.objects.get().user
    assert joining.send().url == "/desk/"
    assert is_at_the_desk(joining.client)
    page = host.get(address).text
    assert ("Has joined the desk" in page, pau.token in page) == (True, False)
    user = Volunteer.objects.get().user
    assert (user.is_staff, user.has_usable_password(), Player.objects.count()) == (False, False, 0)
    assert user.get_all_permissions() == {"nights.work_desk"}
    assert User.objects.name_in_use("Pau") is None
    assert f"Pau #{pau.pk}" in host.get("/admin/accounts/staffaction/").text


def test_a_double_tap_or_a_lost_answer_still_logs_that_browser_in(night):
    pau = volunteers.invite(night, "Pau", HOST)
    form, other = scanned(pau), scanned(pau)
    phone, before = form.client, deepcopy(form.client.cookies)
    form.send()
    assert form.send().url == "/desk/"  # with the cookies of the first answer
    assert phone.get(invitation(pau)).url == "/desk/"
    for again in (lambda: form, lambda: scanned(pau, phone)):  # sent again, or scanned again
        phone.cookies = deepcopy(before)
        again().send()
        assert is_at_the_desk(phone)
    assert "has been used already" in other.send().text
    assert "has been used already" in Client().get(invitation(pau)).text
    assert not is_at_the_desk(other.client)
    assert StaffAction.objects.filter(action="Joined the desk").count() == 1


def test_a_code_lasts_an_hour_and_not_past_the_night(night, clock):
    late = scanned(volunteers.invite(night, "Pau", HOST))
    clock.shift(timedelta(minutes=1))
    in_time, too_late = (scanned(volunteers.invite(night, name, HOST)) for name in ("Quim", "Rut"))
    clock.shift(timedelta(minutes=59))
    assert "over an hour old" in late.send().text
    assert in_time.send().status_code == 302
    ended(night)
    assert "is over" in too_late.send().text


def test_a_new_code_moves_the_login_and_keeps_the_donations(night, marta, pau, host):
    give_top_up(marta.ticket, SMALL, "tap", pau.user)
    old_phone, old_code = phone_of(pau), invitation(pau)
    buttons = [form_to(host.get(pau.get_absolute_url()), "again/") for _tab in range(2)]
    buttons[0].send()
    new = scanned(pau)
    buttons[1].send()  # which must not end the code that is being scanned
    assert is_at_the_desk(old_phone)
    new.send()
    assert "Donations 5.00 €" in words_on(new.client.get("/desk/"))
    assert (is_at_the_desk(old_phone), Client().get(old_code).status_code) == (False, 404)


def test_dismissing_ends_the_login_and_the_code(night, marta, host):
    pau, quim = (volunteers.invite(night, name, HOST) for name in ("Pau", "Quim"))
    joined, waiting = scanned(pau), scanned(quim)
    before = deepcopy(joined.client.cookies)
    joined.send()
    give_top_up(marta.ticket, SMALL, "tap", Volunteer.objects.get(name="Pau").user)
    for each in (pau, quim):
        form_to(host.get(each.get_absolute_url()), "dismiss/").send()
    assert not is_at_the_desk(joined.client)
    joined.client.cookies = before
    assert [joined.send().status_code, waiting.send().status_code] == [403, 403]
    assert [(each.volunteer, each.donations) for each in by_volunteer(night)] == [("Pau", 5_00)]
    volunteers.invite_again(pau, HOST)
    (back := scanned(pau)).send()
    assert is_at_the_desk(back.client)


def test_the_host_says_which_guest_they_are(night, marta, host):
    namesake = ticket_for(night, "Marta Muñoz")
    form = form_to(host.get(ROSTER), ROSTER)
    assert "No guest of this night" in errors_on(form.send(name="Marta", guest="Berta"))
    asked = form.send(name="Marta", guest="munoz")
    assert "Several guests match" in errors_on(asked)
    address = form_to(asked, ROSTER).send(ticket=namesake.pk).url
    assert Volunteer.objects.get().ticket == namesake
    assert "down as another" in marta.client().get(invitation(Volunteer.objects.get())).text
    form_to(host.get(address), address).send(guest=str(marta.ticket.pk))
    assert Volunteer.objects.get().ticket == marta.ticket


def test_a_guest_who_joins_is_warned_and_noted(night, marta):
    volunteer, phone = volunteers.invite(night, "M.", HOST), marta.client()
    warning = words_on(phone.get(invitation(volunteer)))
    assert "stop being logged in as Marta. Your chips stay yours." in warning
    scanned(volunteer, phone).send()
    assert "your own ticket" in phone.get(f"/desk/guests/{marta.ticket.pk}/").text


def test_so_is_one_who_is_carried_over_to_a_planned_night(night):
    marta, summer = arrived(night, "Marta"), planned("summer")
    carried = ticket_for(summer, person=marta.ticket.person)
    volunteer = volunteers.invite(summer, "M.", HOST)
    scanned(volunteer, marta.client()).send()
    assert Volunteer.objects.get().ticket == carried


def test_a_volunteer_is_led_to_the_desk_and_cannot_become_a_player(pau):
    phone = phone_of(pau)
    for address in (
        "/",
        "/admin/",
        "/admin/login/",
        "/register/",
        "/password/",
        "/cashier/",
        ROSTER,
    ):
        assert phone.get(address, follow=True).redirect_chain[-1][0] == "/desk/"
    assert phone.post("/register/", registration("Pau")).url == "/desk/"
    assert not Player.objects.exists()
    assert phone.post("/keep/", registration("Pau"), follow=True).redirect_chain[-1][0] == "/desk/"
    assert "/register/" not in phone.get("/desk/").text


def test_two_volunteers_may_share_a_name(night, marta, pau):
    for volunteer in (pau, on_duty(night, "Pau")):
        give_top_up(marta.ticket, SMALL, f"tap {volunteer.pk}", volunteer.user)
    assert [each.donations for each in by_volunteer(night)] == [5_00, 5_00]


def test_a_night_has_only_so_many(night, pau, monkeypatch):
    monkeypatch.setattr(volunteers, "MOST_VOLUNTEERS", 1)
    with pytest.raises(Refusal, match="at most 1 volunteers"):
        volunteers.invite(night, "Quim", HOST)
