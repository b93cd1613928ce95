"""Settle scenarios and check round records, with nothing but the game's own rules."""

import json
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field
from pydantic_core import from_json

from core.money import format_amount
from core.refusals import Refusal, gettext_noop, quoted
from core.schema import Schema
from games.engine.chance import METHOD_VERSION, Chance, commitment_to
from games.engine.commands import Token
from games.engine.game import AnyGame, Json
from games.engine.sealing import SEALED_VERSION, SealedGame, commitment_to_seals, seal

Hex32 = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{64}$")]
Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]  # hashed as text, so its case counts
Salt = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
MOST_SEALS = 1_000


class DrawnRecord(Schema):
    """What fixes a record's draws."""

    version: int
    round: str
    commitment: Hex32
    secret: Hex32
    seeds: list[str]

    def chance(self) -> Chance:
        """Unless the method is unknown, or the secret is not the one committed to."""
        _check_version(self.version, METHOD_VERSION)
        secret = bytes.fromhex(self.secret)
        compare("commitment", self.commitment.lower(), commitment_to(secret))
        return Chance(secret, self.round, self.seeds)


class Proof(DrawnRecord):
    """What a round's record has beside its scenario."""

    seeds: list[Token]
    net: list[str]
    void: bool = False


class SealedProof(Schema):
    """The same for a sealed deal."""

    version: int
    round: str
    commitment: Hex32
    seals: Annotated[list[Digest], Field(max_length=MOST_SEALS)]
    seeds: Annotated[list[Token], Field(fail_fast=True)]
    salts: dict[str, Salt] = {}  # by card
    net: Annotated[list[str], Field(fail_fast=True)]
    void: bool = False

    def chance(self) -> Chance:
        """Unless the method is unknown, or the seals are not those committed to."""
        if self.version == METHOD_VERSION:
            message = gettext_noop("This game's records have version %(sealed)s, not %(version)s.")
            raise Refusal("invalid_message", message, sealed=SEALED_VERSION, version=self.version)
        _check_version(self.version, SEALED_VERSION)
        compare("commitment", self.commitment.lower(), commitment_to_seals(self.seals))
        return Chance(bytes.fromhex(self.commitment), self.round, self.seeds)


def _check_version(version: int, known: int) -> None:
    if version != known:
        message = gettext_noop("The record's version is %(version)s, which is not known here.")
        raise Refusal("invalid_message", message, version=version)


def read_object(text: str) -> Json:
    try:
        value = from_json(text.encode())
    except ValueError as error:
        message = gettext_noop("This is not valid JSON: %(cause)s.")
        raise Refusal("invalid_message", message, cause=str(error)) from None
    if not isinstance(value, dict):
        raise Refusal("invalid_message", gettext_noop("This is not a JSON object."))
    return value


def game_named(name: object, games: Mapping[str, AnyGame]) -> AnyGame:
    if isinstance(name, str) and name in games:
        return games[name]
    message = (
        gettext_noop("“game” is missing. The games are: %(games)s.")
        if name is None
        else gettext_noop("There is no game %(name)s. The games are: %(games)s.")
    )
    raise Refusal("invalid_message", message, name=quoted(name), games=", ".join(games)).at("game")


def replay(game: AnyGame, scenario: Json) -> list[str]:
    void = scenario.get("void") is True
    net = [0] * game.count_stakes(scenario) if void else game.replay(scenario)
    return [format_amount(amount) for amount in net]


def aftermath(game: AnyGame, scenario: Json) -> Json:
    return {} if scenario.get("void") is True else game.aftermath(scenario)


def verify(game: AnyGame, record: Json) -> None:
    """Raise a `Refusal` that names the first thing in the record that does not hold."""
    proof = _opened(game, record) if isinstance(game, SealedGame) else _drawn_again(game, record)
    compare("net", proof.net, replay(game, record))


def _drawn_again(game: AnyGame, record: Json) -> Proof:
    proof = Proof.read(record)
    for name, drawn in game.redraw(record, proof.chance()).items():
        if proof.void and record.get(name):
            message = gettext_noop("The round is void, yet it has a result in %(field)s.")
            raise Refusal("differs", message, field=quoted(name))
        if not proof.void:
            compare(name, record.get(name), drawn)
    return proof


def _opened(game: SealedGame[Any, Any], record: Json) -> SealedProof:
    """Hold each card that is shown against the seal of its position."""
    proof = SealedProof.read(record)
    shown = game.locate(record, len(proof.seals), proof.chance())
    if proof.void and (shown or proof.salts):
        raise Refusal("differs", gettext_noop("The round is void, yet it shows cards."))
    for position, card in shown.items():
        if card not in proof.salts:
            raise Refusal("differs", gettext_noop("%(card)s is shown without its salt."), card=card)
        if seal(proof.salts[card], card) != proof.seals[position]:
            message = gettext_noop("%(card)s and its salt do not give seal %(position)s.")
            raise Refusal("differs", message, card=card, position=position)
    if spare := proof.salts.keys() - shown.values():
        message = gettext_noop("There is a salt for %(card)s, which is not shown.")
        raise Refusal("differs", message, card=quoted(min(spare)))
    return proof


def compare(name: str, recorded: Any, worked_out: Any) -> None:
    if recorded == worked_out:
        return
    if isinstance(recorded, list) and len(recorded) == len(worked_out):
        for position, pair in enumerate(zip(recorded, worked_out, strict=True), 1):
            compare(f"{name} {position}", *pair)
    raise Refusal(
        "differs",
        gettext_noop("%(field)s is %(recorded)s, but works out as %(worked_out)s."),
        field=name,
        recorded=json.dumps(recorded)[:200],
        worked_out=json.dumps(worked_out)[:200],
    )
