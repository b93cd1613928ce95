from datetime import timedelta

import pytest

from accounts.models import StaffAction
from games.chat import CHAT_KEPT, forget_old_chat
from games.live.dealing.chat import BURST, BURST_PERIOD, LINES_SHOWN
from games.models import ChatLine, Event, Move, Table
from tests.support.back_office import do, last_action, member_of
from tests.support.house import Worker, guest


@pytest.fixture
def table(house):
    return Worker("wheel")


@pytest.fixture
def ana(house):
    return guest("Ana")


def words(lines):
    return [line.get("text") or line["reaction"] for line in lines]


def on_page(worker):
    """What a page at this process shows, from its `chat` messages alone."""
    worker.tick()
    news = worker.events("chat")
    heard = {line["line"]: line for message in news for line in message["lines"]}
    return words(heard[number] for number in news[-1]["shown"])


def test_every_table_and_machine_has_a_chat_of_its_own(ana, clock):
    for row in Table.objects.all():
        worker = Worker(row.slug)
        worker.do(ana, "say", text=row.name), worker.do(ana, "react", reaction="luck")
        assert on_page(worker) == words(worker.snapshot(ana)["chat"]) == [row.name, "luck"]
        clock.shift(BURST_PERIOD)


def test_chat_leaves_nothing_in_the_log_or_the_events(table, ana):
    events = Event.objects.count()
    table.do(ana, "say", text="Hello")
    assert (Move.objects.count(), Event.objects.count()) == (0, events)


def test_a_line_sent_again_is_said_once_by_whichever_process(table, ana):
    other, order = Worker("wheel"), table.order(ana, "say", id="a1", text="Hello")
    answers = table.answers(order, order) + other.answers(order)
    assert [answer["type"] for answer in answers] == ["ack"] * 3
    assert on_page(table) == on_page(other) == ["Hello"]
    assert other.ask(ana, "say", id="a1", text="Goodbye")["error"] == "id_reused"


def test_the_rate_limit_follows_a_player_from_table_to_table(table, ana, clock):
    answers = table.answers(*(table.order(ana, "say", text="Hi") for _ in range(BURST + 1)))
    assert [answer.get("error") for answer in answers] == [None] * BURST + ["rate_limited"]
    elsewhere = Worker(Table.objects.last().slug)
    assert elsewhere.ask(ana, "react", reaction="wow")["error"] == "rate_limited"
    table.do(ana, "bet", spot="red", stake="1"), table.do(guest("Bo"), "say", text="Calm down")
    clock.shift(BURST_PERIOD)
    elsewhere.do(ana, "react", reaction="wow")


def test_a_newcomer_sees_the_latest_lines(table, ana, clock):
    said = [str(number) for number in range(LINES_SHOWN + 2)]
    for text in said:
        table.do(ana, "say", text=text)
        clock.shift(BURST_PERIOD / BURST)
    assert on_page(table) == words(Worker("wheel").snapshot(ana)["chat"]) == said[2:]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  one\r\ntwo\t\u2028three ", "one two three"),
        ("\u202eevil\u2066 \x00\x1b\u200b twin", "evil twin"),
        ("x" + "\u0336" * 200, "x" + "\u0336" * 4),
        ("<b>Ole\u0301</b> 👩\u200d🚀", "<b>Olé</b> 👩\u200d🚀"),
        ("ñ" * 140, "ñ" * 140),
    ],
)
def test_a_line_is_tidied(table, ana, typed, shown):
    table.do(ana, "say", text=typed)
    assert on_page(table) == [shown]


def test_bad_remarks_are_refused_with_the_reason(casino):
    socket = casino.start().guest("Ana").at_table("wheel")
    for kind, fields, cause in [
        ("say", {"text": "x" * 141}, "at most 140 characters"),
        ("say", {"text": " \u200d\u3164\u202e\n"}, "Write something"),
        ("say", {"text": 5}, "“text” must be text"),
        ("say", {}, "“text” is missing"),
        ("react", {"reaction": "boo"}, "must be 'luck'"),
    ]:
        answer = socket.ask(kind, **fields)
        assert answer["error"] == "invalid_message"
        assert cause in answer["message"]


def test_staff_read_the_chat_and_mute_a_player_for_everyone(table, ana):
    desk, bo = member_of("door"), guest("Bo")
    table.do(ana, "say", text="<i>Rude</i>"), table.do(bo, "say", text="Kind")
    assert do(desk, "games/chatline/mute", ChatLine.objects.earliest("pk")) == ""
    assert last_action() == ("Muted a player", {"muted": False}, {"muted": True})
    assert StaffAction.objects.latest("pk").subject == f"player {ana.player.pk}"
    assert on_page(table) == words(table.snapshot(bo)["chat"]) == ["Kind"]
    assert "&lt;i&gt;Rude" in desk.get("/admin/games/chatline/", {"q": "ana"}).text
    assert table.ask(ana, "react", reaction="ouch")["error"] == "muted"
    table.do(ana, "bet", spot="red", stake="1")

    assert do(desk, "accounts/player/unmute", ana.player) == ""
    table.do(ana, "say", text="Sorry")
    assert on_page(table) == ["Kind", "Sorry"]


def test_erasing_a_player_removes_what_they_said(table, ana, staff):
    table.do(ana, "say", text="I live at number 1")
    assert do(staff, "accounts/player/erase_player", ana.player) == ""
    assert on_page(table) == []
    assert not ChatLine.objects.exists()
    assert table.ask(ana, "say", text="Boo")["error"] == "not_admitted"


def test_chat_is_kept_only_a_short_while(table, ana, clock):
    table.do(ana, "say", text="Old")
    clock.shift(CHAT_KEPT)
    table.do(ana, "say", text="New")
    clock.shift(timedelta(seconds=1))
    forget_old_chat()
    assert on_page(table) == ["New"] == [line.text for line in ChatLine.objects.all()]
