from datetime import date, timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.excluding import exclude
from accounts.keeping import keep_account
from accounts.models import DoorPolicy, Exclusion, Player, Presence
from accounts.protection import exclude_oneself, take_a_break
from cashier.ledger import wallet_of
from casino.actions.joining import join_after_a_night
from core.refusals import Refusal
from nights.door.tickets import replace_ticket
from nights.models import Ticket
from tests.support.back_office import do
from tests.support.house import joined, presence
from tests.support.nights import HOST, arrived, ended, opened
from tests.support.people import PASSWORD, new_dni, registration

pytestmark = pytest.mark.usefixtures("house")

KEEPING = {"nickname": "Marta R", "password1": PASSWORD, "password2": PASSWORD, "once": "a-key"}


@pytest.fixture
def marta(house):
    return arrived(opened(), "Marta")


def logs_in(nickname):
    return Client().post("/login/", {"username": nickname, "password": PASSWORD}).status_code == 302


def purse(guest):
    return wallet_of(guest.player.pk)[0]


def test_an_account_is_kept_only_once_the_night_is_over(marta):
    phone, lost_phone, unanswered = marta.client(), marta.client(), marta.client()
    assert "no password tonight" in phone.get("/password/", follow=True).text
    phone.post("/keep/", KEEPING)
    assert not logs_in("Marta R")
    ended(marta.ticket.night)
    for sender in (phone, unanswered):
        assert sender.post("/keep/", KEEPING).url == "/nights/spring/me/"
        assert get_user(sender).username == "Marta R"
    assert logs_in("marta r")
    assert not get_user(lost_phone).is_authenticated
    assert (Ticket.objects.get().nickname, purse(marta)) == ("Marta", 0)
    assert 'type="password"' in Client().post(marta.ticket.path).text


def test_a_nickname_that_was_given_up_may_have_been_taken(marta):
    ended(marta.ticket.night)
    joined("Marta")
    for address, form in {"/keep/": KEEPING, "/register/": registration("Marta")}.items():
        assert (
            "That name is taken" in marta.client().post(address, form | {"nickname": "Marta"}).text
        )
    with pytest.raises(Refusal, match="taken"):
        keep_account(marta.player, "Marta", "a hash")


def test_a_login_that_has_just_been_ended_sets_no_password(marta):
    assert marta.player.has_only_a_ticket
    replace_ticket(Ticket.objects.get(), 0, HOST)
    marta.player.document = new_dni()
    assert join_after_a_night(marta.player, "a hash").code == "login_ended"
    assert (Player.objects.get().document, purse(marta)) == (None, 0)


def test_staff_make_no_login_link_for_a_guest_without_a_password(marta, staff):
    assert "their ticket signs them in" in do(staff, "accounts/player/login_link", marta.player)


@pytest.mark.parametrize("party_door", [False, True])
@pytest.mark.parametrize("when", ["during", "after", "kept"])
def test_the_houses_door_gives_a_guest_their_purse_once(marta, party_door, when):
    DoorPolicy.objects.update(party_door=party_door)
    phone, unanswered, form = marta.client(), marta.client(), registration("Marta")
    if when != "during":
        ended(marta.ticket.night)
    if when == "kept":
        phone.post("/keep/", KEEPING | {"nickname": "Marta"})
    page = phone.get("/register/").text
    assert ('name="password1"' in page, 'name="birth_date"' in page) == (when != "kept", True)
    for sender in (phone, phone, unanswered):
        assert sender.post("/register/", form).url == "/"
        assert get_user(sender).pk == marta.player.user_id
    player = Player.objects.get()
    assert (player.came_by_ticket, player.has_ticket) == (False, when == "during")
    assert (player.presence, purse(marta)) == (Presence.INSIDE, wallet_of(joined("Ana").pk)[0])
    assert logs_in("Marta")


def test_a_refused_registration_leaves_the_guest_as_they_were(marta):
    Exclusion.objects.create(document=(document := new_dni()), reason="cheat")
    page = marta.client().post("/register/", registration("Marta", document_number=document))
    assert "please see the staff" in page.text
    assert Player.objects.get().has_only_a_ticket


@pytest.mark.parametrize("said", ["on a break until", "see the staff", "18 or over"])
def test_an_older_login_is_no_way_round_the_door(marta, said):
    ended(marta.ticket.night)
    later = arrived(opened("summer"), "Marta", person=marta.ticket.person, document=new_dni())
    if "break" in said:
        take_a_break(later.player, timedelta(days=7))
    elif "staff" in said:
        exclude_oneself(later.player, None)
    else:
        Player.objects.update(birth_date=date(2012, 1, 1))
    phone = marta.client()
    phone.post("/keep/", KEEPING)
    assert said in phone.post("/register/", registration("Marta R")).text
    assert purse(marta) == 0


def test_excluding_an_older_login_still_bars_one_who_has_since_given_a_document(marta):
    ended(marta.ticket.night)
    later = arrived(opened("summer"), "Marta", person=marta.ticket.person)
    assert later.client().post("/register/", registration("Marta")).url == "/"
    exclude(marta.player, "cheat", None, HOST)
    later.client().post("/enter/")
    assert presence(later.player) == Presence.OUTSIDE
    assert Exclusion.objects.barring(later.player).exists()
