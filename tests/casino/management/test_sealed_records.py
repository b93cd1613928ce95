"""`casino verify` and the records of a sealed deal. `test_records.py` has it pass the examples."""

import hashlib
import json
import time

import pytest

from tests.casino.management.test_records import RECORDS, saved
from tests.support.commands import run

(HAND,) = (each for each in RECORDS if each["round"] == "poker-1")
# It shows 2S 6H at position 1, 9C AC at 6, and TS 4C, which wins, at 7.
HOLES, BOARD, SALTS, SEALS = (HAND[field] for field in ("holes", "board", "salts", "seals"))
VOID = {k: v for k, v in HAND.items() if k not in {"holes", "board", "actions"}}
VOID |= {"void": True, "salts": {}, "net": ["0.00"] * 8}


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def changed(items, changes):
    return [changes.get(at, item) for at, item in enumerate(items)]


def salts_but(card):
    return {each: salt for each, salt in SALTS.items() if each != card}


def committed_to(seals):
    return {"seals": seals, "commitment": sha256("".join(seals))}


RIVER_AT = SEALS.index(sha256(SALTS["JS"] + "JS"))
OTHER_RIVER = {"board": [*BOARD[:4], "JD"], "salts": salts_but("JS") | {"JD": SALTS["JS"]}}
RESEALED = changed(SEALS, {RIVER_AT: sha256(SALTS["JS"] + "JD")})
UNSEALED = "and its salt do not give seal"

FORGERIES = {
    "a card": (OTHER_RIVER, f"JD {UNSEALED} {RIVER_AT}."),
    "a card and its seal": (OTHER_RIVER | {"seals": RESEALED}, "commitment is"),
    "a card, its seal and the commitment": (OTHER_RIVER | committed_to(RESEALED), UNSEALED),
    "a card twice": ({"board": [*BOARD[:4], "2S"]}, "2S comes up more often"),
    "a salt": ({"salts": SALTS | {"AC": "0" * 32}}, f"AC {UNSEALED}"),
    "a salt cut short": ({"salts": SALTS | {"AC": SALTS["AC"][:-1]}}, "“salts.AC” must match"),
    "a salt left out": ({"salts": salts_but("AC")}, "AC is shown without its salt."),
    "a salt too many": ({"salts": SALTS | {"KD": "0" * 32}}, "“KD”, which is not shown."),
    "a seal": ({"seals": changed(SEALS, {0: "0" * 64})}, "commitment is"),
    "a seal and the commitment": (committed_to(changed(SEALS, {0: "0" * 64})), UNSEALED),
    "a seal too few": (committed_to(SEALS[:-1]), "There must be 52 seals, not 51."),
    "the commitment": ({"commitment": "0" * 64}, "commitment is"),
    "a seed": ({"seeds": [HAND["seeds"][0], "other"]}, UNSEALED),
    "the seeds' order": ({"seeds": HAND["seeds"][::-1]}, UNSEALED),
    "a seed left out": ({"seeds": HAND["seeds"][:1]}, UNSEALED),
    "the round": ({"round": "poker-9"}, UNSEALED),
    "two players' holes": ({"holes": changed(HOLES, {6: HOLES[7], 7: HOLES[6]})}, f"TS {UNSEALED}"),
    "the board's order": ({"board": BOARD[::-1]}, f"JS {UNSEALED}"),
    "a hand left out": (
        {
            "holes": changed(HOLES, {1: None}),
            "salts": {card: salt for card, salt in SALTS.items() if card not in HOLES[1]},
        },
        "each hand that is still in",
    ),
    "a net": (
        {"net": changed(HAND["net"], {0: "0.00", 7: "112.78"})},
        'net 1 is "0.00", but works out as "-0.50"',
    ),
    "an action": ({"actions": changed(HAND["actions"], {0: "raise 52.71"})}, "net 3 is"),
    "a stack": ({"stacks": changed(HAND["stacks"], {1: "2.50"})}, "net 2 is"),
    "void, with cards": ({"void": True, "net": VOID["net"]}, "void, yet it shows cards"),
    "version 1": ({"version": 1}, "This game's records have version 2, not 1."),
    "version 3": ({"version": 3}, "version is 3, which is not known here"),
    "another game": ({"game": "blackjack"}, "“secret” is missing"),
}


def verdict(tmp_path, record):
    done = run("verify", saved(tmp_path, record))
    assert done.status == done.out.startswith("FAILED")
    return done.out


@pytest.mark.parametrize(("changes", "cause"), FORGERIES.values(), ids=FORGERIES)
def test_a_changed_record_fails_and_says_why(tmp_path, changes, cause):
    said = verdict(tmp_path, HAND | changes)
    assert said.startswith("FAILED poker-")
    assert cause in said


def test_a_void_record_passes_only_with_no_salts_and_nets_of_zero(tmp_path):
    assert verdict(tmp_path, VOID) == "ok poker-1\n"
    assert "void, yet it shows cards" in verdict(tmp_path, VOID | {"salts": SALTS})
    assert "net 1 is" in verdict(tmp_path, VOID | {"net": HAND["net"]})


def test_a_secret_does_not_stand_in_for_the_seals(tmp_path):
    proof = {field: RECORDS[0][field] for field in ("version", "secret", "commitment")}
    relabelled = {k: v for k, v in HAND.items() if k not in {"seals", "salts"}} | proof
    assert "“seals” is missing" in verdict(tmp_path, relabelled)


@pytest.mark.parametrize("field", ["seals", "seeds", "net"])
def test_a_huge_list_is_refused_quickly(tmp_path, field):
    file, began = saved(tmp_path, HAND | {field: [0] * 200_000}), time.thread_time()
    assert field in run("verify", file).out
    assert time.thread_time() - began < 0.25


def test_a_record_replays_as_a_scenario(tmp_path):
    done = run("replay", saved(tmp_path, HAND, VOID))
    assert [json.loads(line)["net"] for line in done.out.splitlines()] == [HAND["net"], VOID["net"]]
