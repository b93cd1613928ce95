"""What each game says of a bet's result, and of a whole round's, against what it really pays."""

import random
from fractions import Fraction
from statistics import fmean, pvariance

import pytest

from benchmarks.bands import coverage
from games.blackjack import results as blackjack
from games.blackjack.odds import KNOWN_RETURNS
from games.blackjack.rules import RULE_SETS as BLACKJACK_RULES
from games.blackjack.sampling import sample
from games.catalog import GAMES
from games.craps.dice import ALL_DICE, NUMBERS
from games.roulette.layout import pocket_name
from games.roulette.rules import RULE_SETS as WHEELS
from games.slots.example import example_settings

F = Fraction
STRAWBERRIES = {"combination": ["strawberry"] * 3, "amount": "20.00"}


def chances_of(game, rules, bet):
    (offered,) = (each for each in GAMES[game].lab_rules() if each.name == rules)
    (found,) = (each for each in offered.bets if bet in {each.name, *each.alike})
    return dict(found.distribution.chances)


def on(**stakes):
    return [{"spot": spot.replace("_", "-"), "stake": stake} for spot, stake in stakes.items()]


@pytest.mark.parametrize(
    ("bet", "chances"),
    [
        ("roulette european black", {-1: F(19, 37), 1: F(18, 37)}),
        ("roulette american 00", {-1: F(37, 38), 35: F(1, 38)}),
        ("roulette house 17", {-1: F(36, 37), 36: F(1, 37)}),
        ("roulette french odd", {-1: F(18, 37), F(-1, 2): F(1, 37), 1: F(18, 37)}),
        ("craps standard pass", {-1: F(251, 495), 1: F(244, 495)}),
        ("craps standard come", {-1: F(251, 495), 1: F(244, 495)}),
        ("craps standard dont-pass", {-1: F(244, 495), 0: F(1, 36), 1: F(949, 1980)}),
        ("craps standard place-6", {-1: F(6, 11), F(7, 6): F(5, 11)}),
        ("craps standard hard-4", {-1: F(8, 9), 7: F(1, 9)}),
        ("craps standard field", {-1: F(20, 36), 1: F(14, 36), 2: F(2, 36)}),
        (
            "craps standard pass-odds",
            {-1: F(98, 165), F(6, 5): F(25, 132), F(3, 2): F(2, 15), 2: F(1, 12)},
        ),
        ("baccarat punto-banco banker-pair", {-1: F(384, 415), 11: F(31, 415)}),
        ("slots fair play", {-1: F(123, 125), 39: F(1, 125), 79: F(1, 125)}),
    ],
)
def test_a_distribution_is_the_textbooks(bet, chances):
    assert chances_of(*bet.split()) == chances


def test_the_banker_has_the_known_chances_of_eight_decks():
    chances = chances_of("baccarat", "punto-banco", "banker")
    known = {-1: 0.446247, 0: 0.095156, F(19, 20): 0.458597}
    assert {gain: round(float(chance), 6) for gain, chance in chances.items()} == known


def test_spots_that_are_offered_as_one_are_alike():
    for offered in GAMES["roulette"].lab_rules():
        rules = WHEELS[offered.name]
        named = {name: bet.distribution for bet in offered.bets for name in (bet.name, *bet.alike)}
        assert named == {name: rules.distribution(spot) for name, spot in rules.spots.items()}


@pytest.mark.parametrize("rules", BLACKJACK_RULES)
class TestBlackjack:
    def test_its_return_is_exact_and_no_chance_is_leant_past_its_error(self, rules):
        leant, seen = blackjack.distribution(rules), blackjack.as_sampled(rules)
        assert float(1 + leant.mean) == KNOWN_RETURNS[rules]
        assert abs(leant.mean - seen.mean) < 1.96 * (seen.variance / seen.sampled) ** 0.5
        for (_gain, chance), (_same, sampled) in zip(leant.chances, seen.chances, strict=True):
            assert abs(chance - sampled) < 1.96 * (sampled * (1 - sampled) / seen.sampled) ** 0.5

    def test_the_stored_sample_is_of_this_croupier(self, rules):
        rounds, gains, products = sample(BLACKJACK_RULES[rules], 700)
        stored = dict(blackjack.as_sampled(rules).chances)
        assert sum(blackjack.SAMPLES[rules].gains.values()) == 2 * blackjack.SAMPLES[rules].rounds
        for halves, seen in gains.items():
            chance = stored[F(halves, 2)]
            assert abs(seen / (2 * rounds) - chance) < 3 * (chance / rounds) ** 0.5
        assert products / (4 * rounds) == pytest.approx(blackjack.covariance(rules), abs=0.12)


@pytest.mark.parametrize("rules", WHEELS)
def test_a_spins_forecast_is_what_every_pocket_comes_to(rules):
    dice, game, spots = random.Random(rules), GAMES["roulette"], list(WHEELS[rules].spots)
    for _case in range(8):
        bets = [
            {"spot": dice.choice(spots[-20:]), "stake": f"{dice.randrange(1, 500) / 10:.2f}"}
            for _bet in range(dice.randrange(1, 12))
        ]
        record = {"rules": rules, "bets": bets}
        pockets = map(pocket_name, WHEELS[rules].pockets)
        nets = [sum(game.replay(record | {"pocket": pocket})) for pocket in pockets]
        assert game.forecast(record) == pytest.approx((fmean(nets), pvariance(nets)))


def test_bets_on_one_spin_are_not_independent():
    def variance(bets):
        return GAMES["roulette"].forecast({"rules": "european", "bets": bets}).variance

    alone = variance(on(red="1.00"))
    assert variance(on(red="1.00") * 10) == pytest.approx(100 * alone)
    assert variance(on(red="1.00", black="1.00")) == pytest.approx(200**2 * 36 / 37**2)


def test_a_win_that_is_rounded_down_is_worth_less():
    def worth(stake):
        return GAMES["baccarat"].forecast({"rules": "punto-banco", "bets": on(banker=stake)}).net

    assert worth("10.00") == pytest.approx(-10.579, abs=0.001)
    assert worth("0.10") == pytest.approx(9 * 0.458597 - 10 * 0.446247, abs=1e-4)


@pytest.mark.parametrize("spot", ["pass", "dont-pass"])
def test_the_rolls_of_a_craps_bet_add_up_to_its_own_variance(spot):
    def variance_at(point):
        bets = [{"spot": spot, "stake": "1.00"}]
        record = {"rules": "standard", "point": point, "bets": bets, "dice": [1, 1]}
        return GAMES["craps"].forecast(record).variance

    ways = {number: sum(sum(dice) == number for dice in ALL_DICE) for number in NUMBERS}
    # A point comes `ways` times in 36, and then lasts 36 / (ways + 6) rolls on average.
    later = sum(count / (count + 6) * variance_at(point) for point, count in ways.items())
    chances = chances_of("craps", "standard", spot)
    mean = sum(gain * chance for gain, chance in chances.items())
    own = sum((gain - mean) ** 2 * chance for gain, chance in chances.items())
    assert variance_at(None) + later == pytest.approx(float(own) * 100**2)


@pytest.mark.parametrize(
    ("mode", "found", "prizes"),
    [
        ("fair", {}, [20_00, 10_00]),
        ("fair", {"takings": "19.74"}, [10_00]),
        ("conservative", {"history": [STRAWBERRIES]}, [10_00]),
        ("gain", {"history": [STRAWBERRIES] * 7}, [10_00]),
        ("gain", {"history": [STRAWBERRIES] * 8}, []),
    ],
)
def test_a_play_is_worth_the_prizes_that_it_could_be_granted(mode, found, prizes):
    record = {"machine": example_settings(mode).written() | found}
    nets = [prize - 25 for prize in prizes] + [-25] * (125 - len(prizes))
    assert GAMES["slots"].forecast(record) == pytest.approx((fmean(nets), pvariance(nets)))


@pytest.mark.parametrize(
    ("game", "nights"), [("roulette", 500), ("craps", 300), ("baccarat", 120), ("blackjack", 150)]
)
def test_the_band_holds_about_95_nights_in_100(game, nights):
    error = (0.95 * 0.05 / nights) ** 0.5
    assert coverage(game, nights, rounds=25) == pytest.approx(0.95, abs=2.5 * error)
