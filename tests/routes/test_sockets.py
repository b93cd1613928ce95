"""Every socket route of a running casino, as each kind of person and from each kind of origin."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import compress

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from casino.serving import application
from tests.routes.doors import ANYONE, NIGHT_SOCKETS, SOCKETS, STAFF, VISITOR
from tests.support.clients import PATIENCE
from tests.support.nights import behind, logged_in
from tests.support.people import PASSWORD

ANAS_DETAILS = {
    "first_name": "Anastasia",
    "last_name": "Zubizarreta",
    "address": "Calle Reservada",
    "document_number": "12345678Z",
    "birth_date": "1971-03-09",
}

TWO_NIGHTS = """
winter = opened("winter")
say(session_of(arrived(winter, "Pia")))
ended(winter)
say(session_of(arrived(opened("spring"), "Gala")))
from nights.models import Night, NightProjector
NightProjector.objects.update_or_create(night=Night.running(), defaults={"token": "spring-show"})
"""


@pytest.fixture(scope="module")
def live(new_casino):
    with closing(new_casino()) as casino:
        yield casino.start()
    assert not casino.has_logged_an_error, casino.output


@pytest.fixture(scope="module")
def people(live):
    people = {"visitor": live.visitor(), "player": live.guest("Bo", buys="100")}
    pia, gala = behind(live, TWO_NIGHTS)
    people |= {"past-guest": logged_in(live, pia), "guest": logged_in(live, gala)}
    offered = live.staff().get("/admin/accounts/user/add/").text
    for role in STAFF:
        group = re.search(rf'name="groups" value="(\d+)"[^>]*>\s*{role.title()}', offered)[1]
        account = {"username": f"{role}-staff", "password1": PASSWORD, "groups": group}
        live.staff().post("/admin/accounts/user/add/", **account, is_active="on", why="Tonight")
        people[role] = live.visitor()
        login = people[role].post("/login/", username=account["username"], password=PASSWORD)
        assert login.status_code == 302
    return people


@pytest.fixture(scope="module")
def addresses(live):
    task = "/admin/casino/projector/do/make_link/"
    table = re.search(r'<option value="(\d+)"', live.staff().get(task).text)[1]
    made = live.staff().post(task, table=table, why="Tonight")
    token = re.search(r"/projector/([\w-]{16,})/", live.staff().get(made.headers["Location"]).text)
    return {
        pattern: (route.address or pattern).format(projector=token[1])
        for pattern, route in SOCKETS.items()
    }


def session_of(visitor):
    return visitor.http.cookies.get("sessionid", "")


def lets_in(live, address, session, origin):
    options = {"origin": origin, "additional_headers": {"Cookie": f"sessionid={session}"}}
    try:
        with connect(f"ws://127.0.0.1:{live.port}/{address}", proxy=None, **options) as socket:
            return json.loads(socket.recv(PATIENCE))["type"] != "dismissed"
    except InvalidStatus as refusal:
        assert refusal.response.status_code in {400, 403}  # noqa: PT017
        return False


def roles_let_in(live, people, address):
    """All at once, since each may wait a second for its first message."""
    with ThreadPoolExecutor(len(people)) as pool:
        tries = pool.map(
            lambda who: lets_in(live, address, session_of(who), live.url), people.values()
        )
        return set(compress(people, tries))


def test_the_walk_knows_every_socket_route():
    assert {str(route.pattern) for route in application._sockets} == SOCKETS.keys()


@pytest.mark.parametrize("pattern", SOCKETS)
def test_a_socket_lets_in_those_it_is_for_and_nobody_else(live, people, addresses, pattern):
    assert people.keys() == ANYONE
    assert roles_let_in(live, people, addresses[pattern]) == SOCKETS[pattern].get


@pytest.mark.parametrize("address", NIGHT_SOCKETS)
def test_a_nights_table_lets_in_its_guests_while_it_is_on(live, people, address):
    assert roles_let_in(live, people, address) == NIGHT_SOCKETS[address]


@pytest.mark.parametrize("pattern", SOCKETS)
def test_a_socket_from_another_origin_is_refused(live, people, addresses, pattern):
    # These are only what the header says. Every socket goes to the test's own casino.
    others = [None, "null", "", "http://other.invalid", "http://127.0.0.1", "http://127.0.0.1:1"]
    others += [f"{live.url}.other.invalid", f"{live.url}@other.invalid", live.url[:-1]]
    session = session_of(people["player"])
    assert not [each for each in others if lets_in(live, addresses[pattern], session, each)]


def test_a_session_that_is_made_up_or_has_ended_is_no_session(live, addresses):
    gone = live.guest("Cy")
    ended = session_of(gone)
    gone.post("/logout/")
    for pattern, route in SOCKETS.items():
        for session in (ended, "a" * 32):
            assert lets_in(live, addresses[pattern], session, live.url) == (route.get >= VISITOR)


def test_a_wrong_projector_link_shows_nothing(live):
    assert not lets_in(live, "ws/projector/wrong-token/", "", live.url)


def test_a_player_can_neither_act_for_another_nor_hear_their_details(live, people):
    ana = live.guest("Ana", buys="200", **ANAS_DETAILS)
    as_ana = {"player": "Ana", "player_id": 2, "nickname": "Ana"}
    anas, bos = ana.at_table("european"), people["player"].at_table("european")
    bet = anas.do("bet", spot="red", stake="7")
    assert bos.ask("withdraw", bet=bet["id"], **as_ana)["error"] == "illegal_action"
    assert bos.do("bet", id=bet["id"], spot="red", stake="7", **as_ana)["chips"] == "91.00"
    bos.do("leave", **as_ana)

    anas_machine, bos_machine = ana.at_table("harvest"), people["player"].at_table("harvest")
    anas_machine.do("insert", amount="5"), bos_machine.do("insert", amount="1")
    assert bos_machine.ask("play", round=anas_machine.round, **as_ana)["error"] == "round_closed"
    assert bos_machine.do("collect", **as_ana)["chips"] == "91.00"

    hers = anas.sync()["you"]
    assert (hers["chips"], hers["staked"], hers["seated"]) == ("184.00", "7.00", True)
    assert anas_machine.sync()["you"]["credit"] == "5.00"
    heard = json.dumps([bos.sync(), bos_machine.sync(), *bos.heard, *bos_machine.heard])
    assert "Ana" in heard
    assert not [each for each in (*ANAS_DETAILS.values(), '"184.00"', '"189.00"') if each in heard]
