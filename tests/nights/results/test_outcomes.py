import hashlib
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from casino.actions.audit import audit
from core.refusals import Refusal
from games.engine.chance import Chance
from nights.models import Raffle
from nights.scoring import raffle, raffle_draw
from nights.scoring.standings import standings_of
from tests.support.house import Worker
from tests.support.nights import HOST, arrived, ended, opened, spin


def lines(night):
    return [(e.place, e.nickname, e.chips, e.net) for e in standings_of(night).everyone]


def test_ties_share_a_place_and_who_never_staked_has_none(house, clock):
    night = opened()
    idle, ana, pau, eva = (arrived(night, name) for name in ("Idle", "Ana", "Pau", "Eva"))
    Worker("spring-fruit").do(idle, "insert", amount="50")
    bets = (ana, "black", "5"), (pau, "red", "10"), (eva, "red", "10")
    spin(wheel := Worker("spring-roulette"), clock, 1, *bets)
    wheel.do(pau, "bet", spot="red", stake="100")
    assert lines(night) == [
        (1, "Pau", 510_00, 10_00),
        (1, "Eva", 510_00, 10_00),
        (3, "Ana", 495_00, -5_00),
        (None, "Idle", 500_00, 0),
    ]
    assert {place: len(tied) for place, tied in standings_of(night).podium.items()} == {1: 2, 3: 1}


@pytest.mark.parametrize(("rank_by", "first"), [("net", "Ana"), ("chips", "Pau")])
def test_a_night_ranks_by_net_or_by_chips(house, clock, rank_by, first):
    night = opened(rank_by=rank_by)
    bets = (arrived(night, "Ana"), "red", "5"), (arrived(night, "Pau", chips=900_00), "black", "5")
    spin(Worker("spring-roulette"), clock, 1, *bets)
    assert lines(night)[0][:2] == (1, first)


def test_a_result_counts_once_it_has_been_shown(house, clock):
    night = opened()
    spin(
        wheel := Worker("spring-roulette"), clock, 7, (arrived(night, "Ana"), "7", "1"), shown=False
    )
    assert lines(night) == [(None, "Ana", 500_00, 0)]
    clock.move_to(wheel.row.reveal_at)
    assert lines(night) == [(1, "Ana", 535_00, 35_00)]


def test_standings_are_shared_and_cost_the_same_however_many_guests(house):
    night, costs = opened(), []
    for size in (1, 12):
        for number in range(size):
            arrived(night, f"Guest {size} {number}")
        with CaptureQueriesContext(connection) as queries:
            first = standings_of(night)
        costs.append(len(queries))
        assert standings_of(night) is first
    assert costs[0] == costs[1]


def test_the_raffle_is_drawn_once_after_the_end_and_its_record_verifies(house, clock):
    night = opened(raffle_prizes=["Hamper", "Theatre", "Plant"], chips_per_ticket=100_00)
    commitment = raffle.raffle_of(night).commitment
    ana, _pau = arrived(night, "Ana"), arrived(night, "Pau", chips=99_99)
    spin(Worker("spring-roulette"), clock, 1, (ana, "black", "1"))
    with pytest.raises(Refusal, match="once the night is over"):
        raffle.draw(night, "", HOST)
    assert raffle.draw(ended(night), "forty two", HOST)
    assert not raffle.draw(night, "another", HOST)

    assert [raffle.reveal(night, 1), raffle.reveal(night, 1)] == [True, False]
    assert len(raffle.revealed_wins(raffle.raffle_of(night))) == 1
    assert raffle.record_of(raffle.raffle_of(night)) is None  # its secret would tell the rest
    raffle.reveal(night, 3)
    record = json.loads(json.dumps(raffle.record_of(raffle.raffle_of(night))))
    assert record["entries"] == [{"player": "Ana", "tickets": 5}, {"player": "Pau", "tickets": 1}]
    assert (record["round"], record["seeds"]) == ("spring-raffle", ["forty two"])
    assert hashlib.sha256(bytes.fromhex(record["secret"])).hexdigest() == commitment
    assert sorted(record["winners"]) == ["Ana", "Pau"]
    raffle_draw.verify(record)
    with pytest.raises(Refusal, match="winners 1"):
        raffle_draw.verify(record | {"winners": record["winners"][::-1]})
    assert audit().first_difference is None
    Raffle.objects.update(winners=raffle.raffle_of(night).winners[::-1])
    assert "raffle's winners" in audit().first_difference


@given(
    st.lists(st.integers(1, 6), max_size=8), st.integers(0, 10), st.binary(min_size=32, max_size=32)
)
def test_the_draw_is_that_of_paper_tickets_in_a_row(tickets, prizes, secret):
    chance, winners = Chance(secret, "spring-raffle", []), []
    paper = [entry for entry, count in enumerate(tickets) for _ in range(count)]
    while paper and len(winners) < prizes:
        winners.append(paper[chance.below(len(paper))])
        paper = [entry for entry in paper if entry != winners[-1]]
    assert raffle_draw.draw(tickets, prizes, Chance(secret, "spring-raffle", [])) == winners


def test_more_tickets_than_a_word_can_choose_among_are_refused():
    with pytest.raises(Refusal, match="at most"):
        raffle_draw.draw([2**32, 1], 1, Chance(bytes(32), "spring-raffle", []))
