"""The hint and the return."""

import pytest

from core.refusals import Refusal
from games.blackjack.analysis import exact_return
from games.blackjack.croupier import BlackjackCroupier
from games.blackjack.hint import by_the_hint
from games.blackjack.odds import KNOWN_RETURNS, simulate
from games.blackjack.rules import CLASSIC, HOUSE, Action
from games.blackjack.shoe import Shoe
from games.cards.card import parse_cards
from games.cards.pack import OutOfCards, Pack
from games.engine.odds import no_progress
from tests.games.blackjack.table import ANA, BRUNO, GAME, dealt


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "plays"),
    [
        ("classic", "5S 6S 6H TS", "", "double hit"),
        ("classic", "AS 6S 7H TS", "", "double stand"),
        ("classic", "AS 6S 2H TS 5S", "hit", "stand"),
        ("classic", "8S 6S 8H TS", "", "split stand"),
        ("classic", "KS 6S QH TS", "", "stand"),
        ("classic", "KS TS 6H 9S", "", "surrender"),
        ("classic", "8S TS 8H 9S 7S", "split", "hit"),
        ("classic", "AS AH KS 5S", "", "decline"),
        ("house", "TS 4S 2H 9S", "", "hit"),
        ("house", "8S 4S 4H 9S", "", "stand"),
        ("house", "AS 6S 2H TS 3S 4S", "hit hit", "hit"),
    ],
)
def test_the_hint_goes_to_the_player_whose_turn_it_is(rules, cards, actions, plays):
    table = dealt(cards, rules)
    table.act(ANA, *actions.split())
    assert GAME.view(table.state, ANA)["hint"] == {"turn": table.turns[ANA], "plays": plays.split()}
    assert GAME.view(table.state, BRUNO)["hint"] is None


def test_no_play_at_the_house_table_beats_the_hint_and_it_favours_the_player():
    best = exact_return(HOUSE, Shoe.of(Pack.of(1).cards), lambda *asked: asked[-1])
    odds = GAME.odds("house", no_progress)
    assert odds.is_exact
    assert odds.figures[0].share == pytest.approx(best, abs=1e-13)
    assert round(best, 6) == KNOWN_RETURNS["house"]
    assert str(odds.figures[0].percent) == "100.08"


def test_classic_has_the_published_edge_of_basic_strategy():
    (figure,) = GAME.odds("classic", no_progress).figures
    assert round(figure.share, 6) == KNOWN_RETURNS["classic"]
    assert str(100 - figure.percent) == "0.33"


def net_from_the_croupier(rules, strategy, shoe, top=()):
    """The average over every order of the shoe, each played out by the table's own croupier."""
    try:
        croupier = BlackjackCroupier(Pack(top), rules).open_play({1: 10})
        while not croupier.is_done:
            (asked,) = croupier.questions()
            (action,) = strategy(rules, asked.hand, croupier.open_card, asked.choices)
            croupier = croupier.take_answer(asked, action)
    except OutOfCards:
        return sum(
            chance * net_from_the_croupier(rules, strategy, rest, (*top, card))
            for card, chance, rest in shoe.draws()
        )
    return croupier.nets()[1] / 10


def bold(rules, hand, open_card, choices):
    """Splits whatever it can, and doubles 16, so that a tiny shoe tries every kind of hand."""
    if Action.SPLIT in choices and hand.total != 20:
        return [Action.SPLIT]
    if Action.DOUBLE in choices and hand.total == 16:
        return [Action.DOUBLE]
    return by_the_hint(rules, hand, open_card, choices)


@pytest.mark.parametrize(
    ("rules", "strategy", "cards"),
    [
        (HOUSE, by_the_hint, "AS " + "3S " * 4 + "TS " * 6),
        (CLASSIC, bold, "8S " * 6 + "TS " * 8),
        (CLASSIC, by_the_hint, "AS " * 3 + "6S " + "TS " * 7),
    ],
    ids=["five cards", "four hands", "aces and surrender"],
)
def test_the_analysis_agrees_with_dealing_every_order_of_a_small_shoe(rules, strategy, cards):
    shoe = Shoe.of(parse_cards(cards))
    dealt_out = 1 + net_from_the_croupier(rules, strategy, shoe)
    assert exact_return(rules, shoe, strategy) == pytest.approx(dealt_out, abs=1e-12)


def test_a_simulation_reports_progress_and_its_error_bar():
    reports = []
    figure = simulate(HOUSE, 1200, lambda *report: reports.append(report))
    assert reports == [(500, 1200), (1000, 1200), (1200, 1200)]
    assert 0.05 < figure.error < 0.06  # a hand varies by about one stake
    assert abs(figure.share - KNOWN_RETURNS["house"]) < figure.error


def test_unknown_rules_are_refused():
    with pytest.raises(Refusal, match="house, classic"):
        GAME.odds("vegas", no_progress)
