"""What others wrote against the release, or took from it, works unchanged."""

import inspect
import json
import runpy
import sys
from pathlib import Path
from pkgutil import resolve_name

from django.core.management import call_command

from tests.support.server import Casino

HERE = Path(__file__).parent
EXAMPLES = HERE / "examples"
NAMES = json.loads((HERE / "names.json").read_text("utf-8"))

WITH_HIGH_CARD = f"""
import runpy
from games.catalog import GAMES
GAMES["high-card"] = runpy.run_path({str(EXAMPLES / "high_card.py")!r})["HighCard"]()
from casino.cli import main
main()
"""
# Importing `casino.asgi` opens a casino, so this needs a process of its own.
IMPORT_ALL = """
import json, pkgutil, sys
for module, names in json.load(sys.stdin).items():
    for name in ("", *names):
        pkgutil.resolve_name(f"{module}:{name}")
"""


def test_its_names_still_import(casino):
    casino.command = (sys.executable, "-c", IMPORT_ALL)
    done = casino.run(stdin=json.dumps(NAMES["modules"]))
    assert done.returncode == 0, done.stderr


def test_what_its_docs_call_takes_the_same_arguments():
    for name, arguments in NAMES["arguments"].items():
        signature = inspect.signature(resolve_name(name))
        own = ["self"] if "self" in signature.parameters else []
        in_order = own + [each for each in arguments if not each.endswith("=")]
        by_name = {each.removesuffix("="): None for each in arguments if each.endswith("=")}
        assert list(signature.parameters)[: len(in_order)] == in_order, name
        signature.bind(*in_order, **by_name)  # any that are new have a default


def test_its_slot_example_prints_the_same(capsys):
    runpy.run_path(str(EXAMPLES / "slot_machine.py"))
    assert capsys.readouterr().out == (EXAMPLES / "slot_machine.txt").read_text()


def test_the_example_command_prints_the_same(capsys):
    call_command("slots_example", seed=7)
    assert capsys.readouterr().out == (EXAMPLES / "slots-example-seed-7.txt").read_text()


def test_its_records_verify(tmp_path):
    records = json.loads((HERE / "expected.json").read_text("utf-8"))["exports"]["rounds"]
    done = Casino(tmp_path).run("verify", "-", stdin="\n".join(records))
    assert done.stdout.splitlines() == [f"ok {json.loads(each)['round']}" for each in records]


def test_its_high_card_game_is_played_live(casino):
    casino.command = (sys.executable, "-c", WITH_HIGH_CARD)
    casino.import_floor({"slug": "high", "name": "High card", "game": "high-card"})
    ana = casino.start().guest("Ana", buys="100")
    socket = ana.at_table("high")
    assert socket.ask("bet", stake="99")["error"] == "insufficient_chips"
    assert socket.do("bet", stake="10", seed="x")["chips"] == "88.00"
    socket.do("ready")

    own, croupiers = ("A23456789TJQK".index(card[0]) for card in socket.next("settled")["cards"])
    net = 10 * ((own > croupiers) - (own < croupiers))
    assert socket.sync()["you"]["chips"] == f"{98 + net}.00"
    assert casino.run("audit").returncode == 0  # which draws and settles the round again
