"""Who speaks, and what they may say. Positions run from the button's left: the button is last."""

import pytest

from core.money import format_amount
from core.refusals import Refusal
from tests.games.holdem.hands import betting_after, listed


def speakers(stacks, actions):
    said = listed(actions)
    return [betting_after(stacks, ", ".join(said[:count])).speaker for count in range(len(said))]


def offered(stacks, actions=""):
    call, raises = choices = betting_after(stacks, actions).choices
    words = {"call": f"call {format_amount(call)}"}
    if raises:
        words["raise"] = f"raise {format_amount(raises[0])} to {format_amount(raises[-1])}"
    return ", ".join(words.get(verb, verb) for verb in choices.verbs)


def refusal_of(stacks, actions):
    *before, _last = listed(actions)
    betting_after(stacks, ", ".join(before))
    with pytest.raises(Refusal) as refused:
        betting_after(stacks, actions)
    assert refused.value.code == "illegal_action"
    return str(refused.value)


class TestTheOrderOfSpeaking:
    def test_the_player_after_the_big_blind_opens_and_after_the_flop_the_small_blind(self):
        actions = "call, call, call, check, check, check, check, check"
        assert speakers("9 9 9 9", actions) == [2, 3, 0, 1, 0, 1, 2, 3]

    def test_with_two_the_button_posts_the_small_blind_and_speaks_first_then_last(self):
        assert [player.bet for player in betting_after("9 9").players] == [100, 50]
        assert speakers("9 9", "call, check, check, check, check, check") == [1, 0, 0, 1, 0, 1]

    def test_two_who_are_left_of_three_keep_their_order(self):
        assert speakers("9 9 9", "fold, call, check, check, check") == [2, 0, 1, 0, 1]

    def test_those_who_have_folded_or_are_all_in_are_passed_over(self):
        assert speakers("9 1 9 9", "call, call, fold, check, check") == [2, 3, 0, 2, 3]

    def test_a_raise_goes_round_as_far_as_the_raiser(self):
        actions = "call, call, check, check, raise 1, raise 2, call, call"
        assert speakers("9 9 9", actions)[3:] == [0, 1, 2, 0, 1]
        assert betting_after("9 9 9", actions).street == 2

    def test_the_big_blind_has_a_say_when_everyone_has_only_called(self):
        assert offered("9 9 9", "call, call") == "check, raise 2.00 to 9.00"

    def test_the_big_blind_has_none_when_everyone_has_folded(self):
        assert betting_after("9 9 9", "fold, fold").is_over

    def test_the_betting_ends_with_the_river(self):
        assert not betting_after("9 9", "call" + ", check" * 6).is_over
        assert betting_after("9 9", "call" + ", check" * 7).is_over


class TestFoldCheckAndCall:
    def test_a_bet_cannot_be_checked(self):
        assert refusal_of("9 9 9", "raise 3, check") == "You cannot check: it costs 2.50 to call."

    @pytest.mark.parametrize("action", ["fold", "call"])
    def test_without_a_bet_there_is_no_folding_or_calling(self, action):
        assert refusal_of("9 9", f"call, {action}") == "Nobody has bet against you, so check."

    def test_a_call_is_for_all_that_one_has_if_that_is_less(self):
        assert offered("2 9 9", "raise 5") == "fold, call 1.50"

    def test_only_a_raise_names_an_amount(self):
        assert refusal_of("9 9", "call 0.50") == "Only a raise names an amount."


class TestShortBlinds:
    def test_whoever_cannot_cover_a_blind_is_all_in(self):
        small, big, _button = betting_after("0.20 0.70 9").players
        assert (small.bet, small.stack, big.bet, big.stack) == (20, 0, 70, 0)

    def test_a_call_still_costs_the_whole_big_blind(self):
        assert offered("9 0.30 9") == "fold, call 1.00, raise 2.00 to 9.00"
        assert offered("9 0.30 9", "call") == "fold, call 0.50, raise 2.00 to 9.00"

    def test_the_blinds_alone_may_put_both_players_all_in(self):
        assert betting_after("1 0.50").is_over


class TestTheLeastRaise:
    @pytest.mark.parametrize(
        ("actions", "least"),
        [
            ("", "2.00"),
            ("raise 2", "3.00"),
            ("raise 3.33", "5.66"),
            ("raise 3, raise 10", "17.00"),
            ("raise 10, call, call", "1.00"),  # each street starts afresh
            ("raise 10, call, call, raise 1.01", "2.02"),
        ],
    )
    def test_it_adds_the_last_full_raise_and_at_least_the_big_blind(self, actions, least):
        assert f"raise {least} to" in offered("99 99 99", actions)

    def test_a_short_all_in_does_not_lower_it(self):
        assert offered("13 99 99", "raise 10, raise 13").endswith("raise 22.00 to 99.00")

    def test_over_a_first_bet_of_less_than_the_big_blind_it_adds_the_big_blind(self):
        assert offered("1.30 9 9", "call, call, check, raise 0.30").endswith("raise 1.30 to 8.00")

    def test_less_is_allowed_only_all_in(self):
        assert offered("13 99 99", "raise 10").endswith("raise 13.00 to 13.00")
        assert "the least is 13.00" in refusal_of("13 99 99", "raise 10, raise 12.99")

    @pytest.mark.parametrize(
        ("action", "why"),
        [
            ("raise 1.99", "That is too small: the least is 2.00 in all."),
            ("raise 9.01", "That is more than you have: all in is 9.00 in all."),
            ("raise", "A raise must name its amount, from 2.00 to 9.00."),
        ],
    )
    def test_a_wrong_amount_is_told_the_right_ones(self, action, why):
        assert refusal_of("9 9 9", action) == why


class TestRaisingAgain:
    def test_a_short_all_in_does_not_let_those_who_have_spoken(self):
        assert offered("99 18.99 99", "raise 10, call, raise 18.99") == "fold, call 8.99"
        why = refusal_of("99 18.99 99", "raise 10, call, raise 18.99, raise 50")
        assert why == "You cannot raise: nobody has made a full raise since you spoke."

    def test_an_all_in_of_a_full_raise_does(self):
        assert offered("99 19 99", "raise 10, call, raise 19").endswith("raise 28.00 to 99.00")

    def test_several_short_all_ins_count_together(self):
        actions = "raise 10, raise 14, raise {}, call"
        assert "raise 28.00" in offered("19 99 99 14", actions.format(19))
        assert "raise" not in offered("18.99 99 99 14", actions.format(18.99))

    def test_they_count_only_from_when_that_player_spoke(self):
        actions = "raise 10, raise 14, call, raise 19, fold"
        assert "raise" in offered("19 99 99 14 99", actions)
        assert offered("19 99 99 14 99", f"{actions}, call") == "fold, call 5.00"

    def test_a_check_is_speaking(self):
        actions = "call, call, check, check, raise 0.99"
        assert "raise" in offered("9 1.99 9", actions)  # the button, who has yet to speak
        assert offered("9 1.99 9", f"{actions}, call") == "fold, call 0.99"

    def test_a_blind_is_not(self):
        assert offered("9 9 1.50", "raise 1.50, call") == "fold, call 0.50, raise 2.50 to 9.00"


class TestNobodyLeftToRaise:
    def test_another_player_must_be_able_to_pay_more(self):
        assert offered("99 20 20", "raise 20") == "fold, call 19.50"
        assert "raise" in offered("99 20.01 20", "raise 20")
        why = refusal_of("99 20 20", "raise 20, raise 50")
        assert why == "You cannot raise: nobody else could pay more."

    def test_the_chips_of_someone_who_has_folded_do_not_count(self):
        assert offered("99 99 20", "raise 20, fold") == "fold, call 19.00"

    def test_a_raise_may_be_more_than_anyone_can_match(self):
        assert offered("5 5 99").endswith("to 99.00")

    def test_nor_can_one_raise_if_a_call_takes_everything(self):
        why = refusal_of("20 99 99", "raise 20, raise 20")
        assert why == "You cannot raise: a call takes all that you have."


class TestTheOnlyPlayerWithChips:
    @pytest.mark.parametrize(
        ("stacks", "actions"),
        [
            ("9 0.50", ""),
            ("0.50 9", ""),
            ("9 0.40 9", "fold"),
            ("9 9 1", "call, fold"),
            ("9 9 5", "raise 5, fold, call"),
        ],
    )
    def test_has_no_turn_on_this_street_or_a_later_one(self, stacks, actions):
        assert betting_after(stacks, actions).is_over

    def test_unless_another_has_put_in_more(self):
        assert offered("0.51 9") == "fold, call 0.50"
        assert offered("0.20 0.30 9") == "fold, call 1.00"
