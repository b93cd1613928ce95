"""Hold'em with a night's chips: a stack counts as held, and the night waits for a hand."""

import pytest

from core.refusals import Refusal
from games.live.writer import halting
from games.models import Round
from games.voiding import void_round
from nights import course, overflow
from nights.desk.top_ups import give_top_up, undo_top_up
from nights.door.tickets import replace_ticket
from nights.guest.news import NightNews
from nights.scoring.raffle import entrants
from nights.scoring.standings import work_out
from nights.show.big_wins import big_wins
from nights.show.felts import felts_of
from tests.support.cash import INSTANT, CashTable, stack_the_pack
from tests.support.holdem import holdem
from tests.support.nights import HOST, arrived, opened
from tests.support.standing import check_the_books
from tests.support.volunteers import SMALL, on_duty, words_on


@pytest.fixture
def night(house):
    tables = [holdem(seats=3, max_buy_in="300", overflow=True)]
    return opened(tables=tables, starting_chips=100_00, chips_per_ticket=50_00, offers=[SMALL])


@pytest.fixture
def table(night, clock, monkeypatch):
    """All their chips are on it. Ben speaks first, then Cai, and Ana has the best cards."""
    stack_the_pack(monkeypatch, "QS QD", "AS AD", "KS KD")
    stacks = {arrived(night, name): "100" for name in ("Ana", "Ben", "Cai")}
    yield CashTable.at("spring-poker", clock, stacks)
    check_the_books()


def standings(night):
    return [(each.place, each.chips) for each in work_out(night.pk).arrivals]


def have_run_out(night, table):
    news = NightNews.of(night)
    return [news.about(each.player.pk)["run_out"] for each in table.players]


def is_over(night):
    course.keep_time()
    night.refresh_from_db()
    return night.is_over


def test_a_hand_counts_once_it_has_been_shown(table, night):
    table.deal()
    table.act("fold", "raise 100", "call")
    table.wait_until(table.row.reveal_at - INSTANT)
    assert standings(night) == [(None, 100_00)] * 3
    assert (big_wins(night, work_out(night.pk)), have_run_out(night, table)) == ([], [False] * 3)
    table.wait_until(table.row.reveal_at)
    assert standings(night) == [(1, 200_00), (None, 100_00), (2, 0)]  # Ben has staked nothing
    assert [each.tickets for each in entrants(night)] == [5, 3, 1]
    (win,) = big_wins(night, work_out(night.pk))
    assert (win["player"], win["staked"], win["net"]) == ("Ana", "100.00", "100.00")
    assert have_run_out(night, table) == [False, False, True]


def test_a_stack_below_the_buy_in_has_not_run_out_until_it_is_seen_to_be_lost(table, night):
    table.deal()
    table.act("raise 90", "call", "call", *["check"] * 9)
    table.run_the_clock()
    assert (table.stacks, have_run_out(night, table)) == ([280_00, 10_00, 10_00], [False] * 3)
    table.deal()
    table.act("raise 10", "fold", "call")  # Ben's aces beat Cai's kings
    assert (table.stacks[2], have_run_out(night, table)) == (0, [False] * 3)
    table.wait_until(table.row.reveal_at)
    assert have_run_out(night, table) == [False, False, True]


@pytest.mark.parametrize("has_opened_a_hand", [False, True])
def test_the_end_takes_the_stacks_and_does_not_wait_for_a_deal(table, night, has_opened_a_hand):
    if has_opened_a_hand:
        table.begin()
    course.call_last_orders(night, HOST)
    assert night.is_over
    table.wait(seconds=2)
    assert [each.chips for each in table.players] == [100_00] * 3
    assert (table.round, table.seated, table.events("blind")) == (None, [], [])
    assert not Round.objects.unfinished().filter(table=table.table).exists()


@pytest.mark.parametrize("dealer_is_first", [False, True])
def test_it_waits_for_a_hand_to_be_played_and_shown(table, night, clock, dealer_is_first):
    table.deal()
    course.call_last_orders(night, HOST)
    table.act("fold", "raise 100")
    assert not is_over(night)
    table.act("call")
    table.wait_until(table.row.reveal_at - INSTANT)
    assert (is_over(night), len(table.seated)) == (False, 3)
    clock.shift(INSTANT)
    if dealer_is_first:
        table.tick()
    assert is_over(night)
    table.run_the_clock()
    assert ([each.chips for each in table.players], table.round) == ([200_00, 100_00, 0], None)


def test_the_results_have_those_who_never_staked_too(table, night, clock):
    table.deal()
    table.act("fold", "raise 100", "call")
    table.wait_until(table.row.reveal_at)
    course.call_last_orders(night, HOST)
    clock.shift(600)  # past the show
    ana, ben, _cai = (each.client() for each in table.players)
    assert "200.00" in words_on(ana.get("/nights/spring/me/"))
    assert "100.00" in words_on(ben.get("/nights/spring/me/"))
    assert [each.nickname for each in work_out(night.pk).everyone] == ["Ana", "Cai", "Ben"]


def test_the_end_waits_for_staff_to_void_a_halted_hand(table, night):
    table.deal()
    halting.halt(table.table.pk, RuntimeError())
    course.call_last_orders(night, HOST)
    table.tick()
    assert not is_over(night)
    void_round(table.row, HOST)
    assert is_over(night)
    assert [each.chips for each in table.players] == [100_00] * 3


def test_a_guest_whose_ticket_is_replaced_gets_their_stack_after_the_hand(table):
    cai = table.players[2]
    table.deal()
    replace_ticket(cai.ticket, 0, HOST)
    table.act("call")
    table.run_the_clock()
    assert cai.chips == 0
    table.act("raise 3", "fold")
    table.wait_until(table.row.reveal_at)
    assert (cai.chips, table.seated) == (99_50, ["Ana", "Ben"])


def test_a_top_up_can_be_undone_only_while_it_is_not_in_a_stack(table, night):
    ana, desk = table.players[0], on_duty(night, "Pau").user
    top_up = give_top_up(ana.ticket, SMALL, "tap", desk)
    table.do(ana, "insert", amount="150")
    with pytest.raises(Refusal, match=r"only 50\.00 in hand"):
        undo_top_up(top_up, desk)
    table.do(ana, "leave")
    assert undo_top_up(top_up, desk)
    assert (ana.chips, standings(night)[0]) == (100_00, (None, 100_00))


def test_it_overflows_by_its_own_number_of_seats(table, night):
    late = arrived(night, "Late")
    spare = overflow.table_for(late.player, table.table)
    assert (spare.slug, spare.seats_in_all) == ("spring-poker-2", 3)
    table.do(table.players[0], "leave")
    assert overflow.table_for(late.player, table.table) == table.table


def test_the_show_stays_with_a_long_hand_to_its_last_card(table, night, monkeypatch):
    monkeypatch.setattr("nights.show.felts.projectable_games", lambda: ["holdem"])
    table.wait(minutes=2)
    assert felts_of(night) == [{"slug": "spring-poker", "in_play": False}]
    table.deal()
    for action in ("call", "call", "raise 3", "raise 100", "fold", "call"):
        table.wait(seconds=20)
        table.act(action)
        assert felts_of(night) == [{"slug": "spring-poker", "in_play": True}]
