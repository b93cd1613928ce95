"""The manual names exactly the declared commands, messages, events and parts, and their fields."""

import re
from collections import defaultdict
from pathlib import Path

import pytest

from games.catalog import GAMES
from games.live.protocol.reading import REQUESTS, commands_of
from tests.support.shapes import EVENTS, MESSAGES, fields_of, shapes_in, type_of

DOCS = Path(__file__).parents[4] / "docs"
TABLE = re.compile(
    r"^\| (Command|Message|Event|Part) \| Fields \|.*\n.*\n((?:\|.*\n)+)", re.MULTILINE
)
NAME = re.compile(r"`([\w.?]+)`")


def documented(page):
    """By heading and name, the fields of each row. One may take over "Those of" an earlier row."""
    rows = {}
    for heading, table in TABLE.findall(page):
        for line in table.splitlines():
            names, cell = line.split("|")[1:3]
            listed, fields = NAME.findall(cell), {}
            if cell.startswith(" Those of"):
                fields |= rows[heading, listed.pop(0)]
            fields |= {field.rstrip("?"): field for field in listed}
            rows |= {(heading, name): fields for name in NAME.findall(names)}
    return {row: {*fields.values()} for row, fields in rows.items()}


def declared(roots):
    """The same, for shapes and the parts in them. A part is named by the field that holds it."""
    forms, waiting = defaultdict(list), list(roots)
    while waiting:
        heading, name, shape = waiting.pop()
        fields = fields_of(shape)
        for field, (hint, _always) in fields.items():
            label = f"{name}.{field}" if heading == "Command" else field
            waiting += [("Part", label, part) for part in shapes_in(hint) if _has_a_row(part)]
        implied = {"type", "id"} if heading == "Command" else {"type"}
        forms[heading, name].append({f: fields[f][1] for f in fields.keys() - implied})
    return {
        row: {f if all(form.get(f) for form in alike) else f"{f}?" for each in alike for f in each}
        for row, alike in forms.items()
    }


def _has_a_row(part):
    """Not what is all left to the game, nor an event, which has its own."""
    return (fields := fields_of(part)) and "type" not in fields


def differences(in_code, in_docs):
    for heading, name in sorted(in_code.keys() | in_docs.keys()):
        wanted, found = in_code.get((heading, name)), in_docs.get((heading, name))
        cell = ", ".join(f"`{field}`" for field in sorted(wanted or ()))
        if found is None:
            yield f"Under “| {heading} | Fields |”, add the row: | `{name}` | {cell} | … |"
        elif wanted is None:
            yield f"No {heading.lower()} `{name}` is declared: remove its row, or declare it."
        else:
            where = f"the fields of the {heading.lower()} `{name}`"
            yield from (f"Add `{field}` to {where}." for field in sorted(wanted - found))
            yield from (f"Remove `{field}` from {where}." for field in sorted(found - wanted))


def hold(name, in_code):
    path = DOCS / name
    page = path.read_text("utf-8") if path.exists() else ""
    if to_do := list(differences(in_code, documented(page))):
        pytest.fail("\n".join([f"docs/{name} differs from the shapes.", *to_do]), pytrace=False)


def test_the_page_of_the_sockets():
    roots = [("Message", type_of(shape), shape) for shape in MESSAGES]
    roots += [("Event", type_of(shape), shape) for shape in EVENTS]
    roots += [("Command", *each) for game in GAMES.values() for each in commands_of(game).items()]
    hold("socket.md", declared(roots) | {("Command", name): set() for name in REQUESTS})


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.shapes])
def test_a_games_page(name):
    shapes = GAMES[name].shapes
    parts = {"result": shapes.headline, "view": shapes.view, "you": shapes.own_view}
    roots = [("Part", *each) for each in parts.items()]
    roots += [("Event", type_of(shape), shape) for shape in shapes.events]
    hold(f"{name}.md", declared(roots))


def test_each_difference_says_what_to_do():
    page = "| Message | Fields | |\n| --- |\n| `ack` | `id`, `chip` | |\n| `gone` | | |\n"
    in_code = {("Message", "ack"): {"id", "chips"}, ("Event", "won"): {"round", "net?"}}
    assert list(differences(in_code, documented(page))) == [
        "Under “| Event | Fields |”, add the row: | `won` | `net?`, `round` | … |",
        "Add `chips` to the fields of the message `ack`.",
        "Remove `chip` from the fields of the message `ack`.",
        "No message `gone` is declared: remove its row, or declare it.",
    ]
