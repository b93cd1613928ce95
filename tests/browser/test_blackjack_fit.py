"""Blackjack at its most crowded fits the smallest phone and the projector, in every language."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.blackjack_page import ANY, NO_ACE, TEN, BlackjackPage, blackjack, rig
from tests.browser.fitting import (
    LANGUAGES,
    SIDEWAYS,
    UPRIGHT,
    cut_short,
    longest_name,
    out_of_sight,
    overlapping,
    too_small,
    turn,
)
from tests.support.hosting import make_projector

LARGEST = "1000000000.00"
STAKE = "88888888.80"  # four hands of it, and six more seats, are nearly all that a bank can cover
TABLE = blackjack("crowded", name="W" * 40, min_stake="888888.80", max_stake=LARGEST)
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
STILL = {"reduced_motion": "reduce"}  # a card in flight lies on others

ALWAYS = ("[data-chips]", ".countdown", "[data-headline]", ".plate", ".menu summary")
CARDS = (".croupier .fan", ".croupier .tag", ".held .fan", ".held .tag")
ON_THE_FELT = (".plate", ".place .fan", ".croupier .hand")
FIGURES = (".tag b", ".plate small > :last-child", ".held small", "[data-headline]")


@pytest.fixture
def casino(browser, new_casino):
    casino = new_casino()
    casino.import_floor(TABLE, bank_capital=LARGEST, starting_purse=LARGEST)
    yield casino.start()
    casino.close_in_good_order()


def faults_on_phone(page, needed, buttons):
    return [
        *out_of_sight(page, *ALWAYS, *needed, *buttons),
        *overlapping(page, *ON_THE_FELT, ".held .hand", ".insuring", ".masthead > *"),
        *cut_short(page, *FIGURES, ".masthead b", "[data-chips]", ".limits", *buttons),
        *cut_short(page, ".close-up > :not(.held)"),
        *too_small(page, *buttons),
    ]


def faults_on_projector(page):
    return [
        *out_of_sight(page, ".countdown", "[data-headline]", ".plate", ".croupier"),
        *overlapping(page, *ON_THE_FELT, ".crowd", "[data-headline]"),
        *cut_short(page, *FIGURES),
    ]


def check_every_screen(tables, screen, sign, needed, buttons):
    """Once each page shows `sign`."""
    faults = []
    for language, table in tables.items():
        expect(table.page.locator(sign)).to_be_visible()
        expect(table.page.locator("html")).to_have_attribute("lang", re.compile(language))
        for name, device in {"upright": UPRIGHT, "sideways": SIDEWAYS}.items():
            turn(table.page, device)
            found = faults_on_phone(table.page, needed, buttons)
            faults += [f"{language}, {name}: {fault}" for fault in found]
    faults += [f"projector: {fault}" for fault in faults_on_projector(screen)]
    assert not faults, "\n".join(faults)


def play(socket, *actions):
    for action in actions:
        snapshot = socket.sync()
        asked = snapshot.get("turn")
        if asked and asked["player"] == snapshot["you"]["player"]:  # a blackjack is not asked
            socket.do("act", turn=asked["turn"], action=action)


def test_a_full_table_with_four_hands_the_longest_names_and_the_largest_amounts(casino, page_of):
    you, *others = (casino.guest(longest_name(seat), buys=LARGEST) for seat in range(1, 8))
    you.get("/cashier/")  # takes the receipt, which the next page would show
    yours, *theirs = sockets = [guest.at_table("crowded") for guest in (you, *others)]
    tables = {
        language: BlackjackPage(
            page_of(casino, you, UPRIGHT | STILL | {"locale": language}), "crowded", you
        ).open()
        for language in LANGUAGES
    }
    screen = page_of(casino, casino.visitor(), PROJECTOR | STILL | {"locale": "es"})
    screen.goto(make_projector(casino, TABLE["name"])[1])
    check = partial(check_every_screen, tables, screen)

    for socket in sockets:
        socket.do("sit")
    for socket in theirs:
        socket.do("bet", stake="8888888.80")
    first, second = [TEN, NO_ACE, *[ANY] * 5, {1}], [TEN, NO_ACE, *[ANY] * 5, range(1, 10)]
    rig(casino, tables["en"], *first, *second, TEN, TEN, *[NO_ACE] * 4, stake=STAKE)
    check(".pile .chip-icon", [".tray"], [".bet", ".actions > button"])

    for socket in sockets:
        socket.ask("ready")  # too late for one who has gone quiet, and is not waited for
    check(".insuring", CARDS, [".insuring button"])
    play(yours, "insure")
    for socket in theirs:
        play(socket, "decline")
    play(yours, "split", "split", "split", "stand", "stand", "stand")
    check(".held .hand:nth-child(4)[aria-current]", CARDS, [".choices button"])
    play(yours, "stand")
    check(".place:nth-child(2).asked", CARDS, [".choices button"])
    for socket in theirs:
        play(socket, "stand")
    check("[data-phase=settled]", CARDS, [".actions > button"])
