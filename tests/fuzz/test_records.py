"""The lines that `casino replay` and `casino verify` read."""

import json
from pathlib import Path

import pytest
from hypothesis import strategies as st

from tests.fuzz.mischief import altered, as_bytes, as_json, encodings, fuzz, scraps, spliced
from tests.support.commands import run

CASES = Path(__file__).parent.parent / "cases"


def cases(*names):
    lines = (line for name in names for line in (CASES / f"{name}.jsonl").read_text().splitlines())
    unread = {"name", "expect"}
    return [{k: v for k, v in json.loads(line).items() if k not in unread} for line in lines]


RECORDS = cases("records")
VOIDED = [record | {"void": True, "timeouts": [0]} for record in RECORDS]
SCENARIOS = cases("roulette", "blackjack", "slots", "baccarat", "craps", "holdem")


def lines(originals):
    return st.lists(altered(originals).map(as_json), min_size=1, max_size=5)


@pytest.fixture
def answers(tmp_path):
    def of(command, content):
        (tmp_path / "lines").write_bytes(content)
        done = run(command, tmp_path / "lines")
        (done.out + done.err).encode()
        return done.status, done.out.split("\n")[:-1]

    return of


@fuzz(80, given=lines(SCENARIOS + VOIDED))
def test_replay_answers_every_line(answers, given):
    status, said = answers("replay", as_bytes("\n".join(given)))
    assert (status, len(said)) == (0, len(given))
    forms = (["net"], ["net", "standing", "next_point"], ["error"])
    assert all(list(json.loads(line)) in forms for line in said)


@fuzz(80, given=lines(RECORDS + VOIDED))
def test_verify_gives_every_line_a_verdict(answers, given):
    status, said = answers("verify", as_bytes("\n".join(given)))
    verdicts = [line.partition(" ")[0] for line in said]
    assert (status, len(said)) == ("FAILED" in verdicts, len(given))
    assert set(verdicts) <= {"ok", "FAILED"}


(RAFFLE,) = (record for record in RECORDS if record["game"] == "raffle")
ENTRIES = [{"player": f"Guest {number}", "tickets": number} for number in range(1, 6)]
RAFFLES = [RAFFLE, RAFFLE | {"entries": ENTRIES}]


@fuzz(60, given=lines(RAFFLES))
def test_a_raffle_passes_only_with_winners_from_among_its_entries(answers, given):
    _status, said = answers("verify", as_bytes("\n".join(given)))
    for line, verdict in zip(given, said, strict=True):
        if not verdict.startswith("FAILED "):
            record = json.loads(line)
            assert len(record["winners"]) == min(len(record["prizes"]), len(record["entries"]))
            assert set(record["winners"]) <= {each["player"] for each in record["entries"]}


files = st.builds(as_bytes, st.sampled_from([as_json(each) for each in RECORDS]), encodings)


@fuzz(
    80,
    command=st.sampled_from(["replay", "verify"]),
    content=spliced(files, scraps) | st.binary(max_size=40),
)
def test_any_bytes_are_read_or_refused(answers, command, content):
    assert answers(command, content)[0] in {0, 1}
