import pytest

from games.models import Seat, Table
from nights import overflow
from nights.planning.tables import apply_night_table, party_floor, written_tables
from tests.support.house import Worker, set_floor
from tests.support.nights import arrived, opened

FIRST, SECOND = "spring-blackjack", "spring-blackjack-2"


@pytest.fixture
def night(house):
    return opened()


def fill(night, slug=FIRST):
    table = Worker(slug)
    guests = [arrived(night, f"{slug[-9:]} {seat}") for seat in range(table.table.rules.seats)]
    for each in guests:
        table.do(each, "sit")
    return table, guests


def blackjack_tables(night):
    overflow.keep_enough_tables()
    return [table.slug for table in overflow.groups(night)[1]]


def button_of(caller):
    return caller.client().get(f"/tables/{FIRST}/free-seat/").url


def test_another_opens_when_all_are_full_and_the_button_leads_to_a_free_seat(night):
    late = arrived(night, "Late")
    assert (blackjack_tables(night), button_of(late)) == ([FIRST], f"/tables/{FIRST}/")
    table, guests = fill(night)
    assert button_of(late) == f"/tables/{SECOND}/"
    assert button_of(guests[0]) == f"/tables/{FIRST}/"
    assert blackjack_tables(night) == blackjack_tables(night) == [FIRST, SECOND]
    Worker(SECOND).do(late, "bet", stake="5")
    assert late.chips == 495_00
    table.do(guests[0], "leave")
    assert button_of(guests[0]) == f"/tables/{FIRST}/"
    assert len(written_tables(night)) == len(party_floor())


def test_a_spare_closes_once_it_has_been_empty_and_unneeded_for_a_while(night, clock):
    table, guests = fill(night)
    blackjack_tables(night)
    clock.shift(60)
    assert blackjack_tables(night) == [FIRST, SECOND]  # the first is still full
    table.do(guests[0], "leave")
    blackjack_tables(night)
    clock.shift(19)
    assert blackjack_tables(night) == [FIRST, SECOND]
    clock.shift(1)
    assert blackjack_tables(night) == [FIRST]
    table.do(guests[0], "sit")
    assert blackjack_tables(night) == [FIRST, SECOND]
    assert night.tables.count() == len(party_floor()) + 1


def test_a_spare_with_a_guest_stays_and_follows_its_original(night, clock):
    fill(night)
    blackjack_tables(night)
    Worker(SECOND).do(arrived(night, "Late"), "sit")
    Seat.objects.filter(table__slug=FIRST).delete()
    apply_night_table(night, {"slug": "blackjack", "max_stake": "20"})
    for _ in range(2):
        clock.shift(60)
        assert blackjack_tables(night) == [FIRST, SECOND]
    assert Table.objects.get(slug=SECOND).settings["max_stake"] == "20.00"
    apply_night_table(night, {"slug": "blackjack", "open": False})
    overflow.keep_enough_tables()
    assert not night.tables.filter(game="blackjack", is_open=True).exists()


def test_a_spare_passes_over_an_address_that_is_taken(night):
    set_floor(written_tables(night)[0] | {"slug": SECOND})
    fill(night)
    assert blackjack_tables(night) == [FIRST, "spring-blackjack-3"]


def test_a_table_that_does_not_overflow_stays_alone(night):
    apply_night_table(night, {"slug": "blackjack", "overflow": False})
    fill(night)
    assert blackjack_tables(night) == [FIRST]
