"""What holds of any live hand, tried on seeded random ones."""

import random
from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest

from core.money import format_amount
from games.engine import records
from games.engine.game import Guest
from games.holdem.game import Holdem
from tests.games.holdem.hands import GUESTS, HOLDEM, LiveHand

HANDS = 150


def hundredths(text):
    return int(Decimal(text) * 100)


def play(seed, game=HOLDEM):
    """`sights` has all that anyone was given after each step, and `own` each player's own view."""
    rng = random.Random(seed)
    seats = rng.sample(sorted(GUESTS), rng.randint(2, 9))
    stacks = {seat: rng.randint(1, rng.choice([1_50, 6_00, 20_00, 99_00])) for seat in seats}
    live = LiveHand(stacks, {"big_blind": rng.randint(0, 9)}, rng.randbytes(32), game, seats=9)
    live.stacks, live.sights, live.own = stacks, [], {seat: [] for seat in seats}
    live.seed(seats[0], f"s{seed}").time_up()
    while True:
        live.sights.append((live.steps[-1], live.view(), live.round))
        live.own[seats[0]].append(live.view(seats[0]))
        if not (asked := live.view()["asked"]):
            return live
        if rng.random() < 0.1:
            live.time_up()
        elif asked["least"] and rng.random() < 0.25:
            live.act(f"raise {asked[rng.choice(['least', 'least', 'most'])]}")
        else:
            live.act(rng.choice(["fold", "call"]) if hundredths(asked["call"]) else "check")


@pytest.fixture(scope="module")
def hands():
    return [play(seed) for seed in range(HANDS)]


def test_they_are_of_every_kind(hands):
    kinds = Counter()
    for live in hands:
        awards = [event for event in live.events if event["type"] == "awarded"]
        kinds["no showdown"] += not live.hand.shown
        kinds["a showdown after a fold"] += 0 < len(live.hand.shown) < len(live.stacks)
        kinds["side pots"] += len(awards) > 1
        kinds["shared"] += any(len(award["takers"]) > 1 for award in awards)
        kinds["unmatched"] += any(event["type"] == "unmatched" for event in live.events)
    assert min(kinds.values()) >= 5, kinds


def test_the_nets_sum_to_zero_and_nobody_loses_or_wins_more_than_their_stack_allows(hands):
    for live in hands:
        nets = live.round.nets()
        assert (sum(nets.values()), len(nets)) == (0, len(live.stacks))
        for seat, stack in live.stacks.items():
            matched = sum(min(stack, other) for other in live.stacks.values()) - stack
            assert -stack <= nets[GUESTS[seat]] <= matched


def test_at_every_turn_the_stacks_bets_and_pots_hold_every_chip(hands):
    for live in hands:
        for _step, view, state in live.sights[:-1]:
            bets = sum(hundredths(place["bet"]) for place in view["places"])
            assert bets + sum(hundredths(pot["amount"]) for pot in view["pots"]) == state.staked
            for place in view["places"]:
                staked = state.stakes[GUESTS[place["seat"]]]
                assert hundredths(place["stack"]) + staked == live.stacks[place["seat"]]


def test_a_page_that_follows_the_events_has_what_a_latecomer_is_shown(hands):
    for live in hands:
        stacks, bets, pots, board, heard = dict(live.stacks), Counter(), [], [], []
        for step, view, _state in live.sights:
            for event in step.events:
                follow(event, stacks, bets, pots, board)
            heard += step.events
            places = {place["seat"]: place for place in view["places"]}
            assert {seat: hundredths(place["stack"]) for seat, place in places.items()} == stacks
            assert Counter({seat: hundredths(each["bet"]) for seat, each in places.items()}) == bets
            assert (view["board"], view["account"]) == (board, heard)
        assert not any(pots)


def follow(event, stacks, bets, pots, board):
    """Move the chips as the event says, and hold the stacks that it gives against them."""
    told = event.get("takers", [event] if "stack" in event else [])
    match event["type"]:
        case "blind" | "choice":
            stacks[event["seat"]] -= hundredths(event["bet"]) - bets[event["seat"]]
            bets[event["seat"]] = hundredths(event["bet"])
        case "unmatched":
            stacks[event["seat"]] += hundredths(event["amount"])
            bets[event["seat"]] -= hundredths(event["amount"])
            assert bets[event["seat"]] >= 0
        case "gathered":
            gathered = sum(pots) + bets.total()
            pots[:] = [hundredths(pot["amount"]) for pot in event["pots"]]
            assert sum(pots) == gathered
            bets.clear()
        case "board":
            board += event["cards"]
        case "awarded":
            assert pots[event["pot"]] == hundredths(event["amount"])
            for taker in told:
                stacks[taker["seat"]] += hundredths(taker["amount"])
                pots[event["pot"]] -= hundredths(taker["amount"])
    assert all(hundredths(each["stack"]) == stacks[each["seat"]] for each in told)


def test_the_record_verifies_and_has_the_figures_that_the_table_was_shown(hands):
    for live in hands:
        record, view, headline = live.round.record(), live.view(), live.round.result.headline
        records.verify(HOLDEM, record)
        places, nets = view["places"], live.round.nets()
        assert record["net"] == [place["net"] for place in places]
        assert record["net"] == [format_amount(nets[GUESTS[place["seat"]]]) for place in places]
        assert record["stacks"] == [place["brought"] for place in places]
        assert record["holes"] == [place.get("shown") for place in places]
        assert record["board"] == view["board"] == headline["board"]
        assert hundredths(headline["pot"]) == live.round.staked
        still_in = [not place["folded"] for place in places]
        assert [*map(bool, record["holes"])] == [each and sum(still_in) > 1 for each in still_in]


def test_a_hand_voided_at_any_turn_has_a_record_that_verifies_and_holds_no_card(hands):
    for live in hands[:20]:
        for _step, _view, state in live.sights[:-1]:
            records.verify(HOLDEM, record := state.record())
            assert (record["void"], record["salts"], set(record["net"])) == (True, {}, {"0.00"})
            assert not record.keys() & {"holes", "board", "actions", "secret"}


class Swapped(Holdem):
    """All cards but those `kept` change places. The commitment stays, and so does the deal."""

    def __init__(self, kept):
        self.kept = kept

    def sealed_pack(self, secret, round_id):
        pack = super().sealed_pack(secret, round_id)
        moved = [at for at, card in enumerate(pack.cards) if card not in self.kept]
        source = dict(zip(moved, [*moved[1:], moved[0]], strict=True))
        order = [source.get(at, at) for at in range(len(pack.cards))]
        return replace(
            pack,
            cards=tuple(pack.cards[at] for at in order),
            salts=tuple(pack.salts[at] for at in order),
        )


def seen_by_all(live):
    at_each_step = [
        (step.events, step.staked_by, step.result, view) for step, view, _ in live.sights
    ]
    disclosed = [HOLDEM.disclosed(live.hand, guest) for guest in GUESTS.values()]
    return at_each_step, disclosed, live.round.record(), HOLDEM.view(live.hand, Guest(1, "Watcher"))


def sent_to(live, seat):
    return [event for step in live.steps for to, event in step.private if to == GUESTS[seat]]


def test_nothing_public_depends_on_a_card_that_was_not_shown(hands):
    for seed, live in enumerate(hands):
        other = play(seed, Swapped(kept=live.round.record()["salts"]))
        assert seen_by_all(other) == seen_by_all(live)
        for at, entrant in enumerate(live.hand.entrants):
            is_the_same = sent_to(other, entrant.seat) == sent_to(live, entrant.seat)
            assert is_the_same == (at in live.hand.shown)


def test_nor_does_what_a_player_gets_but_for_their_own_two(hands):
    for seed, live in enumerate(hands[:50]):
        seat = next(iter(live.stacks))
        (hole,) = sent_to(live, seat)
        other = play(seed, Swapped(kept=[*live.round.record()["salts"], *hole["cards"]]))
        assert (sent_to(other, seat), other.own) == ([hole], live.own)
        assert {"type": "hole", **live.view(seat)}.items() >= hole.items()


def test_nor_does_any_turn_depend_on_a_card_that_is_yet_to_be_shown(hands):
    for seed, live in enumerate(hands[:50]):
        if turns := [(step.events, view) for step, view, _ in live.sights[:-1]]:
            other = play(seed, Swapped(kept=turns[-1][1]["board"]))
            assert [(step.events, view) for step, view, _ in other.sights[:-1]] == turns
