"""Random hands played here and in pokerkit at once, and compared at every turn.

Where pokerkit's rules differ from ours, a method of `BothTables` checks that the difference is just
the one that it names, counts it, and lets the hand go on. Anything else fails.
"""

import random
from collections import Counter
from contextlib import contextmanager
from functools import cache, lru_cache

import pokerkit
from pokerkit import Automation

from core.money import format_amount
from games.cards.card import DECK
from games.catalog import GAMES
from games.holdem.betting import RIVER, Betting, Decision, Verb, blind_positions
from games.holdem.scenarios import write_action

HANDS = 2_000
THEIR_CARDS = {card: next(pokerkit.Card.parse(f"{card.rank}{card.suit.lower()}")) for card in DECK}
FEW_RANKS = [card for card in DECK if card.rank in "A23456"]  # so that hands often tie
# In so many hands, or the comparison would prove little.
AT_LEAST = {
    **{f"{count} players": 200 for count in range(2, 10)},
    "a short stack": 1_000,
    "several all-ins": 500,
    "several side pots": 250,
    "a shared pot": 150,
    "a showdown": 1_000,
    "no showdown": 200,
    "betting on the river": 150,
    "could call but not raise": 200,
    "difference: odd chips": 10,
    "difference: a short big blind": 100,
    "difference: an empty turn": 10,
    "difference: reopened by less than the big blind": 10,
}


class RememberedHand(pokerkit.StandardHighHand):
    """pokerkit would rank each hand again for every pot and every player."""

    @classmethod
    def from_game(cls, hole_cards, board_cards=()):
        return _ranked(tuple(hole_cards), tuple(board_cards))


@lru_cache(maxsize=16)
def _ranked(hole, board):
    return pokerkit.StandardHighHand.from_game(hole, board)


@cache
def their_streets(big_blind):
    def street(holes, board):  # no card is burnt
        opening = pokerkit.Opening.POSITION
        return pokerkit.Street(False, (False,) * holes, board, False, opening, big_blind, None)

    return street(2, 0), street(0, 3), street(0, 1), street(0, 1)


class BothTables:
    def __init__(self, rng):
        self.rng, self.seen, self.actions = rng, set(), []
        self.blinds = rng.choice([(50, 100), (50, 100), (1, 2), (10, 25), (33, 77)])
        self.stacks = [self.any_stack() for _ in range(rng.randint(2, 9))]
        cards = rng.sample(rng.choice([DECK, FEW_RANKS]), 2 * len(self.stacks) + 5)
        self.board, self.holes = cards[:5], list(zip(cards[5::2], cards[6::2], strict=True))
        self.ours = Betting.begin(self.stacks, *self.blinds)
        self.theirs = pokerkit.State(
            (Automation.BLIND_OR_STRADDLE_POSTING, Automation.HAND_KILLING),
            pokerkit.Deck.STANDARD,
            (RememberedHand,),
            their_streets(self.blinds[1]),
            pokerkit.BettingStructure.NO_LIMIT,
            ante_trimming_status=True,
            raw_antes=0,
            raw_blinds_or_straddles=self.blinds,
            bring_in=0,
            raw_starting_stacks=self.stacks,
            player_count=len(self.stacks),
        )
        for at, hole in enumerate(self.holes):
            self.theirs.deal_hole([THEIR_CARDS[card] for card in hole], at)

    def any_stack(self):
        return self.rng.randint(1, self.blinds[1] * self.rng.choice([1, 3, 6, 15, 40, 100, 100]))

    def play(self):
        self.seen.add(f"{len(self.stacks)} players")
        while True:
            while self.ours.speaker is not None:
                with self.a_short_big_blind_made_whole():
                    self.compare_the_turn()
                    self.take(self.any_decision())
            self.pass_an_empty_turn()
            assert self.theirs.actor_index is None
            if self.theirs.bet_collection_status:
                self.theirs.collect_bets()
            if self.ours.is_over:
                break
            self.ours = self.ours.on_the_next_street()
            self.deal_their_street()
        self.compare_the_stacks()
        return self.seen

    def compare_the_turn(self):
        theirs, choices = self.theirs, self.ours.choices
        assert self.ours.speaker == theirs.actor_index
        assert choices.call == theirs.checking_or_calling_amount
        assert (Verb.FOLD in choices.verbs) == theirs.can_fold()
        assert (Verb.CHECK in choices.verbs) == (theirs.checking_or_calling_amount == 0)
        least = theirs.min_completion_betting_or_raising_to_amount
        most = theirs.max_completion_betting_or_raising_to_amount
        if least and not choices.raises:
            self.note_a_reopening_by_less_than_the_big_blind()
        else:
            assert choices.raises == (range(least, most + 1) if least else range(0))
        if not least and theirs.stacks[theirs.actor_index] > choices.call > 0:
            self.seen.add("could call but not raise")

    def any_decision(self):
        choices, rng = self.ours.choices, self.rng
        if choices.raises and rng.random() < 0.3:
            raises = choices.raises
            totals = [raises[0], raises[0], raises[-1], rng.choice(raises[: 3 * self.blinds[1]])]
            return Decision(Verb.RAISE, rng.choice(totals))
        if not choices.call:
            return Decision(Verb.CHECK)
        return Decision(Verb.FOLD if rng.random() < 0.45 else Verb.CALL)

    def take(self, decision):
        self.actions.append(write_action(decision))
        self.ours = self.ours.after(decision)
        if decision.verb is Verb.RAISE:
            self.theirs.complete_bet_or_raise_to(decision.total)
        elif decision.verb is Verb.FOLD:
            self.theirs.fold()
        else:
            self.theirs.check_or_call()

    def deal_their_street(self):
        out = len(self.theirs.board_cards)
        self.theirs.deal_board([THEIR_CARDS[card] for card in self.board[out : max(3, out + 1)]])

    def compare_the_stacks(self):
        theirs, pots, left = self.theirs, list(self.theirs.pots), list(self.theirs.stacks)
        pots, pushes = [(pot.amount, pot.player_indices) for pot in pots], []
        while theirs.status:
            if theirs.showdown_indices:
                theirs.show_or_muck_hole_cards(True)
            elif any(theirs.board_dealing_counts):
                self.deal_their_street()
            elif theirs.can_push_chips():
                pushes.append(theirs.push_chips())
            else:
                theirs.pull_chips()
        net = GAMES["holdem"].replay(self.scenario())
        ours = [stack + gain for stack, gain in zip(self.stacks, net, strict=True)]
        if ours != theirs.stacks:
            assert ours == self.with_odd_chips_spread(left, pots)
        all_in = sum(not player.stack for player in self.ours.players)
        happened = {
            "a showdown": len(self.ours.still_in) > 1,
            "no showdown": len(self.ours.still_in) == 1,
            "betting on the river": self.ours.street == RIVER,
            "a short stack": min(self.stacks) < 2 * self.blinds[1],
            "several all-ins": all_in > 1,
            "several side pots": len(pots) > 2,
            "a shared pot": any(sum(map(bool, push.amounts)) > 1 for push in pushes),
        }
        self.seen |= {name for name, did in happened.items() if did}

    def scenario(self):
        return {
            "rules": "no-limit",
            "blinds": [*map(format_amount, self.blinds)],
            "stacks": [*map(format_amount, self.stacks)],
            "holes": [[*map(str, hole)] for hole in self.holes],
            "board": [*map(str, self.board)],
            "actions": self.actions,
        }

    # The differences

    def with_odd_chips_spread(self, stacks, pots):
        """pokerkit gives them all to one player. These are its pots and its winners."""
        self.seen.add("difference: odd chips")
        board = [THEIR_CARDS[card] for card in self.board]
        for amount, contenders in pots:
            hands = {
                at: RememberedHand.from_game(map(THEIR_CARDS.get, self.holes[at]), board)
                for at in contenders
            }
            winners = [at for at in contenders if hands[at] == max(hands.values())]
            for place, at in enumerate(winners):
                stacks[at] += len(range(place, amount, len(winners)))  # a chip each, in turn
        assert all(
            abs(spread - whole) < len(stacks) * len(pots)
            for spread, whole in zip(stacks, self.theirs.stacks, strict=True)
        )
        return stacks

    @contextmanager
    def a_short_big_blind_made_whole(self):
        """pokerkit lets a short big blind lower the call. For one turn, it is shown a whole one."""
        bets, (_small, big) = self.theirs.bets, blind_positions(len(self.stacks))
        lent = 0
        if self.ours.street == 0 and max(bets) < self.blinds[1]:
            assert self.stacks[big] < self.blinds[1]
            self.seen.add("difference: a short big blind")
            lent = self.blinds[1] - bets[big]
        bets[big] += lent
        yield
        bets[big] -= lent

    def pass_an_empty_turn(self):
        """pokerkit asks the last player with chips, though they can only check."""
        theirs = self.theirs
        if (at := theirs.actor_index) is not None:
            assert [each for each in self.ours.still_in if theirs.stacks[each]] == [at]
            assert not theirs.can_fold()
            assert not theirs.can_complete_bet_or_raise_to()
            self.seen.add("difference: an empty turn")
            theirs.check_or_call()

    def note_a_reopening_by_less_than_the_big_blind(self):
        """pokerkit takes a street's first raise for a full one, however short an all-in it is."""
        theirs, big_blind = self.theirs, self.blinds[1]
        assert self.ours.players[theirs.actor_index].spoke_at is not None
        assert 0 < theirs.completion_betting_or_raising_amount < big_blind
        assert theirs.checking_or_calling_amount < big_blind
        self.seen.add("difference: reopened by less than the big blind")


def test_random_hands_go_as_in_pokerkit_but_for_the_known_differences(record_property):
    seen = Counter()
    for seed in range(HANDS):
        tables = BothTables(random.Random(seed))
        try:
            seen.update(tables.play())
        except AssertionError as error:
            error.add_note(f"Seed {seed}: {tables.scenario()}")
            raise
    record_property("hands", dict(seen))  # `--junitxml` shows the counts
    assert {name: seen[name] for name, least in AT_LEAST.items() if seen[name] < least} == {}
