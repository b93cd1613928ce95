"""A night's public page, a guest's own, the raffle's and the report."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from casino.actions.erasing import erase
from nights.desk.top_ups import give_top_up, undo_top_up
from nights.models import Night
from nights.results import board
from nights.results.board import ResultsBoard
from nights.scoring import raffle, raffle_draw
from tests.support.back_office import member_of
from tests.support.house import Worker, guest
from tests.support.nights import HOST, arrived, ended, opened, planned, spin
from tests.support.volunteers import LARGE, SMALL, on_duty

SETTINGS = {
    "season": "club",
    "prizes": ["Dinner", "Wine", "A cactus", "A <mug>"],
    "raffle_prizes": ["Hamper", "Theatre"],
    "chips_per_ticket": 100_00,
    "offers": [SMALL, LARGE],
    "accent": "#aa2244",
}


def words(html):
    return " ".join(strip_tags(html.replace("<", " <")).split())


def read(path, client=None):
    response = (client or Client()).get(path)
    assert response.status_code == 200
    return words(response.text.partition("<main")[2])


class Party:
    """Pau and Eva have won 10, Ana has lost 5 and Ivo 20, and Idle has not played."""

    def __init__(self, clock):
        self.night, self.wheel = opened(**SETTINGS), Worker("spring-roulette")
        self.idle, self.ana, self.pau, self.eva, self.ivo = (
            arrived(self.night, name) for name in ("Idle", "Ana", "Pau", "Eva", "Ivo")
        )
        won = (self.pau, "red", "10"), (self.eva, "red", "10")
        spin(self.wheel, clock, 1, *won, (self.ana, "black", "5"), (self.ivo, "black", "20"))


@pytest.fixture
def party(house, clock):
    return Party(clock)


def test_a_planned_night_shows_only_its_name_and_time(house):
    opens_at = timezone.localtime().replace(hour=20, minute=30) + timedelta(days=3)
    planned(opens_at=opens_at, **SETTINGS)
    page = read("/nights/spring/")
    assert re.search(r"Spring night Not open yet \d+ \w+ \d{4}, 8:30 p.m.", page)
    assert not re.search("Dinner|Hamper|Season|Commitment", page)
    assert Client().get("/nights/spring/raffle/").url == "/nights/spring/"
    assert Client().get("/nights/winter/").status_code == 404


def test_the_standings_are_served_with_nicknames_only_and_the_podium_waits_for_the_end(party):
    html = Client().get("/nights/spring/").text
    assert "1 Pau +10.00 1 Eva +10.00 3 Ana −5.00 4 Ivo −20.00 1 more guest has no" in words(html)
    for expected in ("/accent/aa2244.css", "/seasons/club/", party.night.raffle.commitment):
        assert expected in html
    assert not re.search("Exemple|night-podium|Dinner|Your place", html)
    assert "Your place is 3 of 4, with 495.00" in read("/nights/spring/", party.ana.client())

    ended(party.night)
    page = read("/nights/spring/")
    assert "1 Dinner (shared) Pau Eva +10.00 3 A cactus Ana −5.00" in page
    assert "4 Ivo A &lt;mug&gt; −20.00" in page
    assert "Wine" not in page  # after two firsts there is no second


def test_a_night_ranked_by_chips_shows_chips(party):
    Night.objects.update(rank_by="chips")
    assert "By chips held 1 Pau 510.00" in read("/nights/spring/")


def test_every_placed_guest_is_on_some_page(party, monkeypatch):
    monkeypatch.setattr(board, "LINES_ON_A_PAGE", 3)
    assert "3 Ana −5.00 1 to 3 of 4" in read("/nights/spring/?page=nonsense")
    for number in (2, 99):
        assert "winnings 4 Ivo −20.00" in read(f"/nights/spring/?page={number}")
    shown, ivo = ResultsBoard.of(party.night), party.ivo.player.pk
    assert [shown.seen_by(ivo, part)["line"] for part in (None, 1, 2)] == [None, None, 0]


def test_a_board_differs_only_when_it_would_show_something_else(party, django_assert_num_queries):
    def current():
        return ResultsBoard.of(Night.objects.get())

    boards = [current()]
    for change in (
        lambda: Night.objects.update(prizes=["A yacht"]),
        lambda: arrived(party.night, "Late"),
        lambda: ended(party.night),
        lambda: (raffle.draw(party.night, "", HOST), raffle.reveal(party.night, 1)),
        lambda: raffle.reveal(party.night, 2),
    ):
        assert current() == boards[-1]
        change()
        assert current() not in boards
        boards.append(current())
        with django_assert_num_queries(0):  # as a socket does, in the event loop
            boards[-1].seen_by(party.ana.player.pk, 1)


@pytest.mark.parametrize("is_over", [False, True])
def test_no_page_asks_more_of_the_database_for_more_guests(house, clock, is_over):
    manager, costs = member_of("manager"), []
    for slug, size in (("small", 1), ("large", 9)):
        night = opened(slug, **SETTINGS | {"season": slug})
        guests = [arrived(night, f"{slug} {number}") for number in range(size)]
        spin(Worker(f"{slug}-roulette"), clock, 1, *((each, "red", "1") for each in guests))
        if is_over:
            raffle.draw(ended(night), "", HOST), raffle.reveal(night, 2)
        own = guests[0].client()
        own.get("/nights/none/"), manager.get("/nights/none/")  # a login's first request does more
        with CaptureQueriesContext(connection) as queries:
            for path in ("", "me/", "raffle/", "raffle/pledge.json"):
                assert own.get(f"/nights/{slug}/{path}").status_code == 200
            read(f"/seasons/{slug}/", own), read(f"/nights/{slug}/report/", manager)
        costs.append(len(queries))
        if not is_over:
            ended(night)
    assert costs[0] == costs[1]


def test_a_guests_own_page_follows_their_chips_and_waits_for_each_reveal(party, clock):
    desk, own = on_duty(party.night, "Vera").user, party.ana.client()
    give_top_up(party.ana.ticket, SMALL, "kept", desk)
    undo_top_up(give_top_up(party.ana.ticket, LARGE, "undone", desk), desk)
    winning_round = party.wheel.round
    spin(party.wheel, clock, 7, (party.ana, "7", "2"), shown=False)
    page = read("/nights/spring/me/", own)
    assert "Place 3 of 4 Chips 695.00 Given 700.00 Net −5.00" in page
    assert "Rounds played 1 Raffle tickets 7 If it ended now" in page
    assert not re.search("Best win|Keep my account", page)

    clock.move_to(party.wheel.row.reveal_at)
    response = own.get("/nights/spring/me/")
    assert "Place 1 of 4 Chips 765.00 Given 700.00 Net +65.00" in words(response.text)
    assert re.search(rf'href="/rounds/{winning_round}/"><b[^>]*>\+70.00', response.text)
    mine = response.context["mine"]
    assert [each.chips // 100 for each in mine.fortune.moments] == [500, 495, 695, 1695, 695, 765]
    assert {each.kind for each in mine.chart.marks} == {"top_up", "top_up_undone"}


def test_a_guest_keeps_their_page_after_the_end(party):
    own, idle = party.pau.client(), party.idle.client()
    ended(party.night)
    page = read("/nights/spring/me/", own)
    assert "Place 1 of 4 tied Prize Dinner (shared)" in page
    assert "In the season 1 of 5 3 points" in page
    assert "Keep my account" in page
    assert "You played no round, so you have no place. Chips 500.00" in read(
        "/nights/spring/me/", idle
    )


def test_the_houses_chips_are_not_in_a_members_night(house, clock):
    member, night = guest("Bo", buys="100"), opened()
    spin(Worker("wheel"), clock, 7, (member, "7", "1"))
    own = arrived(night, account=member.player).client()
    ended(night)
    page = read("/nights/spring/me/", own)
    assert "Chips 500.00 Given 500.00 Net 0.00 Rounds played 0" in page
    assert not re.search("Keep my account|Raffle|season", page)


def test_whoever_is_not_its_guest_is_led_to_the_public_page(house):
    past_guest = arrived(winter := opened("winter"), "Pia").client()
    ended(winter), opened()
    for client in (Client(), past_guest, member_of("manager")):
        assert client.get("/nights/spring/me/").url == "/nights/spring/"


def test_no_page_tells_a_raffles_winner_or_secret_early(party):
    night, manager = party.night, member_of("manager")
    guests = {
        each.ticket.pk: each for each in (party.idle, party.ana, party.pau, party.eva, party.ivo)
    }
    pledge = "/nights/spring/raffle/pledge.json"

    def everything():
        pages = [manager.get(f"/nights/spring/{path}") for path in ("", "raffle/", "report/")]
        pages += [each.client().get("/nights/spring/me/") for each in guests.values()]
        return [each.text for each in pages]

    assert Client().get(pledge).json() == {
        "is_closed": False,
        "commitment": night.raffle.commitment,
    }
    assert "Idle" not in read("/nights/spring/raffle/")
    ended(night)
    assert "Idle 6 Ana 5 Pau 6 Eva 6 Ivo 5 In all 28" in read("/nights/spring/raffle/")
    noted, before = Client().get(pledge).json(), list(map(words, everything()))
    raffle.draw(night, "olé", HOST)
    assert list(map(words, everything())) == before
    assert Client().get(pledge).json() == {"is_closed": True}

    raffle.reveal(night, 1)
    drawn = raffle.raffle_of(night)
    first, second = (guests[pk] for pk in drawn.winners)
    assert f"Hamper {first.player.nickname} Theatre Still to come" in read("/nights/spring/")
    assert "Raffle prize Hamper" in read("/nights/spring/me/", first.client())
    assert "Theatre" not in read("/nights/spring/me/", second.client())
    assert not any(drawn.secret in page for page in everything())
    assert Client().get("/nights/spring/raffle.json").status_code == 404

    raffle.reveal(night, 2)
    record = Client().get("/nights/spring/raffle.json").json()
    raffle_draw.verify(record)
    assert (record["entries"], record["secret"]) == (noted["entries"], drawn.secret)
    assert drawn.secret in read("/nights/spring/report/", manager)


def test_an_erased_guest_goes_by_a_number_everywhere(party):
    raffle.draw(ended(party.night), "", HOST), raffle.reveal(party.night, 2)
    manager = member_of("manager")
    paths = [f"/nights/spring/{each}" for each in ("", "raffle/", "raffle.json", "report/")]
    paths.append("/seasons/club/")
    assert all("Pau" in words(manager.get(path).text) for path in paths)
    erase(party.pau.player, HOST)
    for page in (words(manager.get(path).text) for path in paths):
        assert ("Pau" in page, f"#{party.pau.player.pk}" in page) == (False, True)


def test_the_report_has_names_and_donations_and_says_when_it_is_not_final(party):
    manager, (vera, joan) = (
        member_of("manager"),
        (on_duty(party.night, n).user for n in ("Vera", "Joan")),
    )
    for key, (offer, desk) in enumerate([(SMALL, vera), (LARGE, vera), (SMALL, joan)]):
        give_top_up(party.ana.ticket, offer, str(key), desk)
    page = read("/nights/spring/report/", manager)
    assert "Not final." in page
    assert "Vera 2 1,200.00 25.00 € Joan 1 200.00 5.00 € In all 3 1,400.00 30.00 €" in page

    ended(party.night)
    page = read("/nights/spring/report/", manager)
    assert "Not final." not in page
    assert "3 Ana Ana Exemple A cactus 1,895.00 1,900.00 −5.00" in page
    assert "– Idle Idle Exemple 500.00" in page
