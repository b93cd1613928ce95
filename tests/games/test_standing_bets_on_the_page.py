"""What the table's scripts make of stakes that stand from one round to the next. Run in Node."""

import pytest

from tests.support.node import node_runner

PRELUDE = """
const { advance, carryingOver, lastRound, UNKNOWN } = await import("./games/js/state.js");
const { betsAsSent } = await import("./games/js/betting.js");
const { sendWager, seedStandingStakes } = await import("./games/fairness/wager.js");
const { notebook } = await import("./games/fairness/notebook.js");
const { roundingNote } = await import("./games/spots/rounding.js");
const bet = (id, spot, more) => ({ id, spot, stake: "1.00", stood: true, ...more });
const at = (phase, you, more) => ({ ...UNKNOWN, phase, round: "t-1", you, ...more });
"""


@pytest.fixture
def run(tmp_path):
    return node_runner(tmp_path, PRELUDE)


def test_standing_bets_and_the_picture_last_into_the_next_round(run):
    state = run("""
      const bets = [bet("a", "come", {standing: "come-6"}), bet("b", "hard-6", {standing: null})];
      const before = at("settled", {staked: "2.00", bets}, {finished: {result: {next_point: 4}}});
      const carry = (_, result) => ({point: result.next_point});
      return carryingOver(carry)(before, {type: "opened", round: "t-2"});""")
    assert state["you"]["bets"] == [{"id": "a", "spot": "come-6", "stake": "1.00", "stood": True}]
    assert (state["you"]["staked"], state["view"]) == ("1.00", {"point": 4})


def test_a_void_does_not_claim_that_standing_bets_came_back(run):
    state = run("""
      const you = {staked: "2.00", bets: [bet("a", "pass"), bet("b", "field", {stood: false})]};
      return advance(at("betting", you), {type: "voided", round: "t-1"});""")
    assert state["last"] is None
    assert [each["id"] for each in state["you"]["bets"]] == ["a"]


def test_the_last_round_is_about_what_was_decided(run):
    assert run("""
      return ["0.00", "1.00"].map((decided) => lastRound(null, {
        result: {round: "t-1"}, you: {staked: "5.00", net: "0.00", decided},
      })?.staked);""") == [None, "1.00"]


def test_a_spot_taken_down_is_empty_at_once_but_for_later_bets(run):
    assert run("""
      const placing = (id) => ({type: "bet", id, bets: [{spot: "field", stake: "1.00"}]});
      const commands = [placing("c"), {type: "withdraw", id: "d", spot: "field"}, placing("e")];
      return betsAsSent({
        state: at("betting", {bets: [bet("a", "pass"), bet("b", "field")]}),
        underWay: commands.map((command) => ({command, step: null})),
      }).map(({id}) => id);""") == ["a", "e"]


def test_standing_stakes_get_one_seed_and_a_bet_brings_no_rival(run):
    sent, note = run("""
      const [sent, you] = [[], {seeded: false, bets: [bet("a", "pass")]}];
      const table = {
        state: at("betting", you, {commitment: "c"}), underWay: [],
        send: (command) => sent.push(command), watch: (draw) => [draw(), draw()],
      };
      notebook.seed = "mine";
      seedStandingStakes(table);
      notebook.seed = "another";
      sendWager(table, {type: "bet"});
      return [sent, notebook.noteOn("t-1")];""")
    assert sent == [
        {"type": "seed", "round": "t-1", "seed": "mine"},
        {"type": "bet", "round": "t-1"},
    ]
    assert note == {
        "round": "t-1",
        "commitment": "c",
        "seed": "mine",
        "accepted": False,
        "isAlone": True,
    }


def test_rounding_names_the_stakes_within_the_limits_that_lose_nothing(run):
    assert run("""
      const price = {odds: [7, 6], whole_at: "0.30"};
      const limits = {min_stake: "1.00", max_stake: "9.00"};
      return [100, 200, 300].map((stake) => roundingNote(price, stake, limits));""") == [
        "1.00 wins 1.16, rounded down. A stake of 1.20 is paid in full.",
        "2.00 wins 2.33, rounded down. A stake of 1.80 or 2.10 is paid in full.",
        "",
    ]
