"""`casino replay` and `casino verify`."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.refusals import Refusal
from games.catalog import GAMES
from games.engine import records
from tests.support.commands import run
from tests.support.server import Casino

CASES = Path(__file__).parents[2] / "cases"


def read(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


RECORDS = read("records.jsonl")


def saved(tmp_path, *lines, encoding="utf-8", ending="\n"):
    text = ending.join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    (tmp_path / "file.jsonl").write_bytes(text.encode(encoding))
    return tmp_path / "file.jsonl"


@pytest.mark.parametrize("game", GAMES)
def test_every_case_replays_to_its_answer(game):
    done = run("replay", CASES / f"{game}.jsonl")
    answers = [json.loads(line) for line in done.out.splitlines()]
    assert (done.status, answers) == (0, [case["expect"] for case in read(f"{game}.jsonl")])


def test_every_record_verifies():
    done = run("verify", CASES / "records.jsonl")
    assert (done.status, done.out.splitlines()) == (0, [f"ok {each['round']}" for each in RECORDS])


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"secret": "0" * 64}, "commitment is"),
        ({"seeds": ["other"]}, "pocket is"),
        ({"round": "roulette-9"}, "pocket is"),
        ({"pocket": "26", "net": ["108.00"]}, 'pocket is "26", but works out as "5"'),
        ({"net": ["3.00"]}, 'net 1 is "3.00", but works out as "-3.00"'),
        ({"net": []}, "net is"),
        ({"version": 2}, "version"),
        ({"version": True}, "version"),
        ({"secret": None}, "secret"),
        ({"void": True, "net": ["0.00"]}, "void, yet it has a result"),
        ({"game": "poker"}, "no game"),
    ],
)
def test_an_altered_record_fails_and_says_what_differs(tmp_path, changes, named):
    done = run("verify", saved(tmp_path, RECORDS[0] | changes, RECORDS[1]))
    failed, ok = done.out.splitlines()
    assert (done.status, failed[:6], ok) == (1, "FAILED", "ok roulette-2")
    assert named in failed


def test_a_rounds_id_cannot_forge_a_line_of_the_verdict(tmp_path):
    done = run("verify", saved(tmp_path, RECORDS[0] | {"round": "x\nok roulette-1"}))
    assert len(done.out.splitlines()) == 1


def test_a_line_that_is_no_whole_scenario_gets_its_own_answer(tmp_path):
    broken = ["{", "[]", "null", '{"game": "roulette"}', '{"game": []}', "[" * 5000]
    done = run("replay", saved(tmp_path, *broken, RECORDS[0] | {"pocket": "37"}, RECORDS[0]))
    assert done.out.splitlines() == ['{"error": "invalid_message"}'] * 7 + ['{"net": ["-3.00"]}']
    assert done.status == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    line = json.dumps(RECORDS[0] | {"name": "Núñez"}, ensure_ascii=False)
    file = saved(tmp_path, line, "", line, "  ", encoding=encoding, ending="\r\n")
    assert run("verify", file).out == "ok roulette-1\n" * 2


def test_they_read_standard_input_and_need_no_data_folder(tmp_path):
    casino, line = Casino(tmp_path), json.dumps(RECORDS[0])
    assert casino.run("replay", "-", stdin=line).stdout == '{"net": ["-3.00"]}\n'
    assert casino.run("verify", "-", stdin=line).stdout == "ok roulette-1\n"
    assert not (tmp_path / "data").exists()


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.just("1.00"),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(st.sampled_from([each for each in RECORDS if each["game"] in GAMES]), st.data())
def test_any_damage_to_a_record_is_refused_cleanly_or_leaves_its_result(record, data):
    damaged = record | {data.draw(st.sampled_from(sorted(record))): data.draw(json_values)}
    try:
        records.verify(records.game_named(damaged["game"], GAMES), damaged)
    except Refusal:
        return
    assert damaged["net"] == record["net"]
