"""Socket messages, from the frame's text through to the commit."""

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
from tests.support.house import Worker, guest

BETS = [{"spot": "17-20", "stake": "1.00"}, {"spot": "red", "stake": "2.00"}]
ANYWHERE = [
    {"type": "sit", "seat": 2},
    {"type": "leave"},
    {"type": "say", "text": "Good luck"},
    {"type": "react", "reaction": "wow"},
]
AT_A_TABLE = [*ANYWHERE, {"type": "ready"}, {"type": "withdraw", "bet": "first"}]
COMMANDS = {
    "wheel": [
        {"type": "bet", "spot": "17", "stake": "5.00", "seed": "x9"},
        {"type": "bet", "bets": BETS},
        *AT_A_TABLE,
    ],
    "classic": [{"type": "bet", "stake": "5.00", "seed": "x9"}, *AT_A_TABLE],
    "twenty-one": [{"type": "act", "turn": 1, "action": "hit"}],
    "harvest": [
        {"type": "insert", "amount": "5.00"},
        {"type": "play", "seed": "x9"},
        {"type": "collect"},
        *ANYWHERE,
    ],
}
TOO_LATE = {
    "roulette": {"type": "ready", "round": "old"},
    "blackjack": {"type": "ready", "round": "old"},
    "slots": {"type": "play", "round": "old"},
}


def valid(slug):
    return [{"id": "a1", "round": f"{slug}-1", **command} for command in COMMANDS[slug]]


def frames(slug):
    whole = st.sampled_from([as_json(command) for command in valid(slug)])
    damaged = altered(valid(slug)).map(as_json)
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


@fuzz(300, text=st.one_of(*map(frames, COMMANDS)))
def test_a_frame_is_a_command_that_can_be_logged_or_is_refused(text):
    for game in GAMES.values():
        if command := read(text, game):
            assert reading.read_command(command.written(), game) == command


@pytest.fixture
def ana(house):
    """With a bet at the wheel and at `classic`, a turn at `twenty-one`, and a machine's credit."""
    ana, cards = guest("Ana"), Worker("twenty-one")
    Worker("wheel").do(ana, "bet", id="first", spot="red", stake="1")
    Worker("classic").do(ana, "bet", stake="1")
    Worker("harvest").do(ana, "insert", amount="1")
    cards.do(ana, "bet", stake="1", seed="a"), cards.do(ana, "ready")
    assert cards.snapshot(ana)["turn"]["turn"] == 1
    return ana


def readable(slug, game):
    """Damage that the parser lets through, and the table must deal with."""
    mild = texts | st.integers()
    return (
        altered(valid(slug), mild)
        .map(lambda fields: read(as_json(fields), GAMES[game]))
        .filter(bool)
    )


@pytest.mark.parametrize(
    ("slug", "game"),
    [
        ("wheel", "roulette"),
        ("classic", "blackjack"),
        ("twenty-one", "blackjack"),
        ("harvest", "slots"),
    ],
)
def test_a_table_refuses_a_damaged_command_and_moves_nothing_or_takes_it_soundly(ana, slug, game):
    table, before, answers = Worker(slug), money(), set()

    @fuzz(30, command=readable(slug, game))
    @example(command=read(as_json(valid(slug)[0]), GAMES[game]))
    @example(command=read(as_json({"id": "a1", **TOO_LATE[game]}), GAMES[game]))
    def send(command):
        table.cache = TableCache()
        with undone():
            (answer,) = table.answers(Order(table.table.pk, ana, command))
            messages.encode(answer).encode()
            if answer["type"] == "refused":
                assert money() == before
            elif money() != before:
                assert audit().first_difference is None
        answers.add(answer["type"])

    send()
    assert answers == {"ack", "refused"}
