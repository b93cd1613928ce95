"""What holds in every round, whatever is dealt and chosen."""

import json

from hypothesis import example, given
from hypothesis import strategies as st

from core.money import format_amount
from games.cards.card import DECK
from games.engine import records
from games.engine.game import Attempt, Guest
from games.engine.rounds import RoundState
from tests.games.blackjack.table import GAME, GUESTS, RICH, dealt

RULES = st.sampled_from(["house", "classic"])
STAKES = st.dictionaries(st.integers(1, 7), st.integers(1, 500), min_size=1)


def attempt(guest, kind, **fields):
    play = GAME.commands[kind].read({"type": kind, "id": "a", "round": "t-1", **fields})
    return Attempt(guest, play, seat=guest.id)


@given(RULES, st.binary(min_size=32, max_size=32), STAKES, st.randoms())
def test_a_round_ends_within_its_worst_case_and_its_record_holds(rules, secret, stakes, random):
    state = RoundState.open(GAME, GAME.settings.read({"rules": rules}), "t-1", secret)
    for seat, tenths in stakes.items():
        bet = attempt(Guest(seat, f"P{seat}"), "bet", stake=format_amount(10 * tenths))
        state, _ = state.after(bet)
    promised, events, answered = GAME.worst_case(state.state), [], set()
    while not state.result:
        turns = GAME.turns(state.state)
        assert answered.isdisjoint(turn.number for turn in turns)
        if turns and random.random() < 0.9:
            number, guest = random.choice(turns)
            action = random.choice(GAME.legal(state.state, guest, RICH))
            act = attempt(guest, "act", turn=number, action=action)
            GAME.check(state.state, act, RICH)
            state, step = state.after(act)
            answered.add(number)
            promised += step.staked if action in {"double", "split"} else 0
        else:
            state, step = state.after_time_up()
        events += step.events
        assert GAME.worst_case(state.state) <= promised
        promised = GAME.worst_case(state.state)

    nets, record = state.nets(), json.loads(json.dumps(state.record()))
    records.verify(GAME, record)
    assert record["net"] == [format_amount(nets[guest]) for guest in sorted(nets)]
    assert sum(nets.values()) <= promised
    assert GAME.view(state.state, None)["account"] == events
    assert sum(event["type"] == "card" for event in events) == len(record["cards"])


def all_that_is_told(table):
    state = table.state
    views = [GAME.view(state, viewer) for viewer in (None, *GUESTS)]
    waits = [table.phase, table.clock, GAME.turns(state), [table.legal(guest) for guest in GUESTS]]
    return json.dumps([table.events, views, waits, GAME.worst_case(state), GAME.scenario(state)])


def before_the_turn(table):
    kinds = [event["type"] for event in table.events]
    return json.dumps(table.events[: kinds.index("turned")])


def stacked(top):
    """These cards, then the rest of a deck."""
    return top.split() + [card for card in map(str, DECK) if card not in top]


@given(RULES, st.permutations([*map(str, DECK)]), st.randoms())
@example("classic", stacked("8S 9S AS 8H 2H KS"), None).via("a natural under an ace")
@example("house", stacked("8S 9S KS 8H 2H AS"), None).via("a natural that is seen last")
def test_nothing_that_is_told_depends_on_the_hidden_card_or_the_pack(rules, cards, random):
    *top, other = cards[:36] + cards[-1:]
    swapped = [*top[:5], other, *top[6:]]  # with two players, the sixth card is the hidden one
    one, two = (dealt(" ".join(pack), rules, players=2) for pack in (top, swapped))
    while not (one.result or two.result):
        assert all_that_is_told(one) == all_that_is_told(two)
        guest = next(iter(one.turns))
        action = random.choice(one.legal(guest)) if random else one.legal(guest)[0]
        for table in (one, two):
            table.act(guest, action)
    if one.result and two.result:
        assert before_the_turn(one) == before_the_turn(two)
    else:  # only a peek can end one round before the other, and it turns the card
        ended, going_on = (one, two) if one.result else (two, one)
        assert ended.events[-1]["croupier"]["standing"] == "natural"
        assert ended.events[:-1] == going_on.events[: len(ended.events) - 1]
