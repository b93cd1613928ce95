"""Choosing a seed, and "Check this round"."""

import json
from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.baccarat.tableau import deal
from games.blackjack.croupier import BlackjackCroupier
from games.blackjack.rules import RULE_SETS as BLACKJACK_RULES
from games.cards.pack import Pack
from games.catalog import GAMES
from games.engine.chance import Chance, commitment_to
from games.roulette.rules import RULE_SETS as ROULETTE_RULES
from tests.browser.table_page import TablePage, address_of, log_in

CASES = Path(__file__).parents[1] / "cases" / "records.jsonl"
RECORDS = {
    each["round"]: each
    for each in map(json.loads, CASES.read_text().splitlines())
    if each["game"] not in {"raffle", "holdem"}  # which have checks of their own
}
OTHER_SECRET = bytes(32)

CHECK = """async ([record, known]) => {
  const { checkRound } = await import("/static/games/fairness/checks.js");
  const game = known.game === null ? null : await import(`/static/games/${record.game}/redraw.js`);
  const steps = await checkRound(record, { round: record.round, ...known, game });
  return Object.fromEntries(steps.map((step) => [step.title, `${step.outcome}: ${step.text}`]));
}"""

NO_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Denied", "SecurityError"); },
})"""


def on_localhost(casino):
    return f"http://localhost:{casino.port}"


def chance_of(record):
    return Chance(bytes.fromhex(record["secret"]), record["round"], record["seeds"])


def voided(name, **changes):
    record = {
        k: v for k, v in RECORDS[name].items() if k not in {"pocket", "cards", "plays", "dice"}
    }
    return record | {"void": True, "net": ["0.00"] * len(record["net"])} | changes


@pytest.fixture(scope="module")
def plain_page(browser, house):
    page = browser.new_page()
    page.goto(f"{address_of(house)}/login/")
    assert page.evaluate("!isSecureContext && !crypto.subtle")
    yield page
    page.close()


@pytest.fixture
def check(plain_page):
    """Each step's outcome and words, by its title."""
    return lambda record, **known: plain_page.evaluate(CHECK, [record, known])


@pytest.fixture
def at_wheel(house, new_page, serials):
    """Brings a new guest to an unused table, at the given address."""

    def arrive(address, script=""):
        guest, page = house.guest(f"Guest{next(serials['guest'])}", buys="100"), new_page(house)
        log_in(page, guest, address)
        page.add_init_script(script)
        table = TablePage(page, f"checked-t{next(serials['checked'])}", guest)
        page.goto(f"{address}/tables/{table.slug}/")
        table.expect_phase("betting")
        return table

    return arrive


def choose_seed(table, seed):
    table.page.get_by_role("button", name="Your seed").click()
    table.page.get_by_role("textbox", name="Seed").fill(seed)
    table.press("Done")


def play(table, number=1):
    """Bet, take it back and bet again: only the first bet's seed counts."""
    table.bet("red")
    table.expect_bets({"red": "1"})
    table.page.locator('[data-action="undo"]').click()
    table.expect_bets({})
    table.bet("black")
    table.page.locator('[data-action="ready"]').click()
    link = table.page.locator("[data-check]")
    expect(link).to_have_attribute("href", f"/rounds/{table.slug}-{number}/#check")
    return link


def expect_steps(page, *outcomes):
    expect(page.locator(".steps li")).to_have_class(list(outcomes))


def test_the_browser_draws_what_every_example_record_holds(check):
    for record in (each for each in RECORDS.values() if "secret" in each):
        steps = check(record)
        assert steps["The secret"].startswith("passed"), record["round"]
        assert steps["The draw"].startswith("passed"), record["round"]
        assert "has no note" in steps["The commitment"]


def test_the_browser_knows_every_rule_set(check):
    for rules, wheel in ROULETTE_RULES.items():
        spins = (RECORDS["roulette-1"] | {"rules": rules, "seeds": [str(n)]} for n in range(999))
        record = next(each for each in spins if wheel.spin(chance_of(each)) == wheel.pockets[-1])
        record |= GAMES["roulette"].redraw(record, chance_of(record))
        assert check(record)["The draw"].startswith("passed"), rules
    for name, rules in BLACKJACK_RULES.items():
        record = RECORDS["blackjack-1"] | {"rules": name}
        pack = BlackjackCroupier.with_fresh_pack(rules, chance_of(record)).pack
        record["cards"] = [str(card) for card in pack.cards]
        assert check(record)["The draw"].startswith("passed"), name


def test_the_browser_takes_as_many_cards_as_baccarats_tableau(plain_page):
    ranks = "KA23456789"
    packs = [
        [f"{player}C", f"{banker}D", "TH", "QS", f"{third}S", "5H"]
        for player, banker, third in product(ranks, repeat=3)
    ]
    taken = plain_page.evaluate(
        """async (packs) => {
          const { cardsTaken } = await import("/static/games/baccarat/redraw.js");
          return packs.map(cardsTaken);
        }""",
        packs,
    )
    assert taken == [len(deal(Pack.parse(" ".join(pack))).cards) for pack in packs]


def test_words_that_would_favour_low_numbers_are_skipped(plain_page):
    record, bound = RECORDS["roulette-1"], 2**31 + 1  # which turns down every other word
    drawn = plain_page.evaluate(
        """async ([record, bound]) => {
          const { Chance } = await import("/static/games/fairness/chance.js");
          const [chance, drawn] = [new Chance(record), []];
          while (drawn.length < 20) drawn.push(await chance.below(bound));
          return drawn;
        }""",
        [record, bound],
    )
    chance = chance_of(record)
    assert drawn == [chance.below(bound) for _ in range(20)]


@pytest.mark.parametrize(
    ("name", "changes", "step", "said"),
    [
        ("roulette-1", {"pocket": "26"}, "The draw", "on 26, but the draw gives 5"),
        ("roulette-1", {"seeds": ["mine"]}, "The draw", "has the ball on 5"),
        ("roulette-1", {"secret": OTHER_SECRET.hex()}, "The secret", "not the secret"),
        ("roulette-1", {"secret": "zz"}, "The record", "damaged"),
        ("roulette-1", {"void": True}, "The draw", "void, yet it has a result"),
        ("blackjack-1", {"cards": ["JC", "AS"]}, "The draw", "Card 2 is the ace of spades"),
        ("blackjack-1", {"cards": []}, "The draw", "gives the jack of clubs"),
        (
            "dice-1",
            {"dice": [1, 4]},
            "The draw",
            "Die 2 shows 4 in the record, but the draw gives 3",
        ),
        ("dice-1", {"dice": [3, 1]}, "The draw", "Die 1 shows 3"),
        ("punto-1", {"cards": ["TC", "JC", "3D", "5D"]}, "The draw", "gives the 10 of hearts"),
        ("punto-1", {"cards": ["TC", "JC", "3D", "5D", "TH", "2S"]}, "The draw", "Card 6 is"),
        ("slots-4", {"plays": [["banana", "pear"]]}, "The draw", "Cell 2 has pear"),
    ],
)
def test_an_altered_record_fails_and_the_difference_is_named(check, name, changes, step, said):
    finding = check(RECORDS[name] | changes)[step]
    assert finding.startswith("failed")
    assert said in finding


def test_a_record_must_be_of_the_round_and_hold_the_players_seed(check):
    record = RECORDS["roulette-1"]
    assert check(record, round="wheel-2")["The record"].startswith("failed")
    note = {"commitment": record["commitment"], "seed": "mine", "accepted": True}
    assert check(record, note=note)["Your seed"].startswith("failed")
    assert check(record, note=note | {"accepted": False})["Your seed"].startswith("unchecked")


@pytest.mark.parametrize("name", ["roulette-1", "blackjack-1", "slots-1", "punto-1", "dice-1"])
def test_a_void_round_holds_only_if_every_stake_went_back(check, name):
    assert check(voided(name))["The draw"].startswith("passed: The round is void")
    assert check(voided(name, net=["-1.00"]))["The draw"].startswith("failed")


def test_what_the_page_does_not_know_is_left_unchecked(check):
    record = RECORDS["roulette-1"]
    assert check(record, game=None)["The draw"].startswith("unchecked: This page cannot redo")
    assert check(record | {"rules": "triple-zero"})["The draw"].startswith("unchecked")
    assert check(record | {"version": 2})["The record"].startswith("unchecked")


def test_the_notebook_keeps_only_the_newest_rounds(plain_page):
    kept = plain_page.evaluate(
        """async () => {
          const { Notebook } = await import("/static/games/fairness/notebook.js");
          for (let n = 0; n <= 1000; n++) new Notebook("ana").keep({ round: `r${n}` });
          const asked = [["ana", "r0"], ["ana", "r1"], ["ana", "r1000"], ["ben", "r1000"]];
          return asked.map(([owner, round]) => Boolean(new Notebook(owner).noteOn(round)));
        }"""
    )
    assert kept == [False, True, True, False]


def test_a_round_with_a_chosen_seed_checks_out_and_a_forged_one_does_not(at_wheel, house):
    table = at_wheel(on_localhost(house))
    choose_seed(table, "lucky-7")
    table.page.reload()
    table.expect_phase("betting")
    play(table).click()
    expect_steps(table.page, "passed", "passed", "passed", "passed")
    expect(table.page.locator(".verdict")).to_contain_text("Every step holds")
    record = table.record_of(1)
    assert record["seeds"] == ["lucky-7"]

    # A house that swapped the secret could write a record that agrees with itself.
    forged = record | {"secret": OTHER_SECRET.hex(), "commitment": commitment_to(OTHER_SECRET)}
    forged |= GAMES["roulette"].redraw(forged, chance_of(forged))
    tab = table.page.context.new_page()
    tab.route("**/rounds/*.json", lambda route: route.fulfill(json=forged))
    tab.goto(f"{on_localhost(house)}/history/")
    tab.locator(".played a").click()
    expect_steps(tab, "failed", "passed", "passed", "passed")
    expect(tab.locator(".verdict")).to_contain_text("does not check out")
    expect(tab.locator(".steps .failed code")).to_have_text(
        [record["commitment"], forged["commitment"]]
    )


def test_over_plain_http_the_page_does_all_four_steps_and_offers_the_record(at_wheel, house):
    table, asked = at_wheel(address_of(house)), []
    page = table.page
    page.on("request", lambda request: asked.append(request.url))
    page.goto(address_of(house) + play(table).get_attribute("href").removesuffix("#check"))
    assert page.evaluate("!isSecureContext && !crypto.subtle")
    assert not any("noble-hashes" in url for url in asked)

    page.route("**/sha2.js", lambda route: route.abort("internetdisconnected"))
    table.press("Check this round")
    expect(page.locator(".verdict")).to_contain_text("Try again")
    page.unroute("**/sha2.js")
    table.press("Check this round")
    expect_steps(page, "passed", "passed", "passed", "passed")
    with table.page.expect_download() as download:
        table.page.get_by_role("link", name="Download the record").click()
    assert house.run("verify", download.value.path()).stdout == f"ok {table.slug}-1\n"


def test_a_seed_is_checked_as_typed_and_works_without_storage(at_wheel, house):
    table = at_wheel(address_of(house), NO_STORAGE)
    page = table.page
    page.get_by_role("button", name="Your seed").click()
    for typed, cause in [("my luck", "spaces"), ("señor", "“ñ”"), ("x" * 65, "65 characters")]:
        page.get_by_role("textbox", name="Seed").fill(typed)
        expect(page.locator("#seed-fault")).to_contain_text(cause)
        expect(page.locator("[data-seed]")).to_have_text("random")
    table.press("Done")
    expect(page.locator("dialog.seed")).to_be_visible()
    page.keyboard.press("Escape")

    choose_seed(table, "mine")
    play(table)
    choose_seed(table, "")
    table.expect_phase("betting")
    link = play(table, 2)
    assert table.record_of(1)["seeds"] == ["mine"]
    assert [len(seed) for seed in table.record_of(2)["seeds"]] == [20]
    link.click()
    expect(page.locator(".steps li").first).to_contain_text("This browser has no note")
