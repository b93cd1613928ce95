"""The lab, for a visitor with no account."""

import csv
import re
from urllib.parse import parse_qsl, urlencode

import pytest
from playwright.sync_api import expect

from games.lab.experiments import EXPERIMENTS
from tests.browser.accessibility import faults_on
from tests.browser.fitting import UPRIGHT, too_small
from tests.browser.oldest import make_oldest

LINK = f"/lab/?{EXPERIMENTS[2].query}"
MEASURE = """(figures) => figures.map((figure) => ({
  rows: figure.querySelectorAll("tbody tr").length,
  widest: figure.querySelector("rect, path.one")?.getBBox().width,
  drawn: figure.innerHTML,
}))"""
# The worker's results wait for `release()`, so that no test races a run.
HOLD_RESULTS = """const listen = Worker.prototype.addEventListener;
let held = [];
window.release = () => { for (const pass of held) pass(); held = null; };
Worker.prototype.addEventListener = function (type, heard) {
  listen.call(this, type, (event) =>
    event.data?.findings && held ? held.push(() => heard(event)) : heard(event));
};"""


@pytest.fixture
def page(house, new_page):
    return new_page(house, UPRIGHT)


def sentences(page):
    expect(page.locator("[data-trials]")).to_have_attribute("data-state", "done")
    return page.locator(".sentence").all_inner_texts()


def until_it_acts(page, button, then):
    """The button heeds no tap just after the page has moved."""
    button = page.get_by_role("button", name=button)
    page.wait_for_function(
        "([button, then]) => { button.click(); return button.textContent === then; }",
        arg=[button.element_handle(), then],
    )


def test_one_tap_runs_an_experiment_whose_link_gives_everyone_its_picture(house, new_page, page):
    make_oldest(page, house)
    page.goto("/lab/")
    (usual,) = sentences(page)
    page.context.set_offline(True)
    page.get_by_role("link", name="Why martingale fails").tap()
    doubling, flat = sentences(page)
    page.context.set_offline(False)
    assert "28.2% were ruined" in doubling
    assert " 0% were ruined" in flat
    expect(page.locator(".frame").first).to_be_in_viewport()
    expect(page.locator(".frame .expected")).to_have_count(6)
    page.get_by_text("The figures, as a table").first.tap()
    expect(page.locator(".lab-chart tbody tr").nth(9)).to_contain_text("718")
    assert faults_on(page) == []

    with page.expect_download() as download:
        page.get_by_role("button", name="CSV, by player").tap()
    rows = list(csv.DictReader(download.value.path().read_text().splitlines()))
    assert sum(row["ending"] == "ruined" for row in rows) == 282

    pupil = new_page(house)
    pupil.goto(page.get_by_label("This link gives").input_value())
    assert sentences(pupil) == [doubling, flat]
    page.go_back()
    expect(page.locator(".sentence")).to_have_text([usual])


def test_the_form_follows_the_game_and_refuses_too_large_a_run(page):
    page.goto("/lab/")
    sentences(page)
    page.locator("#game").select_option("blackjack")
    page.locator("#rules").select_option("classic")
    page.get_by_role("button", name="Add a second set-up").tap()
    page.locator("#game2").select_option("slots")
    expect(page.locator("#stake2")).to_have_value("0.25")
    page.get_by_label("Rounds").fill("200,000")
    page.get_by_role("button", name="Run", exact=True).tap()
    expect(page.get_by_label("Rounds")).to_be_focused()
    expect(page.get_by_label("Rounds")).to_have_accessible_description(re.compile("100,000,000"))
    assert "?" not in page.url

    page.get_by_label("Rounds").fill("50")
    page.keyboard.press("Enter")
    assert len(sentences(page)) == 2
    simulated, exact = page.locator(".summary").all_inner_texts()
    assert "simulated, from 250,000 rounds, with an error of at most 0.20" in simulated
    assert "96.00% in the long run. Its chances are exact" in exact
    assert too_small(page, ".lab button", ".lab select", ".lab input", ".lab summary") == []


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"rounds": "1", "players": "1"},
        {"rounds": "100000", "players": "5", "bankroll": "1", "bankroll2": "1", "bet": "17"},
        {"bankroll": "900000", "stake": "500", "bet": "17", "way": "martingale", "goal2": "201"},
    ],
    ids=["usual", "one bet", "soon over", "unlike"],
)
def test_every_chart_has_its_marks_and_its_rows(page, changes):
    page.goto(f"/lab/?{urlencode(dict(parse_qsl(EXPERIMENTS[2].query)) | changes)}")
    sentences(page)
    expect(page.locator(".frame .expected")).to_have_count(6)
    for figure in page.locator(".lab-chart figure").evaluate_all(MEASURE):
        assert figure["rows"] > 0
        assert figure["widest"] > 1
        assert "NaN" not in figure["drawn"]
    ahead = page.locator(".summary dd").first.inner_text()
    bars = page.locator(".lab-chart figure").nth(2).locator("rect.ahead")
    assert (bars.count() == 0) == (ahead == "0%")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert ("its own scale" in page.inner_text("[data-results]")) == ("way" in changes)


def test_a_run_shows_its_progress_and_can_be_stopped(page):
    page.add_init_script(HOLD_RESULTS)
    page.goto(LINK.replace("rounds=1000", "rounds=100000").replace("=200", "=90000"))
    page.wait_for_function("() => document.querySelector('progress').value > 0")
    until_it_acts(page, "Stop", then="Run again")
    page.evaluate("release()")
    expect(page.locator("[data-status]")).to_contain_text("Stopped before the end")
    expect(page.locator(".sentence")).to_have_count(0)
    expect(page.get_by_role("button", name="CSV, by player")).to_be_hidden()
    page.get_by_role("link", name="One zero against two").tap()
    assert len(sentences(page)) == 2


def test_a_mangled_link_says_what_is_wrong_in_the_readers_language(page):
    page.set_extra_http_headers({"Accept-Language": "es"})
    page.goto(LINK.replace("american", "<b>americ"))
    expect(page.locator("[data-mangled]")).to_contain_text("Reglas (B): No existe “<b>americ”")
    expect(page.locator("[data-trials]")).to_be_hidden()
    assert faults_on(page) == []
    page.locator("#rules2").select_option("american")
    page.locator("[data-run]").tap()
    assert "5,26" in sentences(page)[1]
    expect(page.locator("[data-mangled]")).to_be_hidden()
