"""Every process tells its sockets the same, and at a cost that does not grow with the players."""

from games.last_orders import set_last_orders
from games.models import StandingStake
from tests.support.house import guest
from tests.support.standing import DiceTable, check_the_books
from tests.test_query_counts import queries_in


def test_the_sockets_of_another_process_hear_the_same(paused, ana, clock):
    other = DiceTable("dice", clock)
    paused.do(ana, "leave")
    other.tick()
    paused.heard.clear()
    other.heard.clear()
    paused.go_on()
    other.tick()
    for worker in (paused, other):
        told = [each["type"] for each in worker.heard if each["type"] != "totals"]
        assert told == ["opened", "released", "clock", "you"]
        assert worker.events("released")[0]["to"] == ana.player.pk
        assert worker.events("you")[0]["staked"] == "10.00"


def counts_for(crowd, clock):
    dice, counts = DiceTable("dice", clock), {}
    bets = [{"spot": "pass", "stake": "1"}, {"spot": "hard-4", "stake": "1"}]
    dice.commit(*(dice.order(each, "bet", bets=bets) for each in crowd))
    dice.roll(crowd[0], 3, 3)
    counts["catching up"] = queries_in(lambda: DiceTable("dice", clock))
    counts["opening"] = queries_in(dice.go_on)
    counts["roll"] = queries_in(lambda: dice.roll(crowd[0], 1, 3))
    assert StandingStake.objects.filter(round=dice.unfinished).count() == len(crowd)
    dice.go_on()
    dice.commit(*(dice.order(each, "bet", spot="place-8", stake="6") for each in crowd))
    set_last_orders(called=True)
    counts["release"] = queries_in(dice.tick)
    assert len(dice.released()) == len(crowd)
    set_last_orders(called=False)
    dice.roll(crowd[0], 3, 4)
    dice.go_on()
    return counts


def test_queries_do_not_grow_with_the_number_of_players(house, clock):
    crowd = [guest(f"Guest{number}") for number in range(12)]
    for_few, for_many = counts_for(crowd[:2], clock), counts_for(crowd, clock)
    assert {name: count for name, count in for_many.items() if count > for_few[name]} == {}
    check_the_books()
