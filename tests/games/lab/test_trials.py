"""The browser's trials, against closed forms. Each is seeded, and may be three errors out."""

import csv
import io
import json
from collections import Counter
from math import comb, sqrt
from statistics import fmean

import pytest

P, Q = 18 / 37, 19 / 37  # red, and not
PLAYERS = 10_000


def near(share, players=PLAYERS):
    return pytest.approx(share, abs=3 * sqrt(share * (1 - share) / players))


def run(lab, **fields):
    return lab(f"return run({json.dumps({'players': PLAYERS, **fields})})")


@pytest.mark.parametrize(
    ("bet", "p", "start", "goal"),
    [
        ({}, P, 10, 20),
        ({"rules": "american"}, 18 / 38, 20, 25),
        ({"game": "craps", "rules": "standard", "bet": "pass"}, 244 / 495, 15, 40),
    ],
)
def test_the_gamblers_ruin(lab, bet, p, start, goal):
    found, ratio = run(lab, bankroll=start, goal=goal, rounds=10_000, **bet), (1 - p) / p
    reaches = (1 - ratio**start) / (1 - ratio**goal)
    assert found["reached"] == found["ahead"] == near(reaches)
    assert found["ruined"] + found["reached"] == pytest.approx(1)
    assert fmean(found["rounds"]) == pytest.approx((start - goal * reaches) / (1 - 2 * p), rel=0.03)
    assert found["last"]["expected"] == pytest.approx(100 * goal * reaches, rel=0.01)


def test_flat_bets_end_as_the_binomial_says(lab):
    found = run(lab, bankroll=1000, rounds=400)
    chances = [comb(400, wins) * P**wins * Q ** (400 - wins) for wins in range(401)]
    assert found["ahead"] == near(sum(chances[201:]))
    last = found["last"]
    assert last["expected"] == pytest.approx(1000_00 - 400_00 / 37)
    assert last["mean"] == pytest.approx(last["expected"], abs=3 * 100 * sqrt(400 / PLAYERS))
    for name, tail in [("low", 0.025), ("high", 0.975)]:
        wins = next(wins for wins in range(401) if sum(chances[: wins + 1]) >= tail)
        assert last[name] == pytest.approx(1000_00 + (2 * wins - 400) * 100, abs=2_00)


def test_a_martingale_is_ruined_by_as_many_losses_as_it_can_afford(lab):
    found = run(lab, way="martingale", bankroll=31, goal=32, rounds=100)
    assert found["ruined"] == near(Q**5)
    assert set(found["fortunes"]) == {0, 32_00}


def test_the_tables_maximum_ends_the_doubling(lab):
    found = run(lab, way="martingale", max=4, rounds=4)
    assert min(found["fortunes"]) == 100_00 - (1 + 2 + 4 + 4) * 100
    assert Counter(found["fortunes"])[89_00] / PLAYERS == near(Q**4)


def test_whoever_is_short_bets_what_is_left_down_to_the_minimum(lab):
    found = run(lab, bankroll="1.55", rounds=2, min="0.50")
    assert set(found["fortunes"]) == {5, 1_05, 1_55, 3_55}
    assert found["ruined"] == near(Q**2)


@pytest.mark.parametrize(
    ("way", "stakes"),
    [
        ("flat", [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]),
        ("martingale", [1, 2, 4, 8, 10, 10, 1, 1, 1, 1, 2]),
        ("dalembert", [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 3]),
        ("fibonacci", [1, 1, 2, 3, 5, 8, 3, 1, 1, 1, 1]),
        ("paroli", [1, 1, 1, 1, 1, 1, 2, 4, 1, 2, 1]),
    ],
)
def test_each_way_of_betting_under_a_maximum_of_ten(lab, way, stakes):
    walk = f"""const {{ stakes, afterWin, afterLoss }} = ladderOf("{way}", 1, 10, 100);
    let rung = 0;
    return [..."LLLLLWWWWLL"].map((result) => {{
      const stake = stakes[rung];
      rung = (result === "W" ? afterWin : afterLoss)[rung];
      return stake;
    }});"""
    assert lab(walk) == stakes


def test_no_bet_and_no_way_of_betting_escapes_its_edge(lab):
    """And the margin is honest: the errors, measured in margins, are those of a bell curve."""
    errors = lab("""const ways = ["flat", "martingale", "dalembert", "fibonacci", "paroli"];
    const bets = offers.games.flatMap((game) => game.rules.flatMap((rules) =>
      rules.bets.map((bet) => ({ game: game.name, rules: rules.name, bet }))));
    return bets.map(({ game, rules, bet }, seed) => {
      const size = { players: 300, rounds: 200, stake: 3, min: 3, max: 60, bankroll: 600 };
      const found = run({ game, rules, bet: bet.name, seed, way: ways[seed % 5], ...size });
      return [(found.loss - found.trueLoss) / found.margin, found.trueLoss + meanOf(bet.results)];
    });""")
    assert len(errors) >= 90
    assert max(abs(from_the_edge) for _error, from_the_edge in errors) < 1e-4
    assert max(abs(error) for error, _ in errors) < 2
    assert fmean(abs(error) < 1 for error, _ in errors) == near(0.95, len(errors))


def test_wins_are_rounded_down_as_at_the_table(lab):
    found = run(lab, game="baccarat", rules="punto-banco", bet="banker", stake="0.10", rounds=1)
    assert set(found["fortunes"]) == {99_90, 100_00, 100_09}
    assert found["trueLoss"] == pytest.approx(0.446247 - 0.9 * 0.458597, abs=1e-5)


def test_a_seed_gives_each_player_the_same_luck_for_good(lab):
    """A link that a teacher has printed must keep its picture."""
    few, more, other = lab("""return [{ players: 4 }, { players: 50 }, { players: 4, seed: 2 }]
      .map((fields) => run(fields).fortunes.slice(0, 4));""")
    assert few == more == [86_00, 54_00, 54_00, 66_00] != other


def test_a_run_in_which_all_stop_early_is_drawn_to_its_last_round_and_never_below_zero(lab):
    found = run(lab, players=1, rounds=1_000_000, seed=3)
    assert (found["last"]["round"], found["fortunes"]) == (found["rounds"][0], [0])
    assert (found["stops"] > 200, found["last"]["expected"]) == (True, 0)


def test_bins_hold_everyone_and_never_a_gain_with_a_loss(lab):
    cases = lab("""return [{}, { bet: "17", rounds: 99 }, { rules: "french" }, { players: 1 }]
      .map((fields) => run(fields).fortunes.map((fortune) => fortune - 10000))
      .map((nets) => [nets, binsOf(nets, 700)]);""")
    for nets, bins in cases:
        assert sum(each["players"] for each in bins) == len(nets)
        assert len({each["to"] - each["from"] for each in bins}) == 1
        for each in bins:
            inside = [net for net in nets if each["from"] <= net <= each["to"]]
            assert len(inside) == each["players"]
            assert {net > 0 for net in inside} == {each["from"] > 0}


def test_the_files_and_the_sentence_tell_of_the_same_players(lab):
    files, sentence = lab("""const { plan } = read({ players: 200, bankroll: 10, goal: 15 });
    const sides = sidesOf(plan);
    const files = ["players", "rounds"].map((kind) => csvOf(kind, sides, plan));
    return [files, sentenceOn(sides[0])];""")
    players, rounds = (list(csv.DictReader(io.StringIO(text))) for text in files)
    endings = Counter(row["ending"] for row in players)
    net, staked = (sum(float(row[name]) for row in players) for name in ("net", "staked"))
    last = max(int(row["rounds"]) for row in players)
    assert sentence == (
        f"By round {last}, {endings['goal'] / 2:g}% of 200 players had reached the goal and "
        f"{endings['ruined'] / 2:g}% were ruined, and every 100 chips staked had brought a loss of "
        f"{-100 * net / staked:.2f}, against a loss of 2.70 in the long run: "
        "a gap that chance explains."
    )
    assert float(rounds[-1]["average"]) == pytest.approx(10 + net / 200)
    assert (players[0]["bet"], players[0]["goal"], rounds[-1]["round"]) == ("red", "15", str(last))
