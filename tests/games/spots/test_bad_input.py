"""What is wrong with a command, a scenario or a record is named, under its usual code."""

import json
from pathlib import Path

import pytest

from tests.games.spots.table import ANA, Table, refusal_of
from tests.support.commands import run

LINES = (Path(__file__).parents[2] / "cases" / "records.jsonl").read_text().splitlines()
RECORDS = {record["round"]: record for record in map(json.loads, LINES)}
COUP, ROLL = RECORDS["punto-1"], RECORDS["dice-1"]
MISSING = object()
MESSAGE, SPOT, STAKE = "invalid_message", "invalid_spot", "invalid_stake"


@pytest.fixture
def casino(tmp_path):
    def command(name, record):
        line = json.dumps({field: value for field, value in record.items() if value is not MISSING})
        (tmp_path / "lines").write_text(line)
        return run(name, tmp_path / "lines")

    return command


def one_bet(spot, stake="1.00"):
    return {"bets": [{"spot": spot, "stake": stake}]}


BAD_STAKES = ["0.05", "0", "-1", "1.001", "ten", "", 10, 1.5, True, "1e3", "9" * 500]


@pytest.mark.parametrize(("game", "spot"), [("baccarat", "tie"), ("craps", "field")])
def test_a_bad_stake_is_refused_at_the_table_and_in_a_scenario(casino, game, spot):
    table, record = Table(game), COUP if game == "baccarat" else ROLL
    for stake in BAD_STAKES:
        assert refusal_of(table.bet, spot, stake).code == STAKE, stake
        assert json.loads(casino("replay", record | one_bet(spot, stake)).out) == {"error": STAKE}
    assert "multiple of 0.10" in str(refusal_of(table.bet, spot, "1.05"))


@pytest.mark.parametrize(
    ("game", "spots"),
    [
        ("baccarat", ["Player", "pair", "red", "pass", " tie"]),
        ("craps", ["place-7", "hard-5", "come-7", "come-odds", "place", "pass-6", "one-roll"]),
    ],
)
def test_an_unknown_spot_is_named(game, spots):
    for spot in spots:
        refusal = refusal_of(Table(game).bet, spot)
        assert (refusal.code, spot in str(refusal)) == (SPOT, True)


@pytest.mark.parametrize(
    ("kind", "fields", "code", "cause"),
    [
        ("bet", {"spot": "pass"}, MESSAGE, "“spot” and “stake”"),
        ("bet", {"spot": 6, "stake": "1"}, MESSAGE, "“spot” must be text"),
        ("bet", {"bets": []}, MESSAGE, "at least 1"),
        ("bet", {"bets": one_bet("field")["bets"] * 201}, MESSAGE, "at most 200"),
        ("withdraw", {}, MESSAGE, "either “bet” or “spot”"),
        ("withdraw", {"bet": "a", "spot": "pass"}, MESSAGE, "either “bet” or “spot”"),
        ("withdraw", {"spot": "place-7"}, SPOT, "no spot “place-7”"),
        ("withdraw", {"spot": "place-6"}, "illegal_action", "no bet there"),
        ("seed", {}, MESSAGE, "“seed” is missing"),
        ("seed", {"seed": "two\nlines"}, MESSAGE, "“seed” must match"),
    ],
)
def test_a_bad_command(kind, fields, code, cause):
    refusal = refusal_of(Table("craps").play, ANA, kind, **fields)
    assert refusal.code == code
    assert cause in str(refusal)


@pytest.mark.parametrize(
    ("record", "changes", "code", "cause"),
    [
        (ROLL, {"point": 7}, MESSAGE, "“point” must be 4, 5, 6, 8, 9, 10 or null, not 7"),
        (ROLL, {"point": 0}, MESSAGE, "or null, not 0"),
        (ROLL, {"point": 10**4000}, MESSAGE, "or null, not 1000"),
        (ROLL, {"point": "6"}, MESSAGE, "“point” must be a whole number"),
        (ROLL, {"point": 6.0}, MESSAGE, "“point” must be a whole number"),
        (ROLL, {"point": False}, MESSAGE, "“point” must be a whole number"),
        (ROLL, {"point": MISSING}, MESSAGE, "“point” is missing"),
        (ROLL, {"dice": MISSING}, MESSAGE, "“dice” is missing"),
        (ROLL, {"dice": 4}, MESSAGE, "“dice” must be a list"),
        (ROLL, {"dice": [4]}, MESSAGE, "“dice” must list at least 2"),
        (ROLL, {"dice": [1, 3, 1]}, MESSAGE, "“dice” may list at most 2"),
        (ROLL, {"dice": [1] * 50_000}, MESSAGE, "“dice” may list at most 2"),
        (ROLL, {"dice": [0, 3]}, MESSAGE, "“dice.1” must be at least 1"),
        (ROLL, {"dice": [1, 7]}, MESSAGE, "“dice.2” must be at most 6"),
        (ROLL, {"dice": [True, 3]}, MESSAGE, "“dice.1” must be a whole number"),
        (ROLL, {"dice": ["1", 3]}, MESSAGE, "“dice.1” must be a whole number"),
        (ROLL, {"rules": "crapless"}, MESSAGE, "“rules” must be 'standard'"),
        (ROLL, {"bets": MISSING}, MESSAGE, "“bets” is missing"),
        (ROLL, one_bet("hard-5"), SPOT, "no spot “hard-5”"),
        (ROLL, one_bet("x" * 50_000), SPOT, "no spot “xxx"),
        (ROLL, one_bet("field", "0.15"), STAKE, "multiple of 0.10"),
        (ROLL, {"bets": ROLL["bets"] * 1000 + one_bet("hop")["bets"]}, SPOT, "no spot “hop”"),
        *(
            (ROLL, {"point": None, **one_bet(spot)}, SPOT, "only while there is a point")
            for spot in ("come", "dont-come", "pass-odds", "dont-pass-odds")
        ),
        (COUP, {"cards": MISSING}, MESSAGE, "“cards” is missing"),
        (COUP, {"cards": []}, MESSAGE, "cards"),
        (COUP, {"cards": COUP["cards"][:4]}, MESSAGE, "cards"),
        (COUP, {"cards": ["JK", *COUP["cards"][1:]]}, MESSAGE, "without jokers"),
        (COUP, {"cards": ["1S", *COUP["cards"][1:]]}, MESSAGE, "1S"),
        (COUP, {"cards": [10, *COUP["cards"][1:]]}, MESSAGE, "“cards.1” must be text"),
        (COUP, {"rules": "chemin-de-fer"}, MESSAGE, "“rules” must be 'punto-banco'"),
        (COUP, one_bet("dragon"), SPOT, "no spot “dragon”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_scenario(casino, record, changes, code, cause):
    replayed, verified = casino("replay", record | changes), casino("verify", record | changes)
    assert (replayed.status, json.loads(replayed.out)) == (0, {"error": code})
    assert cause in replayed.err
    assert (verified.status, verified.out.split(":")[0]) == (1, f"FAILED {record['round']}")
    # `verify` holds the draw against the secret before it reads the scenario.
    assert next(iter(changes)) in verified.out or cause in verified.out
    assert max(len(replayed.err), len(verified.out)) < 500


@pytest.mark.parametrize(
    ("record", "changes", "named"),
    [
        (ROLL, {"dice": [3, 1]}, "dice 1 is 3, but works out as 1"),
        (ROLL, {"seeds": ROLL["seeds"][::-1]}, "dice"),
        (ROLL, {"net": ["0.00"] * 5}, 'net 1 is "0.00", but works out as "-65.50"'),
        (ROLL, {"void": True, "net": ["0.00"] * 5}, "void, yet it has a result in “dice”"),
        (COUP, {"cards": ["TD", *COUP["cards"][1:]]}, 'cards 1 is "TD", but works out as "TC"'),
        (COUP, {"cards": [*COUP["cards"], "AS"]}, "cards is"),
        (COUP, {"void": True, "net": ["0.00"] * 3}, "void, yet it has a result in “cards”"),
    ],
)
def test_an_altered_record_says_what_differs(casino, record, changes, named):
    assert named in casino("verify", record | changes).out


@pytest.mark.parametrize(("game", "spot"), [("baccarat", "tie"), ("craps", "pass")])
def test_a_void_round_verifies_and_so_does_a_settled_one(casino, game, spot):
    table = Table(game)
    table.bet(spot, seed="mine")
    void, settled = table.round.record(), table.draw().record()
    assert (void["void"], void.keys() & {"cards", "dice"}) == (True, set())
    assert json.loads(casino("replay", void).out) == {"net": ["0.00"]}
    assert [casino("verify", each).out for each in (void, settled)] == ["ok t-1\n"] * 2
