"""A live hand: its places, seeds, turns and clocks, and what it tells the table."""

import pytest

from core.refusals import Refusal
from games.cards.card import DECK
from games.engine.sealing import SealedPack
from games.holdem.game import Holdem
from tests.games.holdem.hands import GUESTS, HOLDEM, LiveHand, dealt, listed


def blinds_and_buttons(*line_ups):
    """For one hand after another: the seats of the button, the small blind and the big blind."""
    memory, seen = {}, []
    for seats in line_ups:
        live = LiveHand(dict.fromkeys(seats, 9_00), memory).time_up()
        small, big = (event["seat"] for event in live.events if event["type"] == "blind")
        seen.append((live.view()["places"][-1]["seat"], small, big))
        while not live.round.result:
            live.act("fold")
        memory = live.round.result.memory
    return seen


def stacked(holes, board, *stacks):
    """A hand that is dealt these cards."""
    positions = dealt(*stacks).hand.positions
    wanted = zip(
        [*positions.holes, positions.board], map(str.split, [*listed(holes), board]), strict=True
    )
    placed = {at: card for places, cards in wanted for at, card in zip(places, cards, strict=True)}
    rest = (card for card in map(str, DECK) if card not in placed.values())
    cards = tuple(placed.get(at) or next(rest) for at in range(len(DECK)))

    class Stacked(Holdem):
        def sealed_pack(self, secret, round_id):
            true = super().sealed_pack(secret, round_id)
            return SealedPack(cards, true.salts, true.seals, true.commitment)

    return dealt(*stacks, game=Stacked())


def refusal_of(play, *given, **named):
    with pytest.raises(Refusal) as refused:
        play(*given, **named)
    assert refused.value.code == "illegal_action"
    return str(refused.value)


class TestTheBigBlind:
    def test_it_moves_to_the_next_player_and_round_the_table(self):
        assert blinds_and_buttons(*[(2, 5, 7, 9)] * 5) == [
            (7, 9, 2), (9, 2, 5), (2, 5, 7), (5, 7, 9), (7, 9, 2),
        ]  # fmt: skip

    def test_the_order_in_which_they_sat_down_makes_no_difference(self):
        assert blinds_and_buttons(*[(9, 2, 7, 5)] * 2) == [(7, 9, 2), (9, 2, 5)]

    def test_with_two_the_button_posts_the_small_blind(self):
        assert blinds_and_buttons(*[(3, 8)] * 3) == [(8, 8, 3), (3, 3, 8), (8, 8, 3)]

    def test_it_passes_over_a_player_who_has_gone(self):
        assert blinds_and_buttons((1, 2, 3, 4), (1, 3, 4))[1] == (4, 1, 3)

    def test_it_moves_on_from_a_seat_that_is_now_empty(self):
        assert blinds_and_buttons((2, 4, 6, 8), (1, 4, 6, 8))[1] == (8, 1, 4)

    def test_a_newcomer_is_dealt_in_at_once_wherever_it_is(self):
        hands = blinds_and_buttons((1, 5, 9), (1, 3, 5, 9), (1, 3, 5, 9), (1, 3, 4, 5, 9))
        assert hands[1:] == [(9, 1, 3), (1, 3, 5), (4, 5, 9)]

    @pytest.mark.parametrize(
        ("two", "expected"),
        [
            ((1, 2), [(1, 1, 2), (2, 2, 1), (3, 1, 2)]),
            ((1, 3), [(1, 1, 3), (3, 3, 1), (3, 1, 2)]),
            ((2, 3), [(3, 3, 2), (2, 2, 3), (2, 3, 1)]),
        ],
    )
    def test_from_three_to_two_and_back_nobody_has_it_twice_running(self, two, expected):
        assert blinds_and_buttons((1, 2, 3), two, two, (1, 2, 3)) == [(2, 3, 1), *expected]


class TestTheSeeds:
    def test_the_deal_waits_for_each_players_and_for_two_seconds_at_most(self):
        live = LiveHand({1: 9_00, 2: 9_00})
        clock = live.clock
        assert (live.seed(2, "b").round.phase, live.clock, clock.seconds) == ("betting", clock, 2)
        assert "cards" not in live.view(2)
        assert (live.seed(1, "a").round.phase, live.round.seeds) == ("preflop", ("b", "a"))

    def test_one_from_a_seat_that_is_not_dealt_in_counts_but_is_not_waited_for(self):
        live = LiveHand({1: 9_00, 2: 9_00}).seed(3, "c").seed(1, "a")
        assert live.round.phase == "betting"
        live.seed(2, "b").act("fold")
        assert live.round.record()["seeds"] == ["c", "a", "b"]
        assert live.round.nets() == {GUESTS[1]: 50, GUESTS[2]: -50}

    def test_none_is_taken_twice_or_after_the_deal(self):
        live = LiveHand({1: 9_00, 2: 9_00}).seed(1, "a")
        assert "no more seeds" in refusal_of(live.seed, 1, "again")
        assert "no more seeds" in refusal_of(live.time_up().seed, 2, "late")


class TestTurns:
    def test_only_the_speaker_is_offered_anything(self):
        live = dealt(9_00, 9_00, 9_00)
        legal = [HOLDEM.legal(live.hand, GUESTS[seat], None) for seat in (1, 2, 3, 4)]
        assert legal == [[], [], ["fold", "call", "raise"], []]
        asked = {"turn": 1, "seat": 3, "call": "1.00", "least": "2.00", "most": "9.00"}
        assert live.view()["asked"] == asked

    def test_nobody_acts_out_of_turn_or_before_the_deal_or_after_the_end(self):
        for live in (
            dealt(9_00, 9_00),
            LiveHand({1: 9_00, 2: 9_00}),
            dealt(9_00, 9_00).act("fold"),
        ):
            assert refusal_of(live.act, "check", seat=1) == "It is not your turn."

    def test_a_second_tap_is_not_taken_for_the_same_players_next_turn(self):
        live = dealt(9_00, 9_00).act("call, check")
        assert refusal_of(live.act, "check", seat=1, turn=2) == "That turn is over."


class TestTheClock:
    def test_it_checks_if_it_can_and_otherwise_folds(self):
        live = dealt(9_00, 9_00, 9_00).time_up().act("call").time_up()
        choices = [(e["action"], e["by_clock"]) for e in live.events if e["type"] == "choice"]
        assert choices == [("fold", True), ("call", False), ("check", True)]
        assert live.act("raise 1, fold").round.result.timed_out == {GUESTS[3], GUESTS[2]}

    def test_a_turn_lasts_its_whole_time_after_what_led_to_it_has_been_shown(self):
        live = dealt(9_00, 9_00).act("call, check")
        showing = sum(event["seconds"] for event in live.steps[-1].events)
        assert showing > 0
        assert live.clock.seconds == pytest.approx(showing + 25)

    def test_each_turn_starts_it_afresh_though_the_same_player_speaks_twice(self):
        live = dealt(9_00, 9_00).act("call")
        assert live.clock.name != live.act("check").clock.name

    def test_whoever_let_it_run_out_has_five_seconds_until_they_act(self):
        live = dealt(9_00, 9_00).act("call").time_up()
        assert (live.hand.speaker.seat, own_time(live)) == (1, 5)
        assert own_time(live.act("check")) == 25
        assert (live.act("check").hand.speaker.seat, own_time(live)) == (1, 25)

    def test_so_has_whoever_left_until_they_are_back(self):
        assert own_time(dealt(9_00, 9_00).set_away(1).act("call")) == 5
        assert own_time(dealt(9_00, 9_00).set_away(1).set_away(1, is_away=False).act("call")) == 25

    def test_but_never_more_than_anyone_else(self):
        assert own_time(dealt(9_00, 9_00, turn_seconds=2).set_away(1).act("call")) == 2

    def test_leaving_and_coming_back_do_not_change_a_turn_that_has_begun(self):
        live = dealt(9_00, 9_00)
        assert live.clock == live.set_away(2).clock == live.set_away(2, is_away=False).clock

    def test_it_is_no_news_that_someone_who_is_not_in_the_hand_has_left(self):
        assert dealt(9_00, 9_00).round.setting_away(GUESTS[5], is_away=True) is None

    def test_left_alone_it_brings_a_hand_to_its_end(self):
        live = dealt(9_00, 9_00).act("call")
        for _turn in range(7):
            live.time_up()
        assert (live.round.phase, live.clock) == ("settled", None)


def own_time(live):
    return round(live.clock.seconds - sum(event["seconds"] for event in live.steps[-1].events), 3)


class TestTheEnd:
    def test_hands_are_shown_before_an_all_in_board_and_side_pots_are_paid_first(self):
        live = stacked("AS AH, KS KH, QS QH", "2C 7D 9H JS 3S", 10_00, 30_00, 60_00)
        end = live.act("raise 60, call, call").steps[-1]
        assert [event["type"] for event in end.events] == [
            "choice", "unmatched", "gathered", *["shown"] * 3, *["board"] * 3, *["awarded"] * 2,
        ]  # fmt: skip
        assert end.events[2]["pots"] == [
            {"amount": "30.00", "seats": [1, 2, 3]},
            {"amount": "40.00", "seats": [2, 3]},
        ]
        paid = [(event["pot"], event["takers"][0]["player"]) for event in end.events[-2:]]
        assert paid == [(1, "Ben"), (0, "Ana")]
        assert end.result.headline["best"]["cards"] == ["AS", "AH", "JS", "9H", "7D"]

    def test_nobody_has_a_turn_once_a_bet_on_the_river_is_called(self):
        live = dealt(9_00, 9_00).act("call" + ", check" * 5 + ", raise 1, call")
        assert (live.round.phase, live.view()["asked"], live.clock) == ("settled", None, None)
        assert HOLDEM.turns(live.hand) == ()

    def test_the_next_hand_waits_until_this_one_has_been_shown(self):
        end = dealt(9_00, 9_00).act("raise 9, call").steps[-1]
        showing = sum(event["seconds"] for event in end.events)
        assert end.result.reveal_seconds == pytest.approx(showing)
        assert end.result.pause_seconds == pytest.approx(showing + 6)

    def test_where_the_board_plays_it_is_the_board_that_is_marked(self):
        live = stacked("9S 2H, 5H 3D", "9C 8D 7H 6S 5C", 9_00, 9_00).act("raise 9, call")
        marked = [place["holding"]["cards"] for place in live.view()["places"]]
        assert marked == [["9C", "8D", "7H", "6S", "5C"]] * 2

    def test_a_player_is_told_their_hand_as_it_stands(self):
        live = stacked("AS 2S, KS KH", "AH 7S 9S 2D 3S", 9_00, 9_00)
        streets = ("", "call, check", "check, check", "check, check")
        names = [live.act(street).view(1)["holding"]["category"] for street in streets]
        assert names == ["high-card", "pair", "two-pair", "flush"]

    def test_a_hand_that_all_fold_to_is_not_shown_and_gets_no_more_board(self):
        record = dealt(9_00, 9_00).act("call, check, raise 1, fold").round.record()
        assert (record["holes"], len(record["board"])) == ([None, None], 3)
        assert list(record["salts"]) == record["board"]

    def test_blinds_that_put_both_all_in_end_the_hand_with_its_deal(self):
        live = dealt(100, 50)
        (step,) = live.steps
        assert (live.round.phase, len(step.private), live.round.staked) == ("settled", 2, 100)


def test_nothing_that_might_be_logged_prints_a_card_or_the_secret():
    live = dealt(9_00, 9_00)
    printed = repr((live.round, live.hand, live.hand.pack))
    secrets = [*(f"'{card}'" for card in DECK), *live.hand.pack.salts, repr(live.round.secret)]
    assert [each for each in secrets if each in printed] == []
