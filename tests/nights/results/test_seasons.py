from uuid import UUID

from django.test import Client
from hypothesis import given, seed
from hypothesis import strategies as st

from nights.course import open_night
from nights.models import Night
from nights.planning.copying import run_again
from nights.scoring.seasons import add_up, season_of
from nights.scoring.standings import NightStandings, Placing, places_by, standings_of
from tests.support.house import Worker
from tests.support.nights import HOST, arrived, ended, opened, planned, spin

# Each person's score, or None if they came and never staked. Few scores make many ties.
NIGHT = st.dictionaries(st.integers(0, 9), st.none() | st.integers(-3, 3))


def standings_for(scores, number=0):
    places = places_by({who: score for who, score in scores.items() if score is not None})
    return NightStandings(
        True,
        [
            Placing(places.get(who), who, who, UUID(int=who), f"{who} on {number}", 0, 0, 0)
            for who in scores
        ],
    )


def by_the_rule(scores, who):
    if who not in scores:
        return None
    own, placed = scores[who], [score for score in scores.values() if score is not None]
    return 1 if own is None else 1 + sum(score < own for score in placed)


@seed(13)
@given(st.lists(NIGHT, max_size=5))
def test_a_point_for_coming_and_one_for_each_guest_placed_below(nights):
    lines = add_up([standings_for(scores, number) for number, scores in enumerate(nights)])
    assert sorted(line.person.int for line in lines) == sorted(set().union(*nights))
    assert [line.place for line in lines] == sorted(line.place for line in lines)
    for line in lines:
        who = line.person.int
        assert line.by_night == [by_the_rule(scores, who) for scores in nights]
        assert line.points == sum(filter(None, line.by_night))
        assert line.place == 1 + sum(other.points > line.points for other in lines)
        latest = max(number for number, scores in enumerate(nights) if who in scores)
        assert line.nickname == f"{who} on {latest}"


def test_someone_who_came_in_twice_counts_once_by_their_better_place():
    worse, other, better = standings_for({1: 0, 2: 5, 3: 9}).arrivals
    night = NightStandings(True, [worse, other, better._replace(person=worse.person)])
    assert [(line.person.int, line.points) for line in add_up([night])] == [(1, 3), (2, 2)]


def test_guests_are_followed_into_the_running_night_and_namesakes_kept_apart(house, clock):
    first = opened("first", season="club")
    bets = (arrived(first, "Marta"), "red", "5"), (arrived(first, "Pau"), "black", "5")
    spin(Worker("first-roulette"), clock, 1, *bets)
    second = run_again(ended(first), "Second", HOST, same_guests=True)
    open_night(second, HOST)
    renamed = arrived(second, "Martona", ticket=second.tickets.get(name="Marta Exemple"))
    bets = (renamed, "black", "5"), (arrived(second, "Pau", name="Another"), "red", "5")
    spin(Worker("second-roulette"), clock, 1, *bets)
    planned("third", season="club")

    season = season_of(Night.objects.all())
    assert season.nights == [first, second]
    assert [(each.place, each.nickname, each.by_night) for each in season.lines] == [
        (1, "Martona", [2, 1]),
        (2, "Pau", [None, 2]),
        (3, "Pau", [1, None]),
    ]
    assert season_of(Night.objects.all()).lines is season.lines  # shared among viewers
    page = renamed.client().get("/seasons/club/").text
    assert "Your place is 1 of 3, with 3 points." in page
    assert ("Still on" in page, "Exemple" in page, "Third" in page) == (True, False, False)
    assert "Your place" not in Client().get("/seasons/club/").text


def test_a_finished_night_is_not_worked_out_again_for_what_staff_do_later(house):
    past = standings_of(ended(opened("first")))
    opened("second")
    assert standings_of(Night.objects.get(slug="first")) is past


def test_a_season_exists_once_a_night_is_planned_in_it(house):
    assert Client().get("/seasons/club/").status_code == 404
    planned(season="club")
    assert "Nobody has come" in Client().get("/seasons/club/").text
