"""Socket messages, from the frame's text through to the commit."""

import random

import pytest
from hypothesis import example
from hypothesis import strategies as st

from casino.actions.audit import audit
from core.refusals import Refusal
from games.catalog import GAMES
from games.live.protocol import messages, reading
from games.live.protocol.refusals import refused
from games.live.writer.cache import TableCache
from games.live.writer.jobs import Order
from tests.fuzz.books import money, undone
from tests.fuzz.mischief import altered, as_json, fuzz, spliced, texts, values
from tests.support import plays
from tests.support.house import Worker, guest, set_floor

REMARKS = [{"type": "say", "text": "Good luck"}, {"type": "react", "reaction": "wow"}]
SIT_AT_A_NUMBER = {"type": "sit", "seat": 2}


def legal_now(game, seen, dice):
    """A command of each form that the snapshot allows, the game's own first."""
    drawn = filter(None, (plays.legal_command(game, seen, dice, 1_00) for _ in range(100)))
    forms = {(each["type"], *sorted(each)): each for each in drawn}
    return sorted(forms.values(), key=lambda each: each["type"] not in game.commands)


def moments(game, player, clock):
    """Play on, and stop with the table and its valid commands whenever a new play is legal."""
    set_floor(placed := plays.tables_of(game)[-1])
    table, dice, awaited = Worker(placed["slug"]), random.Random(1), set(game.commands)
    if table.table.is_cash:  # it takes two, and the clock plays for the other
        table.do(guest("Ben"), "insert", amount="50")
        table.do(player, "insert", amount="20")
    for _step in range(200):
        seen = table.snapshot(player)
        legal = legal_now(game, seen, dice)
        if new := awaited & {each["type"] for each in legal}:
            yield table, [each | {"id": "a1"} for each in (*legal, SIT_AT_A_NUMBER, *REMARKS)]
            if not (awaited := awaited - new):
                return
        if command := plays.legal_command(game, seen, dice, 1_00):
            table.do(player, command["type"], **command)
        clock.shift(1)
    pytest.fail(f"{game.name} never offered {awaited}")


def frames(valid):
    whole = st.sampled_from([as_json(command) for command in valid])
    damaged = altered(valid).map(as_json)
    return st.one_of(damaged, damaged, damaged, spliced(whole), values.map(as_json), texts)


def read(text, game):
    """The command, or None after making sure that its refusal can be sent."""
    fields = {}
    try:
        fields = reading.read_fields(text)
        return reading.read_command(fields, game)
    except Refusal as refusal:
        answer = refused(reading.id_in(fields), refusal)
        assert answer["error"] in {"invalid_message", "invalid_stake"}
        assert len(messages.encode(answer).encode()) < 1000
        return None


def test_a_frame_is_a_command_that_can_be_logged_or_is_refused(house, clock):
    ana = guest("Ana")
    valid = [each for game in plays.playable().values() for _, each in moments(game, ana, clock)]

    @fuzz(300, text=st.one_of(*map(frames, valid)))
    def send(text):
        for game in GAMES.values():
            if command := read(text, game):
                assert reading.read_command(command.written(), game) == command

    send()


def readable(valid, game):
    """Damage that the parser lets through, and the table must deal with."""
    mild = texts | st.integers()
    return altered(valid, mild).map(lambda fields: read(as_json(fields), game)).filter(bool)


def answers_to_damage(table, player, valid):
    game, before, answers = table.table.rules, money(), set()

    @fuzz(20, command=readable(valid, game))
    @example(command=read(as_json(valid[0]), game))
    @example(command=read(as_json(valid[0] | {"round": "old"}), game))
    def send(command):
        table.cache = TableCache()
        with undone():
            (answer,) = table.answers(Order(table.table.pk, player, command))
            messages.encode(answer).encode()
            if answer["type"] == "refused":
                assert money() == before
            elif money() != before:
                assert audit().first_difference is None
        answers.add(answer["type"])

    send()
    table.cache = TableCache()
    return answers


@pytest.mark.parametrize("game", plays.playable())
def test_a_table_refuses_a_damaged_command_and_moves_nothing_or_takes_it_soundly(
    house, clock, game
):
    ana = guest("Ana")
    for table, valid in moments(GAMES[game], ana, clock):
        assert answers_to_damage(table, ana, valid) == {"ack", "refused"}
