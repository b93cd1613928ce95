import tomllib

import pytest

from accounts.models import DoorPolicy
from games.catalog import GAMES
from games.models import Table
from tests.support.commands import run
from tests.support.house import Worker, balance, guest

FLOOR = """\
[house]
capacity = 200
bank_capital = "50000.00"

[[tables]]
slug = "salon"
name = "Salón"
game = "roulette"
rules = "french"
min_stake = "2.50"
"""


@pytest.fixture
def import_floor(house, tmp_path):
    def save_and_import(text, *options, encoding="utf-8"):
        (tmp_path / "floor.toml").write_bytes(text.encode(encoding))
        return run("import", "floor", tmp_path / "floor.toml", *options)

    return save_and_import


def exported():
    return run("export", "floor").out


def test_it_sets_what_it_names_and_leaves_the_rest(import_floor):
    before = tomllib.loads(exported())
    assert import_floor(FLOOR).out == "Set: the house settings, salon.\n"
    import_floor('[[tables]]\nslug = "salon"\nmax_stake = "20"')
    after = tomllib.loads(exported())
    assert after["house"] == before["house"] | {"capacity": 200, "bank_capital": "50000.00"}
    assert after["tables"][:-1] == before["tables"]
    assert after["tables"][-1] == {
        "slug": "salon",
        "name": "Salón",
        "game": "roulette",
        "open": True,
        "rules": "french",
        "min_stake": "2.50",
        "max_stake": "20.00",
        "betting_seconds": 20,
        "result_seconds": 8,
    }
    assert balance() == 50_000_00


def test_importing_twice_or_importing_the_export_changes_nothing(import_floor):
    import_floor(FLOOR)
    guest("Ana")
    assert import_floor(FLOOR).out == import_floor(exported()).out == "Nothing to change.\n"
    assert balance() == 50_002_00


def test_a_dry_run_only_says_what_would_change(import_floor):
    before = exported()
    assert import_floor(FLOOR, "--dry-run").out == "Would set: the house settings, salon.\n"
    assert exported() == before


def test_the_capital_is_left_alone_once_a_bet_has_been_taken(import_floor):
    Worker("wheel").do(guest("Ana"), "bet", spot="red", stake="1")
    done = import_floor(FLOOR)
    assert (done.status, balance(), DoorPolicy.current().capacity) == (0, 1_000_002_00, 200)
    assert "starting capital stays at 1,000,000.00" in done.err


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (FLOOR.replace("\n", "\r\n"), "utf-8-sig"),
        (FLOOR.replace("\n", "\r"), "utf-8"),
        (FLOOR, "utf-16"),
        (FLOOR, "windows-1252"),
        (FLOOR.replace('"2.50"', "2.5").replace('"50000.00"', "50_000"), "utf-8"),
        (FLOOR.replace("2.50", "2,50").replace("50000.00", "50.000,00"), "utf-8"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_floor(import_floor, text, encoding):
    assert import_floor(text, encoding=encoding).status == 0
    assert import_floor(FLOOR).out == "Nothing to change.\n"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "capacity",
            "capacty",
            "[house]: “capacty” is not a known setting. Did you mean “capacity”?",
        ),
        ("200", "true", "“capacity” must be a whole number"),
        ("capacity = 200", "minimum_age = 16", "“minimum_age” must be at least 18"),
        ("capacity = 200", 'min_rate = "6"', "min_rate is more than max_rate"),
        ("capacity = 200", 'day_starts = "25:00"', "“day_starts”: Write a time"),
        ("[[tables]]", "[[table]]", "Did you mean “tables”?"),
        ('"french"', '"belgian"', "[[tables]] “salon”: “rules” must be 'house'"),
        ('"roulette"', '"poker"', "no game “poker”"),
        ('"2.50"', '"2.55"', "multiples of 0.10"),
        ('"2.50"', '"600"', "min_stake is more than max_stake"),
        ('"2.50"', '"-1"', "“min_stake”: The amount cannot be negative"),
        ('"2.50"', "nan", "“min_stake”: “NaN” is not a number"),
        ('min_stake = "2.50"', "betting_seconds = 0", "“betting_seconds” must be at least 0.1"),
        ('"salon"', '"The Salon"', "“slug” must match"),
        ('name = "Salón"', "", "“name” is missing"),
        ('"Salón"', "“Salón”", "line 7"),
        ('min_stake = "2.50"', '[[tables]]\nslug = "salon"', "in the file twice"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_imported(import_floor, old, new, cause):
    before = exported()
    done = import_floor(FLOOR.replace(old, new))
    assert (done.status, done.out) == (1, "")
    assert cause in done.err
    assert exported() == before


def test_a_file_that_cannot_be_read_is_named(import_floor, tmp_path):
    assert "No such file" in run("import", "floor", tmp_path / "missing.toml").err
    assert "larger than 20 MB" in import_floor("#" * (20 * 1024 * 1024 + 1)).err


def test_the_starting_lobby(house):
    first = Table.objects.first()
    assert (first.game, first.settings["rules"]) == ("roulette", "house")
    offered = {
        (each.game, each.settings.get("rules") or each.settings["mode"])
        for each in Table.objects.all()
    }
    assert {game for game, _rules in offered} == GAMES.keys()
    assert offered >= {
        *(("roulette", rules) for rules in ("house", "european", "french", "american")),
        *[("baccarat", "punto-banco"), ("craps", "standard")],
        *(("blackjack", rules) for rules in ("house", "classic")),
        *(("slots", mode) for mode in ("fair", "conservative", "gain")),
    }


def test_starting_takings_apply_only_when_a_machine_is_created(import_floor):
    assert import_floor('[[tables]]\nslug = "orchard"\ntakings = "5"').out == "Nothing to change.\n"
