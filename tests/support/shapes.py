"""Hold what a socket hears to the declared shapes: no field missing, mistyped or undeclared."""

import json
from contextlib import suppress
from functools import cache
from itertools import product
from types import UnionType
from typing import Any, NotRequired, Required, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError, with_config
from pydantic_core import PydanticSerializationError
from typing_extensions import TypedDict, get_original_bases, get_type_hints, is_typeddict

from core.refusals import Refusal
from games.catalog import GAMES
from games.engine.commands import Wager
from games.live.protocol import parts
from games.live.protocol.events import EventStamp, RoundEvent, TableEvent
from games.live.protocol.messages import ServerMessage, encode
from games.live.protocol.refusals import refused

MESSAGES, EVENTS = get_args(ServerMessage), get_args(TableEvent)
# Where a game's fields go, and the member of its `Shapes` that declares them.
LEFT_TO_THE_GAME = {
    parts.GameHeadline: "headline",
    parts.GameView: "view",
    parts.GameOwnView: "own_view",
}


def type_of(shape):
    (name,) = get_args(shape.__annotations__["type"])
    return name


def is_shape(hint):
    return is_typeddict(hint) or (isinstance(hint, type) and issubclass(hint, BaseModel))


def fields_of(shape):
    """Of a `TypedDict` or a command: each field's hint, and whether it is always there."""
    if not is_typeddict(shape):
        return {name: (f.annotation, f.is_required()) for name, f in shape.model_fields.items()}
    return {
        name: (_bare(hint), name in shape.__required_keys__)
        for name, hint in get_type_hints(shape, include_extras=True).items()
    }


def shapes_in(hint):
    return [hint] if is_shape(hint) else [s for inner in get_args(hint) for s in shapes_in(inner)]


def games_with(settings):
    """A socket is not told its table's game, but few games would take the same settings."""
    found = []
    for game in GAMES.values():
        with suppress(Refusal):
            if game.settings.read(settings).written().keys() <= settings.keys():
                found.append(game)
    return found


def check(text, games=()):
    """Give the message, which must suit one of the games. With none, a game may add anything."""
    message, faults = json.loads(text), []
    for game in games or [None]:
        if (adapter := _adapter(message["type"], game)) is None:
            faults.append(f"No shape has the type {message['type']!r}.")
            continue
        try:
            adapter.validate_json(text, strict=True)
        except ValidationError as error:
            faults.append(str(error))
        else:
            return message
    advice = "Declare it in games/live/protocol/, or in the game's shapes.py."
    raise AssertionError("\n".join([f"This is no declared message: {text}", advice, *faults]))


def check_outgoing(outgoing, table_cache):
    """All that a batch has for the sockets."""
    told = [(each.table_id, each.text) for each in outgoing.messages]
    for job, answer in (*outgoing.answers, *outgoing.snapshots, *outgoing.public_snapshots):
        if isinstance(answer, Refusal):
            told.append((job.table_id, encode(refused(job.command.id, answer))))
        elif answer:
            with suppress(PydanticSerializationError):  # the relay only closes the socket
                told.append((job.table_id, encode(answer)))
    for table_id, text in told:
        table = table_cache.tables.get(table_id)  # a batch that fails leaves none
        check(text, [table.row.rules] if table else [])


@cache
def _adapter(kind, game):
    game = game if game and game.shapes else None
    whole = [(shape,) for shape in MESSAGES] + [(shape, EventStamp) for shape in EVENTS]
    whole += [(shape, RoundEvent, EventStamp) for shape in (game.shapes.events if game else ())]
    if fitting := [_strict(pieces, game) for pieces in whole if type_of(pieces[0]) == kind]:
        return TypeAdapter(_either(fitting))
    return None if game else TypeAdapter(_strict((RoundEvent, EventStamp), None, is_open=True))


def _strict(pieces, game, is_open=False):
    """One closed shape with all the pieces' fields, and the game's where they leave room."""
    bases = {base for piece in pieces for base in _lineage(piece)}
    own = {name: field for piece in pieces for name, field in fields_of(piece).items()}
    choices = []
    if game:
        # A void has no headline, and a halted table may have no view.
        declared = [getattr(game.shapes, LEFT_TO_THE_GAME[b]) for b in bases & {*LEFT_TO_THE_GAME}]
        choices = [(fields_of(shape), {}) for shape in declared]
        own = (_wagered(game) if parts.GameBet in bases else {}) | own
    else:
        is_open |= bool(bases & {*LEFT_TO_THE_GAME, parts.GameBet, parts.FiguresPart})
    forms = []
    for added in product(*choices):
        hints = {
            name: (Required if always else NotRequired)[_resolved(hint, game)]
            for fields in (own, *added)
            for name, (hint, always) in fields.items()
        }
        config = ConfigDict(extra="allow" if is_open else "forbid")
        forms.append(with_config(config)(TypedDict(pieces[0].__name__, hints)))
    return _either(forms)


@cache
def _resolved(hint, game):
    origin, inner = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        return _strict((hint,), game)
    if origin in {Union, UnionType}:
        return _either([_resolved(each, game) for each in inner])
    if origin in {list, dict}:
        return origin[tuple(_resolved(each, game) for each in inner)]
    return hint


def _wagered(game):
    """What its wagers may have beside the fields of any. They were checked as they were read."""
    wagers = [command for command in game.commands.values() if issubclass(command, Wager)]
    hints = [hint for wager in wagers for hint, _always in fields_of(wager).values()]
    shapes = wagers + [shape for hint in hints for shape in shapes_in(hint)]
    names = {name for shape in shapes for name in fields_of(shape)} - {*Wager.model_fields}
    return dict.fromkeys(names, (Any, False))


def _lineage(shape):
    bases = filter(is_typeddict, get_original_bases(shape))
    return {shape}.union(*map(_lineage, bases))


def _bare(hint):
    return get_args(hint)[0] if get_origin(hint) in {Required, NotRequired} else hint


def _either(hints):
    return Union[tuple(hints)]  # noqa: UP007
