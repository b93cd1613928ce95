"""Each socket hears the server's words in its own browser's language."""

import json

import pytest

from casino.languages import language_in
from tests.support.clients import PATIENCE
from tests.support.server import roulette

# It pays on its first play, whichever fruit comes, and its limit then allows no other prize.
ONE_SHOT = {
    "slug": "once", "name": "Once", "game": "slots", "cells": 1, "price": "1.00",
    "takings": "100.00", "mode": "gain", "limit": "2.00",
    "prizes": [
        {"combination": [fruit], "amount": "2.00"}
        for fruit in ("strawberry", "watermelon", "banana", "peach", "pear")
    ],
}  # fmt: skip


@pytest.fixture(scope="module")
def casino(new_casino):
    casino = new_casino()
    casino.import_floor(roulette("limited", max_stake="5"), roulette("closing"), ONE_SHOT)
    yield casino.start()
    casino.close_in_good_order()


@pytest.fixture(scope="module")
def guests(casino):
    """One speaks Spanish by their browser, one Catalan by the switch, and one English."""
    spanish, catalan, english = (casino.guest(name, buys="100") for name in ("Ana", "Pau", "Sue"))
    spanish.http.headers["Accept-Language"] = catalan.http.headers["Accept-Language"] = "es-ES"
    catalan.post("/language/", language="ca")
    return spanish, catalan, english


def test_a_header_that_django_cannot_parse_does_not_hide_the_language():
    headers = [(b"content-type", b"text/plain; name*=bogus''%41"), (b"accept-language", b"eu,ca")]
    assert language_in(headers) == "ca"


def test_a_refusal_is_in_the_sockets_language_but_its_figures_are_not(guests):
    sockets = [guest.at_table("limited") for guest in guests]
    answers = [each.ask("bet", spot="red", stake="1000") for each in sockets]
    assert [answer["message"] for answer in answers] == [
        "Habría 1.000,00 en rojo, y el máximo es 5,00.",
        "Hi hauria 1.000,00 a vermell, i el màxim és 5,00.",
        "That would put 1,000.00 on red, and the maximum is 5.00.",
    ]
    assert {(each["error"], each["total"]) for each in answers} == {("outside_limits", "1000.00")}
    unread = sockets[1].ask("bet", spot="red", stake="-1")  # refused before the writer
    assert "no pot ser negatiu" in unread["message"]


def test_one_void_round_is_explained_to_each_in_their_language(casino, guests):
    sockets = [guest.at_table("closing") for guest in guests]
    casino.import_floor({"slug": "closing", "open": False})
    assert [each.next("voided")["reason"] for each in sockets] == [
        "Se ha cerrado la mesa.",
        "S’ha tancat la taula.",
        "The table was closed.",
    ]


def test_a_stopped_machine_says_why_to_each_in_their_language(guests):
    spanish, catalan, english = (guest.at_table("once") for guest in guests)
    english.do("insert", amount="1")
    english.do("play", round=english.sync()["round"])
    assert spanish.next("totals", lambda totals: totals["stopped"])["stopped"].startswith("Tras")
    assert catalan.sync()["stopped"].startswith("Després")
    assert english.sync()["stopped"].startswith("After")


def test_the_live_lobby_is_drawn_in_each_watchers_language(guests):
    sockets = [guest.open_socket("/ws/lobby/") for guest in guests]
    for socket, heading in zip(sockets, ("Las mesas", "Les taules", "The tables"), strict=True):
        assert heading in json.loads(socket.recv(PATIENCE))["html"]
