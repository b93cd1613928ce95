"""Commands speak the terminal's language to people, and the same to every program."""

import pytest
from django.utils import translation

from casino.languages import LOCALE_VARIABLES, terminal_language
from tests.support.commands import run
from tests.support.house import joined
from tests.support.server import Casino


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({}, "en-gb"),
        ({"LANG": "ca_ES.UTF-8@valencia"}, "ca"),
        ({"LANG": "es_AR.UTF-8", "LANGUAGE": ""}, "es"),
        ({"LANG": "es_ES.UTF-8", "LC_ALL": "C"}, "en-gb"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "eu:es"}, "es"),
        ({"LANG": "de_DE.UTF-8"}, "en-gb"),
    ],
)
def test_the_usual_variables_choose_the_language(monkeypatch, variables, language):
    for name in LOCALE_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert terminal_language() == language


def test_a_verdict_is_for_programs_and_its_reason_for_people(tmp_path):
    casino = Casino(tmp_path)
    casino.env["LANGUAGE"] = "es"
    assert casino.run("verify", "-", stdin="[]").stdout == (
        "FAILED línea 1: Esto no es un objeto JSON.\n"
    )


@pytest.mark.parametrize(
    "command",
    [
        "odds roulette french --json",
        "report --json",
        *(f"export {kind}" for kind in ("earnings", "exclusions", "floor", "ledger")),
    ],
)
def test_what_programs_read_does_not_change_with_the_language(house, command):
    joined("Ana", buys="100")
    english = run(*command.split())
    with translation.override("ca"):
        assert run(*command.split()).out == english.out != ""
