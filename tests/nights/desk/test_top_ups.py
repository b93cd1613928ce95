from datetime import timedelta

import pytest

from accounts import excluding, protection
from accounts.models import StaffAction
from cashier.models import Transfer
from casino.actions.audit import audit
from core.refusals import Refusal
from nights import course
from nights.desk import volunteers
from nights.desk.top_ups import give_top_up, undo_top_up
from nights.models import TopUp
from tests.support.house import Worker, guest
from tests.support.nights import HOST, arrived, ended, opened, spin, ticket_for
from tests.support.volunteers import LARGE, SMALL, on_duty


def refusal_of(action, *arguments):
    before = Transfer.objects.count(), list(TopUp.objects.values())
    with pytest.raises(Refusal) as refused:
        action(*arguments)
    assert (Transfer.objects.count(), list(TopUp.objects.values())) == before
    return refused.value.code


def test_a_key_gives_once_whatever_is_tapped_with_it(night, marta, pau):
    first = give_top_up(marta.ticket, SMALL, "tap", pau.user)
    assert give_top_up(marta.ticket, LARGE, "tap", pau.user) == first
    assert marta.chips == 700_00
    give_top_up(marta.ticket, SMALL, "another tap", pau.user)
    assert marta.chips == 900_00
    assert audit().first_difference is None
    ended(night)
    assert give_top_up(marta.ticket, SMALL, "tap", pau.user) == first


def test_a_key_does_not_answer_for_another_guest(night, marta, pau):
    give_top_up(marta.ticket, SMALL, "tap", pau.user)
    bo = arrived(night, "Bo")
    assert refusal_of(give_top_up, bo.ticket, SMALL, "tap", pau.user) == "invalid_message"


def test_it_is_undone_once_and_both_are_in_the_trail(marta, pau):
    top_up = give_top_up(marta.ticket, SMALL, "tap", pau.user)
    stale = TopUp.objects.get()
    assert [undo_top_up(top_up, pau.user), undo_top_up(stale, pau.user)] == [True, False]
    assert marta.chips == 500_00
    assert audit().first_difference is None
    values = {"ticket": marta.ticket.pk, "chips": "200.00", "donation": "5.00"}
    trail = StaffAction.objects.filter(subject=f"topup {top_up.pk}").order_by("pk")
    assert list(trail.values_list("staff__username", "action", "before", "after")) == [
        (f"Pau #{pau.pk}", "Gave a top-up", {}, values),
        (f"Pau #{pau.pk}", "Undid a top-up", values, {}),
    ]


def test_an_offer_that_has_changed_is_refused(night, marta, pau):
    night.offers = [SMALL._replace(donation=10_00)]
    night.save()
    assert refusal_of(give_top_up, marta.ticket, SMALL, "tap", pau.user) == "offer_changed"


def test_only_a_guest_who_has_come_and_may_play_gets_one(night, marta, pau):
    bo = arrived(night, "Bo")
    protection.take_a_break(marta.player, timedelta(hours=1))
    excluding.exclude(bo.player, "cheat", None, HOST)
    tickets = [ticket_for(night), marta.ticket, bo.ticket]
    codes = [refusal_of(give_top_up, each, SMALL, "tap", pau.user) for each in tickets]
    assert codes == ["not_arrived", "not_admitted", "not_admitted"]


def test_last_orders_end_giving_and_the_end_ends_undoing(night, marta, pau):
    first, second = (give_top_up(marta.ticket, SMALL, key, pau.user) for key in "ab")
    wheel = Worker("spring-roulette")
    wheel.do(marta, "bet", spot="red", stake="5")
    course.call_last_orders(night, HOST)
    assert refusal_of(give_top_up, marta.ticket, SMALL, "c", pau.user) == "last_orders"
    assert undo_top_up(first, pau.user)
    night.stage = night.Stage.OVER
    night.save()
    assert refusal_of(undo_top_up, second, pau.user) == "night_over"


@pytest.mark.parametrize("pocket", [1, 2], ids=["won", "lost"])
def test_undoing_does_not_give_a_result_away(house, clock, pocket):
    night = opened(offers=[SMALL], starting_chips=0)
    marta, pau = arrived(night, "Marta"), on_duty(night, "Pau")
    top_up, wheel = give_top_up(marta.ticket, SMALL, "tap", pau.user), Worker("spring-roulette")
    spin(wheel, clock, pocket, (marta, "red", "10"), shown=False)
    assert marta.chips == {1: 210_00, 2: 190_00}[pocket]
    with pytest.raises(Refusal, match=r"has only 190\.00 in hand"):
        undo_top_up(top_up, pau.user)
    clock.move_to(wheel.row.deadline)
    if pocket == 1:
        assert undo_top_up(top_up, pau.user)


def test_nobody_serves_themselves(night, marta, pau):
    herself = on_duty(night, "Marta", marta.ticket).user
    boss = arrived(night, account=guest("Boss").player)
    for user, ticket in [(herself, marta.ticket), (boss.player.user, boss.ticket)]:
        assert refusal_of(give_top_up, ticket, SMALL, "own", user) == "own_ticket"
        top_up = give_top_up(ticket, SMALL, f"for {ticket.pk}", pau.user)
        assert refusal_of(undo_top_up, top_up, user) == "own_ticket"


def test_a_tap_does_not_outrun_a_dismissal(marta, pau):
    user = pau.user
    volunteers.dismiss(pau, HOST)
    assert refusal_of(give_top_up, marta.ticket, SMALL, "tap", user) == "not_on_duty"
