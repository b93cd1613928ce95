"""Who is paid what. The blinds are 0.50 and 1.00, and the button is last."""

import pytest

from tests.games.holdem.hands import nets

ACES, KINGS, QUEENS, NOTHING = "AS AH", "KS KH", "QS QH", "2C 7D 9H JS 3S"
A_ROYAL_FLUSH = "AD KD QD JD TD"


class TestWhatNobodyMatched:
    def test_a_bet_that_all_fold_to_wins_only_what_the_others_put_in(self):
        assert nets("9 9 9", "raise 9, fold, fold") == "-0.50 -1.00 1.50"

    def test_it_goes_back_to_a_player_who_loses(self):
        assert nets("5 90", "raise 90, call", f"{ACES}, {KINGS}", NOTHING) == "5.00 -5.00"

    def test_so_does_the_part_of_a_blind_that_was_more_than_the_other_had(self):
        assert nets("9 0.20", "", f"{KINGS}, {ACES}", NOTHING) == "-0.20 0.20"

    def test_so_does_the_rest_of_a_call_of_a_short_big_blind(self):
        assert nets("0.70 9", "call", f"{ACES}, {KINGS}", NOTHING) == "0.70 -0.70"

    def test_a_small_blind_that_folds_to_a_short_big_blind_loses_it_all(self):
        assert nets("0.70 9", "fold") == "0.50 -0.50"


class TestSidePots:
    @pytest.mark.parametrize(
        ("holes", "expected"),
        [
            ((ACES, KINGS, QUEENS), "20.00 10.00 -30.00"),
            ((ACES, QUEENS, KINGS), "20.00 -30.00 10.00"),
            ((KINGS, ACES, QUEENS), "-10.00 40.00 -30.00"),
            ((KINGS, QUEENS, ACES), "-10.00 -30.00 40.00"),
        ],
    )
    def test_each_goes_to_the_best_of_those_who_paid_into_it_in_full(self, holes, expected):
        assert nets("10 30 60", "raise 60, call, call", ", ".join(holes), NOTHING) == expected

    def test_there_is_one_for_each_all_in_level(self):
        holes = f"{ACES}, {KINGS}, {QUEENS}, TS TH, 4S 4H"
        paid = nets("2 4 6 8 9", "raise 6, raise 8, call, call, call", holes, NOTHING)
        assert paid == "8.00 4.00 0.00 -4.00 -8.00"

    def test_chips_of_someone_who_folded_stay_in_the_pots_that_they_went_into(self):
        actions = "raise 5, call, call, raise 10, fold"
        assert nets("2 50 50", actions, f"{ACES}, {KINGS}, -", NOTHING) == "4.00 1.00 -5.00"

    def test_the_best_hand_wins_nothing_once_folded(self):
        actions = "raise 5, call, call, raise 10, fold"
        holes = f"{QUEENS}, {KINGS}, {ACES}"
        assert nets("2 50 50", actions, holes, NOTHING) == "-2.00 7.00 -5.00"

    def test_the_main_pot_may_be_shared_and_the_side_pot_not(self):
        holes = f"{ACES}, AD AC, {KINGS}"
        assert nets("10 30 30", "raise 30, call, call", holes, NOTHING) == "5.00 25.00 -30.00"


class TestOddHundredths:
    def test_they_go_one_each_from_the_buttons_left(self):
        actions, holes = "raise 9, call, fold, call", "-, 2C 3C, 2H 3H, 2S 3S"
        assert nets("9 9 9 9", actions, holes, A_ROYAL_FLUSH) == "-0.50 0.17 0.17 0.16"

    def test_only_to_winners(self):
        holes = f"{KINGS}, {ACES}, AD AC"
        assert nets("2.01 2.01 2.01", "raise 2.01, call, call", holes, NOTHING) == "-2.01 1.01 1.00"

    def test_each_pot_has_its_own(self):
        """The pots are 10.05, 4.00 and 17.97."""
        holes = f"{ACES}, AD AC, {KINGS}, {QUEENS}, TS TH"
        paid = nets("9 9 9 2.01 3.01", "raise 9, call, call, call, call", holes, NOTHING)
        assert paid == "7.02 7.00 -9.00 -2.01 -3.01"
