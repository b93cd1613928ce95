"""Commands for any game in the catalogue: its own legal plays, and wrong ones made from them."""

import re
import tomllib
from copy import deepcopy
from importlib.resources import files

from core.money import format_amount
from games.catalog import GAMES
from games.engine.cash import CashGame
from games.engine.chance import SECRET_BYTES, Chance
from games.engine.game import Style
from games.engine.machine import MachineGame
from games.engine.random_plays import has_plays, random_command
from games.engine.remembering import RememberingGame
from games.engine.sealing import SealedGame

STARTING_FLOOR = tomllib.loads((files("casino.setup") / "starting_floor.toml").read_text("utf-8"))
ANY_STYLE = Style(5_00)
ODD_AMOUNTS = [0, 10, 15, 1_00, 60_00, 9999_00]
ODD_VALUES = [None, "x", 0, 1, 2, 9, True, []]
# In which a table that remembers must run out of stakes. 200 rolls lack a 7 once in 10**15 times.
MOST_ROUNDS_TO_WIND_DOWN = 200


def playable():
    """The games that bring their own plays, by name."""
    return {name: game for name, game in GAMES.items() if has_plays(game)}


def is_machine(game):
    return isinstance(game, MachineGame)


def remembers(game):
    return isinstance(game, RememberingGame)


def is_cash(game):
    return isinstance(game, CashGame)


def is_sealed(game):
    return isinstance(game, SealedGame)


def commands_at(game):
    return {**game.table_commands, **game.commands}


def tables_of(game):
    """As a floor file has them: those of the starting floor, or else one with its defaults."""
    starting = [table for table in STARTING_FLOOR["tables"] if table["game"] == game.name]
    return starting or [{"slug": game.name, "name": game.title, "game": game.name}]


def waits_of(game, table):
    """Those of a table's settings, given or not, that are in seconds."""
    own = {name: value for name, value in table.items() if name not in {"slug", "name", "game"}}
    settings = game.settings.read(own).written()
    return {name: wait for name, wait in settings.items() if name.endswith("_seconds")}


def chance_from(dice):
    return Chance(dice.randbytes(SECRET_BYTES), "plays", [])


def legal_command(game, seen, dice, usual_stake=ANY_STYLE.usual_stake):
    return random_command(game, seen, Style(usual_stake), chance_from(dice))


def with_amounts(part, amount):
    """A command with this in place of each of its amounts."""
    if isinstance(part, dict):
        return {name: with_amounts(value, amount) for name, value in part.items()}
    if isinstance(part, list):
        return [with_amounts(value, amount) for value in part]
    is_amount = isinstance(part, str) and re.fullmatch(r"\d+\.\d\d", part)
    return format_amount(amount) if is_amount else part


def mangled(game, earlier, seen, dice):
    """One of the earlier commands, of any player at any of the game's tables, made out of place."""
    kind = dice.choice(sorted({each["type"] for each in earlier}))
    alike = [each for each in earlier if each["type"] == kind]
    command = deepcopy(dice.choice(alike)) | {"round": seen["round"] or "none"}
    if "turn" in command and "turn" in seen and dice.random() < 0.7:
        command["turn"] = seen["turn"]["turn"]
    match dice.choice(["as it is", "amounts", "amounts", "field", "field", "round"]):
        case "amounts":
            return with_amounts(command, dice.choice(ODD_AMOUNTS))
        case "field":
            name = dice.choice(sorted(commands_at(game)[kind].model_fields.keys() - {"id"}))
            return command | {name: dice.choice(ODD_VALUES)}
        case "round":
            return command | {"round": dice.choice(earlier).get("round")}
    return command
