from datetime import date, timedelta

import pytest

from accounts import door
from accounts.excluding import exclude
from accounts.models import DoorEntry, DoorPolicy, Exclusion, Player, Presence, User
from accounts.protection import exclude_oneself, take_a_break
from cashier.counter import buy_chips
from cashier.ledger import wallet_of
from core.refusals import Refusal
from games.access import may_use
from games.models import Table
from nights import course
from nights.door.admission import Arrival, admit
from nights.door.tickets import let_through
from nights.models import Ticket
from nights.planning.copying import run_again
from tests.support.house import joined, presence
from tests.support.nights import ADULT, HOST, arrived, ended, opened, planned, ticket_for
from tests.support.people import new_dni

pytestmark = pytest.mark.usefixtures("house")


def refusal_at_the_door(ticket, nickname="Marta", born=ADULT, **arrival):
    players = Player.objects.count()
    try:
        refusal = admit(ticket, Arrival(nickname, born, **arrival))
    except Refusal as raised:
        refusal = raised
    assert refusal
    assert Player.objects.count() == players
    return refusal


def last_in_the_log():
    return DoorEntry.objects.latest("pk").event


def test_a_ticket_gives_its_chips_once_and_no_purse():
    ticket = ticket_for(opened(), chips=750_00)
    stale, marta = Ticket.objects.get(), arrived(ticket.night, "Marta", ticket=ticket)
    assert refusal_at_the_door(stale, "Eva").code == "ticket_taken"
    assert (marta.chips, wallet_of(marta.player.pk)) == (750_00, (0, 0))
    assert presence(marta.player) == Presence.INSIDE
    assert not marta.player.user.has_usable_password()


def test_a_ticket_is_taken_only_while_its_night_is_open():
    assert refusal_at_the_door(ticket_for(planned())).code == "not_open"
    assert refusal_at_the_door(ticket_for(ended(opened("winter")))).code == "night_over"


def test_a_nickname_is_held_for_one_night_and_by_accounts():
    joined("Ana")
    night = opened()
    arrived(night, "Marta")
    for taken in ("ana", "MARTA"):
        assert refusal_at_the_door(ticket_for(night), taken).code == "nickname_taken"
    assert User.objects.name_in_use("Marta")
    ended(night)
    arrived(opened("summer"), "Marta")
    assert Player.objects.filter(nickname="Marta").count() == 2


def test_an_account_takes_one_ticket_for_each_night_and_stays_one_person():
    ana, night = joined("Ana"), opened()
    first = arrived(night, account=ana).ticket
    assert refusal_at_the_door(ticket_for(night), account=ana).code == "second_ticket"
    ended(night)
    assert arrived(opened("summer"), account=ana).ticket.person == first.person
    assert User.objects.name_in_use("Ana")


def test_a_ticket_refused_for_age_waits_for_staff_whatever_is_typed_next():
    ticket = ticket_for(opened())
    assert "18 or over" in str(refusal_at_the_door(ticket, born=date(2012, 1, 1)))
    assert last_in_the_log() == "under_age"
    assert refusal_at_the_door(ticket).code == "ticket_held"


def test_capacity_holds_and_the_last_nights_guests_make_room():
    DoorPolicy.objects.update(capacity=1)
    night = opened()
    marta, eva = arrived(night, "Marta").player, arrived(night, "Eva").player
    assert (presence(marta), presence(eva)) == (Presence.INSIDE, Presence.WAITING)
    ended(night)
    assert presence(arrived(opened("summer"), "Pau").player) == Presence.INSIDE
    door.enter(marta)
    assert (marta.presence, last_in_the_log()) == (Presence.OUTSIDE, "no_ticket")


def test_a_listed_document_is_checked_at_the_door_and_afterwards():
    night, barred, later = opened(), new_dni(), new_dni()
    Exclusion.objects.create(document=barred, reason="cheat")
    refusal_at_the_door(ticket_for(night, document=barred))
    assert last_in_the_log() == "excluded"
    marta = arrived(night, "Marta", document=later).player
    Exclusion.objects.create(document=later, reason="cheat")
    door.make_rounds()
    assert presence(marta) == Presence.OUTSIDE


def test_a_guests_document_still_registers_at_the_house_unless_they_exclude_themselves():
    night, first, second = opened(), new_dni(), new_dni()
    arrived(night, "Eva", document=first)
    joined("Eva R", document=first)
    exclude_oneself(arrived(night, "Marta", document=second).player, None)
    with pytest.raises(Refusal):
        joined("Marta R", document=second)


def test_an_excluded_players_name_and_birth_date_wait_for_staff():
    exclude(joined("Pepe", name=("José", "Ejemplo Ruiz"), born=ADULT), "cheat", None, HOST)
    night = opened()
    ticket = ticket_for(night, "JOSE EJEMPLO RUIZ")
    assert refusal_at_the_door(ticket).code == "ticket_held"
    arrived(night, "Namesake", name="José Ejemplo Ruiz", birth_date=date(1970, 1, 1))
    Ticket.objects.filter(pk=ticket.pk).update(hold="", is_vouched_for=True)
    arrived(night, "Marta", ticket=ticket)


@pytest.mark.parametrize("link", ["carried over", "same browser"])
@pytest.mark.parametrize("event", ["on_a_break", "excluded"])
def test_a_break_or_exclusion_follows_its_guest_to_the_next_night(link, event):
    night = opened()
    marta = arrived(night, "Marta")
    if event == "excluded":
        exclude_oneself(marta.player, None)
    else:
        take_a_break(marta.player, timedelta(days=7))
    ended(night)
    if link == "carried over":
        refusal_at_the_door(ticket_for(opened("summer"), "M", person=marta.ticket.person))
    else:
        refusal_at_the_door(ticket_for(opened("summer"), "Exemple, Marta"), earlier=marta.ticket)
    assert last_in_the_log() == event


@pytest.mark.parametrize(
    ("listed", "is_the_same"),
    [
        ({"name": "MARTA EXEMPLE"}, True),
        ({"name": ""}, True),
        ({"name": "Pau Exemple"}, False),
        ({"name": "Marta Exemple", "birth_date": date(1960, 1, 1)}, False),
    ],
)
def test_a_browser_makes_two_guests_one_only_if_all_else_agrees(listed, is_the_same):
    first = arrived(night := opened(), "Marta")
    ended(night)
    second = arrived(opened("summer"), "Marta", earlier=first.ticket, **listed)
    assert (second.ticket.person == first.ticket.person) == is_the_same
    assert (second.player.exclusion_key == first.player.exclusion_key) == is_the_same


def test_another_ticket_on_an_excluded_guests_phone_waits_for_staff():
    marta = arrived(night := opened(), "Marta")
    client, ticket = marta.client(), ticket_for(night, "Someone Else")
    exclude_oneself(marta.player, None)
    form = {"nickname": "Other", "birth_date": "1980-01-01"}
    assert client.post(f"{ticket.path}?as=new", form).status_code == 200
    ticket.refresh_from_db()
    assert (ticket.hold, ticket.guest) == ("phone", None)
    let_through(ticket, date(1980, 1, 1), HOST)
    assert client.post(f"{ticket.path}?as=new", form).status_code == 302


@pytest.mark.parametrize("is_corrected_first", [True, False])
def test_a_birth_date_that_staff_corrected_follows_its_guest(is_corrected_first):
    marta = Player.objects.filter(pk=arrived(night := opened(), "Marta").player.pk)
    marta.update(birth_date=date(2012, 1, 1) if is_corrected_first else ADULT)
    again = run_again(ended(night), "Summer", HOST, same_guests=True)
    marta.update(birth_date=date(2012, 1, 1))
    course.open_night(again, HOST)
    refusal_at_the_door(ticket := again.tickets.get())
    assert ticket.hold == "age"


def test_a_ticket_refused_for_its_accounts_age_waits_for_staff_too():
    ana, ticket = joined("Ana"), ticket_for(opened())
    Player.objects.filter(pk=ana.pk).update(birth_date=date(2012, 1, 1))
    refusal_at_the_door(ticket, account=ana)
    assert refusal_at_the_door(ticket).code == "ticket_held"


def test_a_name_is_checked_with_its_surname_first_too():
    exclude(joined("Pepe", name=("José", "Ejemplo"), born=ADULT), "cheat", None, HOST)
    assert refusal_at_the_door(ticket_for(opened(), "Ejemplo, José")).code == "ticket_held"


def test_a_ticket_does_not_open_the_house_to_one_whom_its_door_would_refuse():
    ana, night = joined("Ana"), opened()
    Player.objects.filter(pk=ana.pk).update(document=None)  # as from the party door, now off
    ana = arrived(night, account=ana).player
    assert may_use(ana, night.tables.first())
    assert not may_use(ana, Table.objects.get(slug="wheel"))
    with pytest.raises(Refusal, match="only while you are inside"):
        buy_chips(ana, 10_00, "key")
    ended(night)
    assert presence(ana) == Presence.OUTSIDE
