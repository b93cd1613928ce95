from playwright.sync_api import expect

from tests.browser.table_page import SMALL_PHONE


def test_a_round_of_roulette_in_spanish_and_then_the_switch_to_catalan(at_table):
    table = at_table(device=SMALL_PHONE | {"locale": "es-ES"})
    expect(table.headline).to_have_text("Hagan juego")
    table.bet("17", chip="0,10")
    table.expect_bets({"17": "0,10"})
    expect(table.chips).to_have_text("97,90")
    table.press("Listo")
    expect(table.recent).to_have_count(1)
    expect(table.announcements).to_contain_text("Has ")

    table.page.locator(".menu summary").tap()
    table.press("Català")
    expect(table.headline).to_have_text("Facin joc")
    assert table.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_scripts_write_and_read_amounts_as_the_server_does(at_table):
    page = at_table(device={"locale": "es-ES"}).page
    there_and_back = """async () => {
      const { src } = document.querySelector("script[src$='/page.js']");
      const { show, fromTyped } = await import(new URL("money.js", src));
      return [show(123450), fromTyped(show(123450))];
    }"""
    assert page.evaluate(there_and_back) == ["1.234,50", 123450]
