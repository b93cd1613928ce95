"""The page asks the catalogue, and so knows no game by name."""

import pytest
from django.test import Client

from cashier.models import Transfer
from core.refusals import Phrase
from games.catalog import GAMES
from games.engine.distribution import Distribution
from games.engine.lab import LabBet, LabRules
from tests.games.cards.high_card import HighCard
from tests.support.house import set_floor

pytestmark = pytest.mark.usefixtures("house")


def offered():
    response = Client().get("/lab/")
    offers = response.context["offers"]
    rules = {game["name"]: [each["name"] for each in game["rules"]] for game in offers["games"]}
    return rules, {(each["game"], each["rules"]): each["reason"] for each in offers["leftOut"]}


def test_a_visitor_is_offered_every_banked_game_and_told_why_not_the_rest():
    transfers = Transfer.objects.count()
    rules, left_out = offered()
    assert rules == {
        "roulette": ["house", "house-00", "european", "french", "american"],
        "blackjack": ["house", "classic"],
        "baccarat": ["punto-banco"],
        "craps": ["standard"],
        "slots": ["fair"],
    }
    assert left_out.keys() == {("holdem", None), ("slots", "conservative"), ("slots", "gain")}
    assert "not independent" in left_out["slots", "gain"]
    assert Transfer.objects.count() == transfers


def test_a_new_game_appears_by_itself(monkeypatch):
    class Offered(HighCard):
        def lab_rules(self):
            results = Distribution.of([(1, 24), (0, 3), (-1, 24)])
            return [LabRules("plain", "Plain", [LabBet("card", Phrase("The card"), results)])]

    monkeypatch.setitem(GAMES, "offered", Offered())
    monkeypatch.setitem(GAMES, "silent", HighCard())
    rules, left_out = offered()
    assert rules["offered"] == ["plain"]
    assert "does not say how likely" in left_out["silent", None]


def test_a_fair_machine_that_staff_have_designed_is_offered_and_its_name_stays_text():
    prizes = [{"combination": ["pear"], "amount": "4.00"}]
    design = {"game": "slots", "cells": 1, "price": "1.00", "takings": "50.00", "prizes": prizes}
    set_floor(
        {"slug": "pears", "name": "</script><b>", "mode": "fair", **design},
        {"slug": "mean", "name": "Mean", "mode": "conservative", **design},
    )
    assert offered()[0]["slots"] == ["fair", "table-pears"]
    assert "</script><b>" not in Client().get("/lab/").text
