"""What the release stored opens whole, and its evening goes on as the release itself went on."""

import csv
import json
import shutil
import tomllib
from datetime import datetime
from pathlib import Path

import pytest

from tests.released.evening import finish_the_hand, finish_the_spin, play_the_machine, returning
from tests.support.backups import StoredCasino
from tests.support.laptop import WallClock

HERE = Path(__file__).parent
EXPECTED = json.loads((HERE / "expected.json").read_text("utf-8"))


@pytest.fixture(scope="module", params=["folder", "backup", "backup into PostgreSQL"])
def reopened(request, tmp_path_factory):
    on_postgres = "PostgreSQL" in request.param
    url = request.getfixturevalue("postgres").new_database() if on_postgres else None
    casino = StoredCasino(tmp_path_factory.mktemp("released"), url)
    clock = WallClock(casino)
    clock.jump((datetime.fromisoformat(EXPECTED["killed_at"]) - clock.now()).total_seconds())
    if request.param == "folder":
        shutil.unpack_archive(HERE / "data.zip", casino.data)
    else:
        casino.does("restore", HERE / "backup.zip")
    try:
        yield casino.start()
    finally:
        casino.close_in_good_order()


def still_logged_in(casino, name):
    return returning(casino, EXPECTED["cookies"][name])


def logged_in(casino, name):
    visitor = casino.visitor()
    assert visitor.post("/login/", username=name, password=EXPECTED["password"]).status_code == 302
    return visitor


def exported(casino, kind):
    response = still_logged_in(casino, "manager").get(f"/admin/files/export/{kind}/")
    return response.raise_for_status().content.decode("utf-8-sig").splitlines()


def known_part(found, known):
    """Messages and files may gain fields, which the release's clients ignore."""
    if isinstance(found, dict) and isinstance(known, dict):
        return {name: known_part(found[name], known[name]) for name in known if name in found}
    if isinstance(found, list) and isinstance(known, list) and len(found) == len(known):
        return list(map(known_part, found, known))
    return found


@pytest.mark.parametrize("kind", ["ledger", "exclusions", "earnings"])
def test_its_history_is_exported_as_it_was(reopened, kind):
    lines = EXPECTED["exports"][kind]
    assert exported(reopened, kind)[: len(lines)] == lines  # other tests play on


def test_its_records_are_as_they_were(reopened):
    files = exported(reopened, "rounds"), EXPECTED["exports"]["rounds"]
    found, known = (list(map(json.loads, lines)) for lines in files)  # PostgreSQL sorts the keys
    assert found[: len(known)] == known


def test_its_play_has_its_bands_and_its_bets(reopened):
    first = min(line[:10] for line in exported(reopened, "earnings")[1:])
    report = json.loads(reopened.does("report", "--json", "--from", first).splitlines()[0])
    played = [each for each in report["tables"] if each["rounds"]]
    assert {each["game"] for each in played} == {"roulette", "blackjack", "slots"}
    assert all(float(each["band_low"]) < float(each["band_high"]) for each in played)
    bets = csv.DictReader(exported(reopened, "bets"))
    assert {row["table"] for row in bets if row["expected_net"]} == {t["table"] for t in played}


def test_its_floor_is_as_it_was(reopened):
    floors = exported(reopened, "floor"), EXPECTED["exports"]["floor"]
    found, known = (tomllib.loads("\n".join(lines)) for lines in floors)
    assert known_part(found, known) == known


def test_its_open_rounds_end_as_their_secrets_dictate_and_the_books_balance(reopened):
    ana, bruno, carla, dario, elena = (
        still_logged_in(reopened, name) for name in ("Ana", "Bruno", "Carla", "Darío", "Elena")
    )
    endings = {
        "roulette": finish_the_spin(ana, bruno),
        "blackjack": finish_the_hand(carla, dario),
        "slots": play_the_machine(elena),
    }
    for game, ending in endings.items():
        assert known_part(ending, EXPECTED[game]) == EXPECTED[game]
    assert reopened.does("audit").startswith("ok")


def test_its_passwords_open_what_they_opened(reopened):
    assert logged_in(reopened, "Darío").get("/cashier/").status_code == 200
    pages = (
        "casino/night/do/announce", "accounts/exclusion", "cashier/transfer", "games/table",
    )  # fmt: skip
    for name, statuses in {
        "Pau": [200, 200, 403, 403],
        "Quima": [403, 403, 200, 403],
        "Rosa": [200, 200, 200, 200],
    }.items():
        staff = logged_in(reopened, name)
        found = [staff.http.get(f"/admin/{page}/", follow_redirects=True) for page in pages]
        assert [page.status_code for page in found] == statuses, name


def test_its_projector_link_shows_its_table_and_its_announcement(reopened):
    screen = reopened.visitor()
    assert "Salon" in screen.get(EXPECTED["projector"]).raise_for_status().text
    messages = map(json.loads, screen.open_socket(f"/ws{EXPECTED['projector']}"))
    night = next(message for message in messages if message["type"] == "night")
    assert night["announcement"] == "Cake at midnight"
