"""The browser's check of a sealed deal, run under Node against the rules in Python."""

import json
import random
from copy import deepcopy
from pathlib import Path

import pytest

from core.refusals import Refusal
from games.cards.card import DECK, parse_cards
from games.engine.records import verify
from games.engine.sealing import commitment_to_seals, seal
from games.holdem.ranking import strength
from tests.support.holdem import PokerTable
from tests.support.node import node_runner
from tests.support.seeded_hands import GAME, acting, dealt, random_hand

CASES = Path(__file__).parents[1] / "cases" / "records.jsonl"
RECORDS = [r for r in map(json.loads, CASES.read_text().splitlines()) if r["game"] == "holdem"]
PRELUDE = """
const { checkRound } = await import("./games/holdem/check/checks.js");
const { strength } = await import("./games/holdem/check/ranking.js");
const { notebook } = await import("./games/fairness/notebook.js");
const { noteSealedDeals } = await import("./games/fairness/sealed-notes.js");
const outcomes = async ([record, known]) => {
  const steps = await checkRound(record, { round: record.round, ...known });
  return Object.fromEntries(steps.map(({ title, outcome }) => [title, outcome]));
};
"""
OWN_STEPS = ("The commitment", "Your seed", "Your seat", "Your cards")


@pytest.fixture
def run(tmp_path):
    return node_runner(tmp_path, PRELUDE)


@pytest.fixture
def check(run):
    """For each record, or record with what else is known: its steps' outcomes, by title."""

    def check_all(cases):
        pairs = [each if isinstance(each, tuple) else (each, {}) for each in cases]
        return run(f"return Promise.all({json.dumps(pairs)}.map(outcomes));")

    return check_all


@pytest.fixture(scope="module")
def records():
    return [random_hand(seed).record() for seed in range(300)]


def failures(steps):
    return [title for title, outcome in steps.items() if outcome == "failed"]


def verifies(record):
    try:
        verify(GAME, record)
    except Refusal:
        return False
    return True


def test_the_examples_and_random_hands_pass(check, records):
    assert len(RECORDS) == 3
    for steps in check([*RECORDS, *records]):
        assert not failures(steps)
        assert steps["The seals"] == steps["The result"] == "passed"
        assert steps["The commitment"] == steps["Your seed"] == "unchecked"


def test_it_judges_altered_betting_as_casino_verify_does(check, records):
    chance, altered = random.Random(1), deepcopy(records)
    for record in altered:
        actions, at = record["actions"], chance.randrange(len(record["actions"]) + 1)
        raises = [float(each.split()[1]) for each in actions if " " in each] or [2]
        total = chance.choice(raises) + chance.choice([-0.01, 0.01, 1])
        actions[at : at + 1] = chance.choice(
            [[], ["fold"], ["check"], ["call"], [f"raise {total:.2f}"]]
        )
    verdicts = [not failures(steps) for steps in check(altered)]
    assert verdicts == [*map(verifies, altered)]
    assert 10 < sum(verdicts) < len(verdicts) / 2


def test_it_ranks_hands_as_treys_does(run):
    chance = random.Random(2)
    narrow = [card for card in DECK if str(card)[0] in "A2345TJQK" and str(card)[1] in "SH"]
    paired = [card for card in DECK if str(card)[0] in "A289"]
    hands = [chance.sample(pack, 7) for pack in (DECK, narrow, paired) for _ in range(400)]
    hands += map(parse_cards, ["AS KS QS JS TS 2H 3H", "QS KS AS 2H 3H 7D 8D"])
    theirs = run(f"return {json.dumps([[*map(str, hand)] for hand in hands])}.map(strength);")
    pairs = sorted(set(zip(map(strength, hands), theirs, strict=True)))
    assert len({ours for ours, _ in pairs}) == len(pairs)
    assert [each for _, each in pairs] == sorted(set(theirs))


def test_a_changed_card_salt_seal_seed_or_net_fails(check):
    record = next(each for each in RECORDS if len(each["board"]) == 5)
    board, salts, seals = record["board"], record["salts"], record["seals"]
    unseen = next(card for card in map(str, DECK) if card not in salts)
    moved = {unseen if card == board[0] else card: salt for card, salt in salts.items()}
    forgeries = [
        ("The cards shown", {"board": [unseen, *board[1:]], "salts": moved}),
        ("The cards shown", {"board": board[::-1]}),
        ("The cards shown", {"salts": salts | {board[0]: "0" * 32}}),
        ("The cards shown", {"salts": salts | {unseen: "0" * 32}}),
        ("The cards shown", {"salts": {}}),
        ("The seals", {"seals": ["0" * 64, *seals[1:]]}),
        ("The cards shown", {"seeds": [*record["seeds"], "more"]}),
        ("The result", {"net": ["0.01", *record["net"][1:]]}),
        ("The result", {"holes": [None] * len(record["holes"])}),
        ("The result", {"void": True}),
        ("The record", {"seals": seals[1:]}),
        ("The record", {"net": record["net"][1:]}),
        ("The record", {"stacks": None}),
    ]
    found = check([record | changes for _, changes in forgeries])
    for (step, changes), steps in zip(forgeries, found, strict=True):
        assert step in failures(steps), changes
    assert check([(record, {"round": "other-1"})]) == [{"The record": "failed"}]


def test_a_pack_of_one_card_fails_though_every_seal_holds(check):
    salt = "0" * 32
    seals = [seal(salt, "AS")] * len(DECK)
    record = acting(dealt([900, 900]), "call", "check", "raise 1.00", "fold").record()
    record |= {"seals": seals, "commitment": commitment_to_seals(seals), "salts": {"AS": salt}}
    hole = {"position": 0, "cards": ["AS", "AS"], "salts": [salt, salt]}
    [steps] = check([(record | {"board": ["AS"] * 3}, {"hole": hole})])
    assert failures(steps) == ["Your cards", "The cards shown"]


def noted(own):
    return {"position": own["position"], "seals": [*map(seal, own["salts"], own["cards"])]}


@pytest.fixture
def folded():
    """A record, the note of a player whose cards are not in it, and their own view."""
    state = acting(dealt([900, 800, 700]), "fold", "fold")
    record, own = state.record(), GAME.view(state.state, state.state.entrants[2].guest)
    return (
        record,
        {
            "commitment": record["commitment"],
            "seed": "s3",
            "accepted": True,
            "lineUp": {"position": 2, "stacks": record["stacks"]},
            "hole": noted(own),
        },
        own,
    )


def test_a_players_own_steps_fail_one_by_one(check, folded):
    record, note, own = folded
    hole, line_up = note["hole"], note["lineUp"]
    cases = [
        ([], {}),
        (["The commitment"], {"commitment": "0" * 64}),
        (["Your seed"], {"seed": "other"}),
        (["Your seat"], {"lineUp": line_up | {"position": 1}}),
        (["Your seat"], {"lineUp": line_up | {"stacks": [*record["stacks"], "5.00"]}}),
        (["Your cards"], {"hole": hole | {"seals": hole["seals"][::-1]}}),
    ]
    found = check([(record, {"note": note | changes}) for _, changes in cases])
    assert [*map(failures, found)] == [failed for failed, _ in cases]
    assert set(found[0].values()) == {"passed"}
    [steps] = check([(record, {"note": note, "hole": own | {"salts": own["salts"][::-1]}})])
    assert failures(steps) == ["Your cards"]


def test_it_claims_nothing_that_it_could_not_check(check, folded):
    record, note, own = folded
    late, too_late = {"hole": note["hole"]}, note | {"seed": "slow", "accepted": False}
    void = dealt([900, 800, 700]).record()
    found = check(
        [
            (record, {"note": late}),
            (record, {"hole": own}),  # on another device, which has only the page's word
            (record, {"note": too_late}),
            (record, {}),
            (void, {"note": note}),
        ]
    )
    assert [[steps.get(title) for title in OWN_STEPS] for steps in found] == [
        ["unchecked", "unchecked", "unchecked", "passed"],
        ["unchecked", "unchecked", "unchecked", "passed"],
        ["passed", "unchecked", "passed", "passed"],
        ["unchecked", "unchecked", None, None],
        ["passed"] * 4,
    ]
    assert not any(map(failures, found))


def test_the_notebook_keeps_what_came_before_the_deal_and_only_that(run, house, clock):
    table = PokerTable("10", "20")
    table.begin()
    ana = table.players[0]
    before = table.snapshot(ana)
    table.deal()
    after = table.snapshot(ana)
    swapped = before | {"commitment": "0" * 64, "you": before["you"] | {"position": 1}}
    watching = before | {"you": {"seated": False, "position": None}}
    visits = [[before, swapped, after], [after], [watching]]
    early, late, watcher = run(f"""
      return Promise.all({json.dumps(visits)}.map(async (states, round) => {{
        const command = {{ type: "seed", seed: "mine" }};
        const table = {{ watch: (draw) => (table.draw = draw) }};
        noteSealedDeals(table);
        for (const state of states) {{
          table.state = {{ ...state, round: `r-${{round}}` }};
          table.underWay = round === 0 ? [{{ command }}] : [];
          table.draw();
        }}
        const note = () => notebook.noteOn(`r-${{round}}`) ?? null;
        while (round < 2 && !note()?.hole) await new Promise(setImmediate);
        return note();
      }}));
    """)
    assert late == {"round": "r-1", "accepted": False, "hole": noted(after["you"])}
    assert early == late | {
        "round": "r-0",
        "commitment": before["commitment"],
        "seed": "mine",
        "lineUp": {"position": 0, "stacks": ["10.00", "20.00"]},
    }
    assert watcher is None
