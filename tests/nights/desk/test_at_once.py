"""Several taps and several volunteers at the same moment, against a real server."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

from nights.desk.forms import value_of
from tests.support.nights import behind
from tests.support.volunteers import SMALL

A_DESK = """
from tests.support.volunteers import *
night = opened(offers=[SMALL])
say(arrived(night, "Marta").ticket.pk)
for name in ("Pau", "Quim"):
    say(invite(night, name, HOST).token)
"""


def at_once(*taps):
    start = Barrier(len(taps))

    def tap_with_the_rest(tap):
        start.wait(20)
        return tap()

    with ThreadPoolExecutor(len(taps)) as pool:
        return list(pool.map(tap_with_the_rest, taps))


def joining(phone, token):
    address = f"/desk/join/{token}/"
    once = re.search(r'name="once" value="(.*?)"', phone.get(address).text)[1]
    # Each tap has the cookies from before any answer, as those of a double tap have.
    form = {"once": once, "csrfmiddlewaretoken": phone.http.cookies["csrftoken"]}
    return partial(phone.http.send, phone.http.build_request("POST", address, data=form))


def test_each_thing_is_done_once(casino):
    ticket, paus, quims = behind(casino, A_DESK)
    casino.start()
    pau, *rivals = (casino.visitor() for _phone in range(3))
    answers = at_once(*[joining(pau, paus)] * 2, *(joining(each, quims) for each in rivals))
    assert sorted(each.status_code for each in answers) == [302, 302, 302, 403]
    (quim,) = [each for each in rivals if each.get("/desk/").status_code == 200]
    guest = f"/desk/guests/{ticket}/"

    def tap(phone, address, **form):
        return partial(phone.post, address, **form)

    def taps_of(phone, key):
        """With the form's receipt, and with the ledger's key alone."""
        form = {"key": key, "offer": value_of(SMALL)}
        return [tap(phone, f"{guest}top-up/", **form, once=once) for once in (key, key, "", "")]

    at_once(*taps_of(pau, "paus"), *taps_of(quim, "quims"))
    given = casino.sql("SELECT key, id FROM nights_topup ORDER BY key")
    assert [key for key, _id in given] == ["paus", "quims"]
    assert "Quim gave “Small”" in pau.get(guest).text
    assert "Pau gave “Small”" in quim.get(guest).text

    at_once(*(tap(each, f"/desk/top-ups/{given[0][1]}/undo/") for each in (pau, pau, quim, quim)))
    assert "<b>700.00</b> chips in hand" in pau.get(guest).text

    replacing = [tap(each, f"{guest}replace/", seen=0, once="r") for each in (pau, pau, quim)]
    at_once(*replacing, *[tap(pau, "/desk/guests/new/", name="Bo", once="n")] * 2)
    assert casino.sql("SELECT count(*) FROM nights_replacedcode") == [(1,)]
    assert casino.sql("SELECT count(*) FROM nights_ticket") == [(2,)]
    assert casino.run("audit").returncode == 0
